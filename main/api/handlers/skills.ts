import type { Handlers } from '../client.ts'
import type { CallName } from '../contract.ts'

export const handlers: Handlers<Extract<CallName, `skills.${string}`>> = {
  'skills.read': () => null,
}

import type { Handlers } from '../client.ts'
import type { CallName } from '../contract.ts'

export const handlers: Handlers<Extract<CallName, `audit.${string}`>> = {
  'audit.read': () => null,
}

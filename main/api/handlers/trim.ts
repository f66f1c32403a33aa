import type { Handlers } from '../client.ts'
import type { CallName } from '../contract.ts'

export const handlers = {} as Handlers<Extract<CallName, `trim${string}`>>

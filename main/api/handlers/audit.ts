import { Failure } from '../../platform/failure.ts'
import type { Handlers } from '../client.ts'
import type { CallName } from '../contract.ts'

function notBuilt(): never {
  throw new Failure('not-built', 'The audit is not built yet.')
}

export const handlers: Handlers<Extract<CallName, `audit.${string}`>> = {
  'audit.read': notBuilt,
  'audit.cancel': notBuilt,
  'audit.watch': notBuilt,
  'audit.folder': notBuilt,
  'audit.confirm': notBuilt,
  'audit.fix': notBuilt,
  'audit.open': notBuilt,
  'audit.report': notBuilt,
}

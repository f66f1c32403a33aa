import { Failure } from '../../platform/failure.ts'
import type { Handlers } from '../client.ts'
import type { CallName } from '../contract.ts'

function unbuilt(): never {
  throw new Failure('unknown-call', 'Skills cannot be read yet.')
}

export const handlers: Handlers<Extract<CallName, `skills.${string}`>> = {
  'skills.read': unbuilt,
  'skills.watch': unbuilt,
  'skills.detail': unbuilt,
  'skills.whatIf': unbuilt,
  'skills.enable': unbuilt,
  'skills.budget': unbuilt,
  'skills.edit': unbuilt,
  'skills.create': unbuilt,
  'skills.fix': unbuilt,
}

import { findReplacements } from '../../instructions/replacements.ts'
import { bodyFault, LIMITS, withUnixLines } from '../../instructions/text.ts'
import { findWarnings } from '../../instructions/warnings/index.ts'
import { inTurns } from '../../platform/turns.ts'
import type { Handlers } from '../client.ts'
import { lookNow, toolNamesFor } from '../workflows/reading.ts'

type Calls = 'replacements.read' | 'text.check' | 'drafts.read' | 'draft.keep' | 'draft.drop'

/** Text far past the limit cannot be saved anyway, and should not hold up the refusal. */
const CHECKED_CHARACTERS = 2 * LIMITS.bodyBytes

export const handlers: Handlers<Calls> = {
  'replacements.read': async ({ target }, client) =>
    findReplacements((await lookNow(target, client)).config, client.services.homes),

  'text.check': async ({ target, kind, body }, client) => {
    const { tokens: counter } = client.services
    const saved = withUnixLines(body)
    const counting = counter.countOnce([saved])
    const toolNames = await toolNamesFor(target, client)
    const checked = body.slice(0, CHECKED_CHARACTERS)
    const warnings = await inTurns(findWarnings(checked, { toolNames, kind }))
    const [tokens = 0] = await counting
    return { bytes: Buffer.byteLength(saved), tokens, warnings, fault: bodyFault(body) }
  },

  'drafts.read': (_input, { services }) => services.notebook.drafts(),

  'draft.keep': (draft, { services }) => {
    services.notebook.keepDraft(draft)
    return null
  },

  'draft.drop': (draft, { services }) => {
    services.notebook.dropDraft(draft)
    return null
  },
}

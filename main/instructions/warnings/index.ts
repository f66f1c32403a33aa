/** Points at what will not work as written in a layer or a base prompt variant. */
import { findSecrets, type Secret } from '../../platform/secrets.ts'
import type { Steps } from '../../platform/turns.ts'
import type { Warning } from '../types.ts'
import { environmentFacts } from './environment.ts'
import { identities } from './identity.ts'
import { overrides } from './overrides.ts'
import { Passage } from './passage.ts'
import { placeholders } from './placeholders.ts'
import { toolMentions } from './tool-names.ts'

const MAX_WARNINGS = 200

interface Options {
  /** Every tool that Codex was measured to define, nested ones included. */
  readonly toolNames: readonly string[]
  readonly kind: 'layer' | 'variant'
}

/** In the order of the text, and never overlapping. No message quotes the text. */
export function* findWarnings(text: string, { toolNames, kind }: Options): Steps<Warning[]> {
  const secrets = findSecrets(text)
  const passage = new Passage(blankOut(text, secrets))
  // By importance: where two meet, or there are too many, the earlier rule wins.
  const rules: Iterable<Warning>[] = [
    secrets.map(credentialWarning),
    overrides(passage),
    identities(passage, kind),
    environmentFacts(passage),
    placeholders(passage),
    // A base prompt is where the model is taught its tools.
    kind === 'layer' ? toolMentions(passage, toolNames) : [],
  ]
  const warnings: Warning[] = []
  const claimed = new Uint8Array(text.length)
  for (const rule of rules) {
    // Each rule compiles its patterns on first use, which takes longer than the search.
    yield
    for (const warning of rule) {
      if (warnings.length === MAX_WARNINGS) break
      if (claimed.subarray(warning.from, warning.to).includes(1)) continue
      claimed.fill(1, warning.from, warning.to)
      warnings.push(warning)
    }
  }
  return warnings.sort((a, b) => a.from - b.from)
}

function credentialWarning({ from, to, what }: Secret): Warning {
  const message = `This looks like ${what}. It would be stored in plain text and sent to the model with every request. Remove it, and name an environment variable instead.`
  return { kind: 'credential', from, to, message }
}

/** Keeps every offset, while no other rule gets to see a credential. */
function blankOut(text: string, secrets: readonly Secret[]): string {
  let blanked = ''
  for (const { from, to } of secrets) {
    blanked += text.slice(blanked.length, from) + '\0'.repeat(to - from)
  }
  return blanked + text.slice(blanked.length)
}

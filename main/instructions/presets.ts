/** Starting points for a custom layer. What is saved from one is an ordinary layer. */
import conciseOutput from '../../resources/presets/concise-output.md?raw'
import explainReasoning from '../../resources/presets/explain-reasoning.md?raw'
import koreanReplies from '../../resources/presets/korean-replies.md?raw'
import planBeforeEditing from '../../resources/presets/plan-before-editing.md?raw'
import provenanceGuard from '../../resources/presets/provenance-guard.md?raw'
import testFirst from '../../resources/presets/test-first.md?raw'
import type { Preset } from './types.ts'

export const GUARD_PRESET: Preset = {
  id: 'provenance-guard',
  title: 'Provenance guard',
  summary: 'Keeps chat, instructions and unchecked claims out of your files.',
  source: 'The source classes of Canon Boundary Guard',
  body: provenanceGuard.trim(),
}

export const PRESETS: readonly Preset[] = [
  {
    id: 'concise-output',
    title: 'Concise output',
    summary: 'The result first, then only what you need to act on it.',
    source: '“Bottom line up front”, from military and business writing',
    body: conciseOutput.trim(),
  },
  {
    id: 'plan-before-editing',
    title: 'Plan before editing',
    summary: 'A short plan before any change that is not obvious.',
    source: 'Pólya’s “How to Solve It”: understand, plan, carry out, look back',
    body: planBeforeEditing.trim(),
  },
  {
    id: 'explain-reasoning',
    title: 'Explain reasoning',
    summary: 'The evidence, the alternative and the cost behind each real decision.',
    source: 'Architecture decision records, as described by Michael Nygard',
    body: explainReasoning.trim(),
  },
  {
    id: 'test-first',
    title: 'Test first',
    summary: 'A failing test before the code that makes it pass.',
    source: 'Kent Beck’s test-driven development: red, green, refactor',
    body: testFirst.trim(),
  },
  {
    id: 'korean-replies',
    title: 'Korean replies',
    summary: 'Replies in Korean, with code, commands and errors left as they are.',
    source: 'Common practice in software localisation: translate the prose, never the code',
    body: koreanReplies.trim(),
  },
  GUARD_PRESET,
]

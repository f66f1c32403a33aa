import type { SourceClass } from '../../main/api/types.ts'

export const SOURCE_CLASSES: Record<SourceClass, { name: string; rule: string }> = {
  L0: { name: 'Evidence', rule: 'May be kept and reorganised in the project.' },
  L1: { name: 'Conversation', rule: 'Stays out of the project unless you approve it.' },
  L1A: { name: 'Approved', rule: 'May be written, in this file and this turn alone.' },
  L2: {
    name: 'Agent instructions',
    rule: 'Stays out of the project, unless you ask for instructions to be written.',
  },
  L2A: {
    name: 'AGENTS.md chain',
    rule: 'Steers Codex, and stays out of other files unless you ask for it.',
  },
  L3: { name: 'No source found', rule: 'Needs evidence or your approval before it stays.' },
  unknown: { name: 'Unknown', rule: 'Codex did not say where this came from.' },
}

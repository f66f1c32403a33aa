import type { ProvenanceRule, Review, ReviewSubject } from '../../main/api/types.ts'

export const RULES: Record<ProvenanceRule, string> = {
  conversation: 'Copied from the conversation',
  instructions: 'Copied from Codex’s instructions',
  residue: 'Chat residue',
  'unsupported-claim': 'A claim with no evidence',
}

export const CHANGES: Record<ReviewSubject['changes'], string> = {
  working: 'Uncommitted',
  staged: 'Staged',
  since: 'Since a ref',
  session: 'Session’s patches',
}

export const MODES: Record<Review['mode'], string> = {
  A: 'a mechanical change',
  B: 'reorganised evidence',
  C: 'a decision for you',
}

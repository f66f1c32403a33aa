import type { CacheDrop, Family, ItemKind } from '../../main/api/types.ts'

/** From the bottom of the chart up. Each kind borrows a family's colour. */
export const KINDS: Record<ItemKind, { readonly name: string; readonly family: Family }> = {
  instructions: { name: 'Instructions', family: 'base' },
  summary: { name: 'Summary', family: 'other' },
  user: { name: 'You', family: 'custom' },
  assistant: { name: 'Replies', family: 'skills' },
  reasoning: { name: 'Reasoning', family: 'agents' },
  'tool-call': { name: 'Tool calls', family: 'rules' },
  'tool-output': { name: 'Tool output', family: 'context' },
}

export const KIND_ORDER = Object.keys(KINDS) as ItemKind[]

export const DROP_CAUSES: Record<CacheDrop['cause'], string> = {
  compaction: 'after a compaction',
  model: 'the model changed',
  layer: 'a layer changed',
  idle: 'after a pause',
  unknown: 'cause unknown',
}

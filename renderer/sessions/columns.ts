import type { Turn } from '../../main/api/types.ts'
import { KIND_ORDER } from './vocabulary.ts'

export function contextBytes({ bytesByKind }: Turn): number {
  return KIND_ORDER.reduce((sum, kind) => sum + bytesByKind[kind], 0)
}

/** Neighbouring turns share a column, which is as tall as the fullest and keeps every mark. */
export function toColumns(turns: readonly Turn[], turnsEach: number) {
  return Array.from({ length: Math.ceil(turns.length / turnsEach) }, (_, index) => {
    const shared = turns.slice(index * turnsEach, (index + 1) * turnsEach)
    const sum = (figure: 'inputTokens' | 'cachedTokens') =>
      shared.reduce((total, turn) => total + turn[figure], 0)
    const fullest = shared.reduce((a, b) => (contextBytes(b) > contextBytes(a) ? b : a))
    const dropped = shared.find(({ drop }) => drop)
    const compacted = shared.find(({ compactions }) => compactions > 0)
    return {
      fullest,
      /** What a click on the column selects. */
      notable: dropped ?? compacted ?? fullest,
      hasDrop: dropped !== undefined,
      hasCompaction: compacted !== undefined,
      cachedShare: sum('inputTokens') > 0 ? sum('cachedTokens') / sum('inputTokens') : null,
    }
  })
}

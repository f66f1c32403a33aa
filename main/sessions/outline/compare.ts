/** Two sets of layers, label by label. */
import { diffProse } from '../../changes/diff.ts'
import type { LayerComparison } from '../types.ts'

export interface ComparedLayer {
  readonly label: string
  readonly text: string
  readonly bytes: number
  readonly tokens: number
  /** Named parts to diff one by one, in place of the text. */
  readonly sections?: ReadonlyMap<string, string>
}

export interface Side {
  readonly layers: readonly ComparedLayer[]
  /** Labels that this side could not show, had they been sent. */
  readonly unobserved: readonly string[]
}

export type Difference = Omit<LayerComparison, 'name'>

export function compareSides(before: Side, after: Side): Difference[] {
  const [olds, news] = [byLabel(before), byLabel(after)]
  return [...new Set([...olds.keys(), ...news.keys()])].map((label) => {
    const [old, now] = [olds.get(label), news.get(label)]
    const sizes = { label, before: sizeOf(old), after: sizeOf(now) }
    if ((!old && before.unobserved.includes(label)) || (!now && after.unobserved.includes(label)))
      return { ...sizes, status: 'unobserved', diff: '' }
    if (old?.text === now?.text) return { ...sizes, status: 'same', diff: '' }
    const status = !old ? 'added' : !now ? 'removed' : 'changed'
    return { ...sizes, status, diff: diffOf(label, old, now) }
  })
}

/** A label can come more than once, as after an update. */
function byLabel({ layers }: Side): Map<string, ComparedLayer> {
  const joined = new Map<string, ComparedLayer>()
  for (const layer of layers) {
    const first = joined.get(layer.label)
    const both = first && {
      label: layer.label,
      text: `${first.text}\n\n${layer.text}`,
      bytes: first.bytes + layer.bytes,
      tokens: first.tokens + layer.tokens,
      sections: first.sections && new Map([...first.sections, ...(layer.sections ?? [])]),
    }
    joined.set(layer.label, both ?? layer)
  }
  return joined
}

function sizeOf(layer: ComparedLayer | undefined): Difference['before'] {
  return layer ? { bytes: layer.bytes, tokens: layer.tokens } : null
}

function diffOf(label: string, old?: ComparedLayer, now?: ComparedLayer): string {
  const names = new Set([old, now].flatMap((layer) => [...(layer?.sections?.keys() ?? [])]))
  const bySection = [...names].map((name) =>
    diffTexts(name, old?.sections?.get(name), now?.sections?.get(name)),
  )
  // Sections that are all the same leave a change in their order, or in what is around them.
  return bySection.join('') || diffTexts(label, old?.text, now?.text)
}

function diffTexts(name: string, before?: string, after?: string): string {
  const nameOf = (text?: string): string => (text === undefined ? '/dev/null' : name)
  const lines = (text?: string): string => (text === undefined ? '' : `${text}\n`)
  return diffProse(nameOf(before), nameOf(after), lines(before), lines(after))
}

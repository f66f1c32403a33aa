import type { Approved, Passage, ProvenanceFinding, Review } from '../../main/api/types.ts'
import { formatCount, formatNumber } from '../shared/format.ts'

export type Row = {
  readonly key: string
  readonly group: { readonly title: string; readonly aside: string }
} & (
  | { readonly passage: Passage | ProvenanceFinding | Approved }
  | { readonly title: string; readonly text: string }
)

export function placeOf({ path, line, endLine }: Passage): string {
  return `${path}:${line}${endLine > line ? `–${endLine}` : ''}`
}

/** Findings by file, and then what needs no decision. */
export function listRows({ findings, approved, traced, files, notes }: Review): Row[] {
  const skipped = files.flatMap(({ path, skipped }) =>
    skipped ? { title: path, text: skipped } : [],
  )
  const heading = (title: string, { length }: readonly unknown[]) => ({
    title,
    aside: formatNumber(length),
  })
  return [
    ...[...Map.groupBy(findings, ({ path }) => path)].flatMap(([title, inFile]) => {
      const group = { title, aside: formatCount(inFile.length, 'finding') }
      return inFile.map((passage) => ({ key: passage.id, group, passage }))
    }),
    ...approved.map((passage) => ({
      key: passage.id,
      group: heading('Approved', approved),
      passage,
    })),
    ...traced.map((passage, index) => ({
      key: `traced ${index}`,
      group: heading('Traced, and fine', traced),
      passage,
    })),
    ...skipped.map((file, index) => ({
      key: `skipped ${index}`,
      group: heading('Skipped files', skipped),
      ...file,
    })),
    ...notes.map((text, index) => ({
      key: `note ${index}`,
      group: heading('Notes', notes),
      title: 'Not checked',
      text,
    })),
  ]
}

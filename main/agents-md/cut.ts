import { textOf, type Link } from './budget.ts'

export interface Cut {
  /** `text.slice(0, offset)` arrives intact. */
  readonly offset: number
  /** How many of the file's bytes arrive, a split character's first ones included. */
  readonly byte: number
  /** From 1; the column counts UTF-16 units, as editors do. */
  readonly line: number
  readonly column: number
  /** The character at `offset` when the cut falls inside it. The model gets U+FFFD in its place. */
  readonly splitCharacter: string | null
}

/** The first thing in a file that does not arrive. */
export function cutOf({ document, deliveredBytes }: Link): Cut {
  const sent = textOf(document, deliveredBytes)
  const isSplit = !document.text.startsWith(sent)
  const offset = isSplit ? sent.length - 1 : sent.length
  const lines = sent.slice(0, offset).split('\n')
  const [character = null] = isSplit ? document.text.slice(offset, offset + 2) : ''
  return {
    offset,
    byte: deliveredBytes,
    line: lines.length,
    column: (lines.at(-1)?.length ?? 0) + 1,
    splitCharacter: character,
  }
}

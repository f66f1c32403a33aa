export interface Line {
  /** From 1. */
  readonly number: number
  /** The string offset at which it starts. */
  readonly offset: number
  /** Without its line end. */
  readonly text: string
  readonly isCode: boolean
}

export interface Heading {
  readonly line: number
  readonly level: number
  readonly text: string
  /** The string offset just past its words. */
  readonly end: number
}

export function* linesOf(text: string): Generator<Line> {
  let fence: string | null = null
  let offset = 0
  for (const [index, line] of text.split('\n').entries()) {
    const mark = /^\s{0,8}(`{3,}|~{3,})/.exec(line)?.[1]
    const isCode = fence !== null || mark !== undefined
    if (fence === null) fence = mark ?? null
    else if (mark?.startsWith(fence)) fence = null
    yield { number: index + 1, offset, text: line.replace(/\r$/, ''), isCode }
    offset += line.length + 1
  }
}

export function headingsOf(text: string): Heading[] {
  const headings: Heading[] = []
  for (const line of linesOf(text)) {
    const match = line.isCode ? null : /^\uFEFF? {0,3}(#{1,6})[ \t]/.exec(line.text)
    if (!match?.[1]) continue
    headings.push({
      line: line.number,
      level: match[1].length,
      text: line.text.slice(match[0].length).trim(),
      end: line.offset + line.text.trimEnd().length,
    })
  }
  return headings
}

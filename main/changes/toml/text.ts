/** Replaces the text from `start` up to `end`. */
export interface Splice {
  readonly start: number
  readonly end: number
  readonly text: string
}

/** Splices must not overlap. Insertions at one offset keep their order. */
export function applySplices(text: string, splices: readonly Splice[]): string {
  let result = ''
  let copied = 0
  for (const splice of splices.toSorted((a, b) => a.start - b.start || a.end - b.end)) {
    result += text.slice(copied, splice.start) + splice.text
    copied = splice.end
  }
  return result + text.slice(copied)
}

/** The offset after any BOM. */
export function textStart(text: string): number {
  return text.startsWith('\uFEFF') ? 1 : 0
}

export function lineStart(text: string, offset: number): number {
  return offset === 0 ? 0 : text.lastIndexOf('\n', offset - 1) + 1 || textStart(text)
}

export function nextLine(text: string, offset: number): number {
  return text.indexOf('\n', offset) + 1 || text.length
}

export function previousLine(text: string, offset: number): number | undefined {
  const start = lineStart(text, offset)
  return start > textStart(text) ? lineStart(text, start - 1) : undefined
}

export function lineNumber(text: string, offset: number): number {
  return text.slice(0, offset).split('\n').length
}

export function indentAt(text: string, offset: number): string {
  const indent = /[ \t]*/y
  indent.lastIndex = lineStart(text, offset)
  return indent.exec(text)?.[0] ?? ''
}

/** The ending of the line that holds `offset` or, where it has none, of the line before. */
export function lineEndingAt(text: string, offset: number): string {
  const next = text.indexOf('\n', offset)
  return text[(next < 0 ? text.lastIndexOf('\n') : next) - 1] === '\r' ? '\r\n' : '\n'
}

/** Inserts whole lines at the start of a line, ended like the line before them. */
export function insertLines(text: string, offset: number, lines: readonly string[]): Splice {
  const ending = lineEndingAt(text, offset - 1)
  return { start: offset, end: offset, text: lines.map((line) => line + ending).join('') }
}

/** Lets `edit` assume that every line is ended, yet adds no final newline to a text without one. */
export function withEndedLines(text: string, edit: (text: string) => string): string {
  if (text.endsWith('\n') || text.length === textStart(text)) return edit(text)
  return edit(text + lineEndingAt(text, text.length)).replace(/\r?\n$/, '')
}

/** The offset after the string whose opening `quote` ends at `from`. */
export function stringEnd(text: string, quote: string, from: number): number {
  const basic = quote.length === 1 ? /\\[^]|"/g : /\\[^]|"{3,5}/g
  const literal = quote.length === 1 ? /'/g : /'{3,5}/g
  const stop = quote.startsWith('"') ? basic : literal
  stop.lastIndex = from
  for (let match = stop.exec(text); match; match = stop.exec(text))
    if (!match[0].startsWith('\\')) return stop.lastIndex
  return text.length
}

import type { AST } from 'toml-eslint-parser'
import { commentsIn, type Syntax } from './syntax.ts'
import {
  indentAt,
  insertLines,
  lineEndingAt,
  lineStart,
  nextLine,
  previousLine,
  textStart,
  type Splice,
} from './text.ts'

/** Where the first line may go: a `#:schema` directive works only on line one. */
export function topOfFile(text: string): number {
  const start = textStart(text)
  return text.startsWith('#:schema', start) ? nextLine(text, start) : start
}

/** Adds a line below an assignment or a header, indented like it. */
export function insertBelow({ text }: Syntax, { range }: AST.HasLocs, line: string): Splice {
  return insertLines(text, nextLine(text, range[1]), [indentAt(text, range[0]) + line])
}

export function appendToSection(syntax: Syntax, section: AST.TOMLTable, line: string): Splice {
  return insertBelow(syntax, section.body.at(-1) ?? section.key, line)
}

/** Removes the lines of an assignment or a header, and leaves their comments. */
export function removeLines(syntax: Syntax, { range }: AST.HasLocs): Splice {
  const { text } = syntax
  const start = lineStart(text, range[0])
  const end = nextLine(text, range[1])
  const kept = commentsIn(syntax, [start, end]).map(
    (comment) => indentAt(text, start) + comment + lineEndingAt(text, range[1]),
  )
  return { start, end, text: kept.join('') }
}

/**
 * Adds a header and its lines. The empty line above is added even where there is one already,
 * so that `removeHeader` can always take one away.
 */
export function insertSection(
  { text }: Syntax,
  offset: number,
  lines: string[],
  followsAnother = false,
): Splice {
  const opensFile = offset === textStart(text) && !followsAnother
  return insertLines(text, offset, opensFile ? lines : ['', ...lines])
}

export function removeHeader(syntax: Syntax, section: AST.TOMLTable): Splice {
  const removal = removeLines(syntax, section.key)
  return { ...removal, start: withEmptyLineAbove(syntax.text, removal.start) }
}

/** The start of the empty line above the line that starts at `offset`, or else `offset`. */
export function withEmptyLineAbove(text: string, offset: number): number {
  const above = previousLine(text, offset)
  return above !== undefined && /^\r?\n$/.test(text.slice(above, offset)) ? above : offset
}

export function replaceValue({ value }: AST.TOMLKeyValue, source: string): Splice {
  return { start: value.range[0], end: value.range[1], text: source }
}

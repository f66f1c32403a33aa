import { ParseError, parseTOML, type AST } from 'toml-eslint-parser'
import { Failure } from '../../platform/failure.ts'
import type { KeyPath } from '../../platform/toml.ts'
import { indentAt, lineNumber, lineStart, nextLine, previousLine } from './text.ts'

/** A key path in which a number is an index into an array of tables. */
export type Path = readonly (string | number)[]

interface Assignment {
  readonly path: Path
  readonly node: AST.TOMLKeyValue
}

/** A valid document, with the position of everything in it. */
export interface Syntax {
  readonly text: string
  /** In file order, without those inside arrays. */
  readonly assignments: readonly Assignment[]
  /** The tables that have a header. */
  readonly sections: readonly AST.TOMLTable[]
  /** Each comment, `#` included, by the offset at which its line starts. */
  readonly comments: ReadonlyMap<number, { readonly start: number; readonly text: string }>
}

// The parser passes a string's characters as call arguments, and overflows the stack near 120,000.
const LONGEST_PARSED_STRING = 16_384

export function readSyntax(text: string, fileName: string): Syntax {
  const program = parseProgram(text, fileName)
  const assignments: Assignment[] = []
  const sections: AST.TOMLTable[] = []
  const collect = (node: AST.TOMLKeyValue, parent: Path) => {
    const path = [...parent, ...keyOf(node)]
    assignments.push({ path, node })
    if (node.value.type === 'TOMLInlineTable')
      for (const child of node.value.body) collect(child, path)
  }
  for (const node of program.body[0].body) {
    if (node.type === 'TOMLKeyValue') collect(node, [])
    else {
      sections.push(node)
      for (const child of node.body) collect(child, node.resolvedKey)
    }
  }
  const comments = new Map(
    program.comments.map(({ range: [start, end] }) => [
      lineStart(text, start),
      { start, text: text.slice(start, end) },
    ]),
  )
  return { text, assignments, sections, comments }
}

function parseProgram(text: string, fileName: string): AST.TOMLProgram {
  try {
    // The parser rejects a BOM; a space in its place keeps every offset.
    // It also gives a final `0` an empty range, unless a newline follows.
    return parseTOML(`${maskLongStrings(text).replace(/^\uFEFF/, ' ')}\n`)
  } catch (error) {
    if (!(error instanceof ParseError)) throw error
    throw new Failure(
      'toml-not-editable',
      `${fileName} cannot be edited safely because of line ${lineNumber(text, error.index)}: ${error.message}. Make the change by hand.`,
    )
  }
}

/** Swaps each long string for an empty array of the same length, whose range is then the string's. */
function maskLongStrings(text: string): string {
  const opening = /#[^\n]*|"""|'''|["']/g
  let masked = ''
  for (let match = opening.exec(text); match; match = opening.exec(text)) {
    if (match[0].startsWith('#')) continue
    opening.lastIndex = stringEnd(text, match[0], opening.lastIndex)
    const length = opening.lastIndex - match.index
    if (length > LONGEST_PARSED_STRING)
      masked += `${text.slice(masked.length, match.index)}[${' '.repeat(length - 2)}]`
  }
  return masked + text.slice(masked.length)
}

function stringEnd(text: string, quote: string, from: number): number {
  const basic = quote.length === 1 ? /\\[^]|"/g : /\\[^]|"{3,5}/g
  const literal = quote.length === 1 ? /'/g : /'{3,5}/g
  const stop = quote.startsWith('"') ? basic : literal
  stop.lastIndex = from
  for (let match = stop.exec(text); match; match = stop.exec(text))
    if (!match[0].startsWith('\\')) return stop.lastIndex
  return text.length
}

export function keyOf(node: AST.TOMLKeyValue): KeyPath {
  return node.key.keys.map((part) => (part.type === 'TOMLBare' ? part.name : part.value))
}

export function startsWith(path: Path, prefix: Path): boolean {
  return prefix.every((part, index) => part === path[index])
}

export function samePath(a: Path, b: Path): boolean {
  return a.length === b.length && startsWith(a, b)
}

export function findAssignment(syntax: Syntax, key: KeyPath): AST.TOMLKeyValue | undefined {
  return syntax.assignments.find(({ path }) => samePath(path, key))?.node
}

/** The comments that start inside a range. */
export function commentsIn({ text, comments }: Syntax, [start, end]: AST.Range): string[] {
  const found = []
  for (let line = lineStart(text, start); line < end; line = nextLine(text, line)) {
    const comment = comments.get(line)
    if (comment && comment.start >= start && comment.start < end) found.push(comment.text)
  }
  return found
}

/** The comment that has the line above `offset` to itself; `start` is that line's. */
export function commentAbove({ text, comments }: Syntax, offset: number) {
  const start = previousLine(text, offset)
  if (start === undefined) return undefined
  const comment = comments.get(start)
  const alone = comment?.start === start + indentAt(text, start).length
  return alone ? { start, text: comment.text } : undefined
}

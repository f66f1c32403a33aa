import { ParseError, parseTOML, type AST } from 'toml-eslint-parser'
import { Failure } from '../../platform/failure.ts'
import { figure } from '../../platform/figure.ts'
import { Recent } from '../../platform/recent.ts'
import type { KeyPath } from '../../platform/toml.ts'
import { focusOn } from './focus.ts'
import { indentAt, lineNumber, lineStart, nextLine, previousLine, stringEnd } from './text.ts'

/** A key path in which a number is an index into an array of tables. */
export type Path = readonly (string | number)[]

interface Assignment {
  readonly path: Path
  readonly node: AST.TOMLKeyValue
}

/** A valid document, with the position of everything in it that may concern one key. */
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
/** Outside long strings. The parser's tree takes up to some hundred bytes for each. */
const MAX_CHARACTERS = 2_000_000
/** The parser compares each key of an inline table with all before it. */
const MAX_INLINE_KEYS = 1000

/** Each view that shows the layers asks how their key is written. */
const recentSyntax = new Recent<Syntax>(1)

export function readSyntax(text: string, key: KeyPath, fileName: string): Syntax {
  return recentSyntax.get(JSON.stringify(key) + text, () => readAnew(text, key, fileName))
}

function readAnew(text: string, key: KeyPath, fileName: string): Syntax {
  const program = parseProgram(text, key, fileName)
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

function parseProgram(text: string, key: KeyPath, fileName: string): AST.TOMLProgram {
  const masked = focusOn(key, parsable(text, fileName))
  try {
    // The parser rejects a BOM; a space in its place keeps every offset.
    // It also gives a final `0` an empty range, unless a newline follows.
    return parseTOML(`${masked.replace(/^\uFEFF/, ' ')}\n`)
  } catch (error) {
    if (error instanceof RangeError) throw notEditable(fileName, 'a very long number')
    if (!(error instanceof ParseError)) throw error
    throw notEditable(fileName, `line ${lineNumber(text, error.index)}: ${error.message}`)
  }
}

function notEditable(fileName: string, cause: string): Failure {
  return new Failure(
    'toml-not-editable',
    `${fileName} cannot be edited safely because of ${cause}. Make the change by hand.`,
  )
}

/**
 * Swaps each long string for an empty array of the same length, whose range is then the string's.
 * Refuses what the parser would take too much time or memory for.
 */
function parsable(text: string, fileName: string): string {
  const marks = /#[^\n]*|"""|'''|["'{}=]/g
  const keysOfOpenTables: number[] = []
  let masked = ''
  let characters = text.length
  for (let match = marks.exec(text); match; match = marks.exec(text)) {
    const [mark] = match
    if (mark === '{') keysOfOpenTables.push(0)
    else if (mark === '}') keysOfOpenTables.pop()
    else if (mark === '=') {
      if (keysOfOpenTables.length === 0) continue
      if (++keysOfOpenTables[keysOfOpenTables.length - 1]! > MAX_INLINE_KEYS)
        throw notEditable(fileName, `an inline table of over ${figure(MAX_INLINE_KEYS)} keys`)
    } else if (!mark.startsWith('#')) {
      marks.lastIndex = stringEnd(text, mark, marks.lastIndex)
      const length = marks.lastIndex - match.index
      if (length <= LONGEST_PARSED_STRING) continue
      masked += `${text.slice(masked.length, match.index)}[${' '.repeat(length - 2)}]`
      characters -= length
    }
  }
  if (characters > MAX_CHARACTERS)
    throw notEditable(fileName, `its size, which is over ${figure(MAX_CHARACTERS)} characters`)
  return masked + text.slice(masked.length)
}

export function keyOf(node: AST.TOMLKeyValue | AST.TOMLTable): KeyPath {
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
  // Finding the line of each item on one long line would take quadratic time.
  if (!text.slice(start, end).includes('#')) return []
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

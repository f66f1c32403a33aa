import type { AST } from 'toml-eslint-parser'
import { commentsIn, type Syntax } from './syntax.ts'
import { lineEndingAt, type Splice } from './text.ts'

interface Item {
  /** Spaces, line breaks and comments since the comma or bracket before it. */
  before: string
  source: string
  /** The same, up to its own comma. */
  after: string
  /** The comments inside it, which outlive it. */
  readonly comments: readonly string[]
}

const UP_TO_COMMA = /^(?:\s|#[^\n]*\n)*(?=,)/
const LAST_INDENT = /(?<=\n)[ \t]*$/

/**
 * The items of an array or inline table, with the layout around them.
 * Removing an item that was inserted gives back the same bytes.
 */
export class InlineList {
  readonly #syntax: Syntax
  readonly #range: AST.Range
  readonly #items: Item[] = []
  /** What stands before the closing bracket. */
  readonly #closing = { before: '' }
  readonly #trailingComma: boolean = false

  constructor(syntax: Syntax, node: AST.TOMLArray | AST.TOMLInlineTable) {
    const { text } = syntax
    const children = node.type === 'TOMLArray' ? node.elements : node.body
    const [start, end] = node.range
    this.#syntax = syntax
    this.#range = node.range
    let offset = start + 1
    for (const [index, { range }] of children.entries()) {
      const gap = text.slice(range[1], children[index + 1]?.range[0] ?? end)
      const after = UP_TO_COMMA.exec(gap)?.[0]
      this.#items.push({
        before: text.slice(offset, range[0]),
        source: text.slice(...range),
        after: after ?? '',
        comments: commentsIn(syntax, range),
      })
      this.#trailingComma = after !== undefined
      offset = range[1] + (after === undefined ? 0 : after.length + 1)
    }
    this.#closing.before = text.slice(offset, end - 1)
  }

  replace(index: number, source: string): void {
    this.#item(index).source = source
  }

  append(source: string): void {
    this.insert(this.#items.length, source)
  }

  insert(index: number, source: string): void {
    const next = this.#items[index] ?? this.#closing
    const neighbour = this.#items[index] ?? this.#items[index - 1]
    const indent = neighbour ? LAST_INDENT.exec(neighbour.before)?.[0] : '  '
    const restOfLine = /^[^\n]*?(\r?\n)/.exec(next.before)
    let before = ' '
    if (restOfLine && indent !== undefined) {
      before = restOfLine[0] + indent
      next.before = restOfLine[1] + next.before.slice(restOfLine[0].length)
    } else if (index === 0) {
      before = next.before
      if (neighbour) next.before = ' '
    }
    this.#items.splice(index, 0, { before, source, after: '', comments: [] })
  }

  remove(index: number): void {
    const { before, after, comments } = this.#item(index)
    this.#items.splice(index, 1)
    const next = this.#items[index] ?? this.#closing
    const kept = comments.map(
      (comment) => ` ${comment}${lineEndingAt(this.#syntax.text, this.#range[0])}`,
    )
    const following = kept.join('') + (after.includes('\n') ? after : '') + next.before
    const emptyRestOfLine = /^[ \t]*\r?\n/
    if (!before.includes('\n')) {
      const movesUp = index === 0 && next !== this.#closing && !following.includes('\n')
      next.before = movesUp ? before : following
    } else if (emptyRestOfLine.test(following))
      next.before = before.replace(LAST_INDENT, '') + following.replace(emptyRestOfLine, '')
    else next.before = before + following.trimStart()
  }

  toSplice(): Splice {
    const [start, end] = this.#range
    const { text } = this.#syntax
    const items = this.#items.map(({ before, source, after }) => before + source + after)
    const comma = this.#trailingComma && items.length > 0 ? ',' : ''
    const inside = items.join(',') + comma + this.#closing.before
    return { start, end, text: text.charAt(start) + inside + text.charAt(end - 1) }
  }

  #item(index: number): Item {
    const item = this.#items[index]
    if (!item) throw new RangeError(`No item at ${index}`)
    return item
  }
}

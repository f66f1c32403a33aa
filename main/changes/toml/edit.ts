import { Failure } from '../../platform/failure.ts'
import {
  formatKey,
  parseToml,
  sameValue,
  valueAt,
  type KeyPath,
  type TomlValue,
} from '../../platform/toml.ts'
import { atOnce, type Steps } from '../../platform/turns.ts'
import { checkResult, checkShape, checkValue } from './checks.ts'
import { formatValue } from './format.ts'
import { addKey, enclosingInlineTable, removeKey } from './keys.ts'
import { replaceValue } from './lines.ts'
import { editInlineArray, editSections, isTableList } from './lists.ts'
import { formatMarkedValue, removeMarker, setMarkedKey } from './marked.ts'
import { commentAbove, findAssignment, readSyntax, type Syntax } from './syntax.ts'
import {
  applySplices,
  lineNumber,
  lineStart,
  nextLine,
  withEndedLines,
  type Splice,
} from './text.ts'

export interface TomlEdit {
  readonly key: KeyPath
  /** `undefined` deletes the key. */
  readonly value: TomlValue | undefined
  /** A comment line that stands above this root key, which is then spelled as opencodex needs. */
  readonly marker?: string
  /** How to write `value`, as `valueSource` gave it. */
  readonly spelling?: string
}

/** Changes one key and no other bytes, or throws a `Failure`. */
export function editToml(text: string, edit: TomlEdit, fileName: string): string {
  return atOnce(editingToml(text, edit, fileName))
}

export function* editingToml(text: string, edit: TomlEdit, fileName: string): Steps<string> {
  const { key, value, marker, spelling } = edit
  if (marker !== undefined && key.length !== 1) throw new Error('Only a root key takes a marker')
  const before = parseToml(text, fileName)
  checkValue(key, value)
  checkShape(before, key, value, fileName)
  const current = valueAt(before, key)
  const respells = value !== undefined && (marker !== undefined || spelling !== undefined)
  if (!respells && sameValue(current, value)) return text
  if (value !== undefined && spelling !== undefined) checkSpelling(key, value, spelling)

  yield
  const edited = withEndedLines(text, (ended) => {
    const syntax = readSyntax(ended, key, fileName)
    if (value === undefined) return applySplices(ended, planDelete(syntax, edit, current))
    if (current === undefined || findAssignment(syntax, key) || isTableList(value))
      return applySplices(ended, planSet(syntax, edit, current, value))
    // `[[key]]` sections cannot hold this list, so they make way for an assignment.
    const cleared = readSyntax(
      applySplices(ended, planDelete(syntax, edit, current)),
      key,
      fileName,
    )
    return applySplices(cleared.text, planSet(cleared, edit, undefined, value))
  })
  yield
  checkResult(before, edited, key, value, fileName)
  return edited
}

function planSet(
  syntax: Syntax,
  { key, marker, spelling }: TomlEdit,
  current: TomlValue | undefined,
  value: TomlValue,
): Splice[] {
  if (marker !== undefined)
    return [setMarkedKey(syntax, key, spelling ?? formatMarkedValue(key, value), marker)]
  const node = findAssignment(syntax, key)
  if (node) {
    const bothArrays = Array.isArray(current) && Array.isArray(value)
    return bothArrays && node.value.type === 'TOMLArray' && spelling === undefined
      ? [editInlineArray(syntax, node.value, current, value)]
      : [replaceValue(node, spelling ?? formatValue(value))]
  }
  if (isTableList(value)) {
    if (Array.isArray(current)) return editSections(syntax, key, current, value)
    if (spelling === undefined && !enclosingInlineTable(syntax, key))
      return editSections(syntax, key, [], value)
  }
  return [addKey(syntax, key, spelling ?? formatValue(value))]
}

function planDelete(
  syntax: Syntax,
  { key, marker }: TomlEdit,
  current: TomlValue | undefined,
): Splice[] {
  const node = findAssignment(syntax, key)
  if (!node) return Array.isArray(current) ? editSections(syntax, key, current, []) : []
  const removal = removeKey(syntax, node)
  return marker === undefined ? removal : [...removeMarker(syntax, node, marker), ...removal]
}

function checkSpelling(key: KeyPath, value: TomlValue, spelling: string): void {
  const name = `The spelling given for ${formatKey(key)}`
  const text = `value = ${spelling}`
  if (
    !sameValue(parseToml(text, name), { value }) ||
    valueSource(text, ['value'], name) !== spelling
  )
    throw new Failure('invalid-value', `${name} is not exactly its value. Set it without one.`)
}

export interface KeyDescription {
  /** Counted from 1. */
  readonly line: number
  /**
   * The assignment's whole lines, with any indent, trailing comment and CR, but without the last
   * LF. Inside an inline table, the assignment alone.
   */
  readonly source: string
  /** The comment that has the line above to itself, `#` included. */
  readonly commentAbove: string | null
}

/** How a key is written. `undefined` where no assignment has exactly this key. */
export function describeKey(
  text: string,
  key: KeyPath,
  fileName: string,
): KeyDescription | undefined {
  const found = locate(text, key, fileName)
  if (!found) return undefined
  const [start, end] = found.node.range
  const source =
    found.node.parent.type === 'TOMLInlineTable'
      ? text.slice(start, end)
      : text.slice(lineStart(text, start), nextLine(text, end)).replace(/\n$/, '')
  return {
    line: lineNumber(text, start),
    source,
    commentAbove: commentAbove(found.syntax, start)?.text ?? null,
  }
}

/** A key's value as it is written. `undefined` where no assignment has exactly this key. */
export function valueSource(text: string, key: KeyPath, fileName: string): string | undefined {
  const found = locate(text, key, fileName)
  return found && text.slice(...found.node.value.range)
}

function locate(text: string, key: KeyPath, fileName: string) {
  if (valueAt(parseToml(text, fileName), key) === undefined) return undefined
  const syntax = readSyntax(text, key, fileName)
  const node = findAssignment(syntax, key)
  return node && { syntax, node }
}

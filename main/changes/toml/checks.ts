import { Failure } from '../../platform/failure.ts'
import {
  formatKey,
  isTable,
  parseToml,
  sameValue,
  valueAt,
  type KeyPath,
  type TomlTable,
  type TomlValue,
} from '../../platform/toml.ts'

function shapeOf(value: TomlValue): string {
  if (Array.isArray(value)) return 'an array'
  return isTable(value) ? 'a table' : 'a single value'
}

/** Refuses to write over, or delete, something of another shape than the edit expects. */
export function checkShape(
  table: TomlTable,
  key: KeyPath,
  value: TomlValue | undefined,
  fileName: string,
): void {
  const refuse = (path: KeyPath, found: TomlValue, expected: string) =>
    new Failure(
      'wrong-shape',
      `Cannot change ${formatKey(key)}: in ${fileName}, ${formatKey(path)} is ${shapeOf(found)} where ${expected} belongs. Correct it by hand, then try again.`,
    )
  for (let depth = 1; depth < key.length; depth++) {
    const parent = valueAt(table, key.slice(0, depth))
    if (parent !== undefined && !isTable(parent))
      throw refuse(key.slice(0, depth), parent, 'a table')
  }
  const current = valueAt(table, key)
  if (current === undefined) return
  if (value === undefined ? isTable(current) : shapeOf(current) !== shapeOf(value))
    throw refuse(key, current, shapeOf(value ?? false))
}

export function checkValue(key: KeyPath, value: TomlValue | undefined): void {
  const refuse = (cause: string) =>
    new Failure('invalid-value', `Cannot set ${formatKey(key)}: ${cause}.`)
  if (isTable(value)) throw refuse('the value is a table. Set its keys one by one')
  // Half a surrogate pair would parse, then turn into U+FFFD on its way to the disk.
  if (typeof value === 'string' && !value.isWellFormed())
    throw refuse('the text holds half of a Unicode character. Remove it, then try again')
}

/** Confirms, with the parser that did not guide the edit, that `key` and nothing else changed. */
export function checkResult(
  before: TomlTable,
  edited: string,
  key: KeyPath,
  value: TomlValue | undefined,
  fileName: string,
): void {
  const refuse = (cause?: unknown) =>
    new Failure(
      'toml-not-editable',
      `${formatKey(key)} cannot be changed safely, given how ${fileName} is written. Make the change by hand.`,
      { cause },
    )
  let after: TomlTable
  try {
    after = parseToml(edited, fileName)
  } catch (error) {
    throw refuse(error)
  }
  if (
    !sameValue(valueAt(after, key), value) ||
    !sameValue(without(before, key), without(after, key))
  )
    throw refuse()
}

/** Also drops the tables that held nothing else, since they come and go with the key. */
function without(table: TomlTable, [name, ...rest]: KeyPath): TomlTable {
  if (name === undefined) return {}
  const { [name]: child, ...others } = table
  const remainder = isTable(child) ? without(child, rest) : {}
  return Object.keys(remainder).length > 0 ? { ...others, [name]: remainder } : others
}

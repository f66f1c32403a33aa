import {
  formatKey,
  formatScalar,
  isTable,
  type TomlTable,
  type TomlValue,
} from '../../platform/toml.ts'

/** A value on one line. */
export function formatValue(value: TomlValue): string {
  if (Array.isArray(value)) return `[${value.map(formatValue).join(', ')}]`
  if (isTable(value)) return `{ ${formatFields(value).join(', ')} }`
  return formatScalar(value)
}

export function formatFields(table: TomlTable): string[] {
  return Object.entries(table).map(
    ([name, value]) => `${formatKey([name])} = ${formatValue(value)}`,
  )
}

import { parse, stringify, TomlDate, TomlError, type TomlTable, type TomlValue } from 'smol-toml'
import { Failure } from './failure.ts'
import { assertShallow } from './json.ts'
import { Recent } from './recent.ts'

export type { TomlTable, TomlValue }
export type KeyPath = readonly string[]

/** One change reads the same config a dozen times, as it was and as it will be. */
const recentTables = new Recent<TomlTable>(4)
/** A shorter text is parsed in well under a millisecond, and would push out a long one. */
const SHORTEST_KEPT = 8192

/** By the text at which parsing stopped. The parser's own words do not show these. */
const SLIPS = [
  [/^[“”‘’]/, 'a curly quote stands where a straight one belongs'],
  [/^(?! )[\p{Zs}\p{Cf}]/u, 'a no-break or invisible space stands here'],
  [/^\r./, 'a line ends in CR alone, and not in LF or CRLF'],
  [/\0/, 'it holds a NUL, as a file saved as UTF-16 does'],
] as const

/**
 * A float such as `1.0`, which Codex refuses where it wants an integer, and which as a number would
 * be written back as `1`. It is a date only because smol-toml lets nothing else spell itself.
 */
export class WholeFloat extends TomlDate {
  readonly #value: number

  constructor(value: number) {
    super(new Date(0))
    this.#value = value
  }

  override toISOString(): string {
    return this.#value.toFixed(1)
  }
}

/** The table is frozen, since callers may share it. */
export function parseToml(text: string, fileName: string): TomlTable {
  const read = () => settle(parseAnew(text, fileName)) as TomlTable
  return text.length < SHORTEST_KEPT ? read() : recentTables.get(text, read)
}

/** Freezes a value as parsed, in which every integer is a bigint and every number a float. */
function settle(value: TomlValue): TomlValue {
  if (typeof value === 'bigint') return Number.isSafeInteger(Number(value)) ? Number(value) : value
  if (typeof value === 'number') return Number.isSafeInteger(value) ? new WholeFloat(value) : value
  if (typeof value !== 'object') return value
  const holder = value as Record<string, TomlValue>
  for (const key in holder) holder[key] = settle(holder[key]!)
  return Object.freeze(holder)
}

function parseAnew(text: string, fileName: string): TomlTable {
  try {
    const table = parse(text, { integersAsBigInt: true })
    assertShallow(table, fileName)
    return table
  } catch (error) {
    if (!(error instanceof TomlError)) throw error
    // The error quotes the file, which may hold a secret; so it is not given as the `cause`.
    throw new Failure(
      'invalid-toml',
      `${fileName} is not valid TOML at line ${error.line}, column ${error.column}: ${reasonFor(error, text)}. Correct it, then try again.`,
    )
  }
}

function reasonFor({ line, column, message }: TomlError, text: string): string {
  const rest = text
    .split('\n', line)
    .at(-1)!
    .slice(column - 1)
  const reason = message.replace(/^Invalid TOML document: |\n[^]*/g, '')
  if (reason.includes('escape')) return `${reason}; a Windows path needs single quotes`
  return SLIPS.find(([start]) => start.test(rest))?.[1] ?? reason
}

export function isTable(value: TomlValue | undefined): value is TomlTable {
  return typeof value === 'object' && !Array.isArray(value) && !(value instanceof Date)
}

export function valueAt(table: TomlTable, key: KeyPath): TomlValue | undefined {
  return key.reduce<TomlValue | undefined>(
    (value, name) => (isTable(value) && Object.hasOwn(value, name) ? value[name] : undefined),
    table,
  )
}

/** A table that holds only this value, under a key of at least one name. */
export function tableWith(key: KeyPath, value: TomlValue): TomlTable {
  return key.reduceRight((inner, name) => ({ [name]: inner }), value) as TomlTable
}

/** The key as TOML spells it: dotted, and quoted where needed. */
export function formatKey(key: KeyPath): string {
  return key.map((name) => (/^[\w-]+$/.test(name) ? name : formatScalar(name))).join('.')
}

export function formatScalar(value: Exclude<TomlValue, TomlTable | TomlValue[]>): string {
  return stringify({ v: value }).slice('v = '.length).trimEnd()
}

/** Deep equality, whatever the order of keys. */
export function sameValue(a: TomlValue | undefined, b: TomlValue | undefined): boolean {
  if (Array.isArray(a) && Array.isArray(b))
    return a.length === b.length && a.every((item, index) => sameValue(item, b[index]))
  if (isTable(a) && isTable(b)) {
    const names = Object.keys(a)
    return (
      names.length === Object.keys(b).length &&
      names.every((name) => Object.hasOwn(b, name) && sameValue(a[name], b[name]))
    )
  }
  if (a instanceof Date && b instanceof Date) return a.toISOString() === b.toISOString()
  return a === b || Object.is(a, b)
}

import { diffArrays } from 'diff'
import { isTable, type TomlValue } from '../../platform/toml.ts'
import { formatFields, formatValue } from './format.ts'

/** What becomes of one entry of a list. `index` is its place in the old list. */
export type Step =
  | { kind: 'keep'; index: number; from: TomlValue; to: TomlValue }
  | { kind: 'remove'; index: number }
  | { kind: 'insert'; value: TomlValue }

interface Entry {
  readonly index: number
  readonly value: TomlValue
}

type Likeness = (value: TomlValue) => string

const byContent: Likeness = (value) =>
  isTable(value) ? formatFields(value).sort().join('\n') : formatValue(value)

/** A table's strings, such as a path or a name, say what it is about. */
const bySubject: Likeness = (value) =>
  byContent(
    isTable(value)
      ? Object.fromEntries(Object.entries(value).filter(([, field]) => typeof field === 'string'))
      : value,
  )

/** The steps, in list order, that turn one list into the other while keeping most of it. */
export function alignLists(from: readonly TomlValue[], to: readonly TomlValue[]): Step[] {
  const entries = (list: readonly TomlValue[]) => list.map((value, index) => ({ index, value }))
  return align(entries(from), entries(to), [byContent, bySubject])
}

function align(from: Entry[], to: Entry[], [likeness, ...looser]: Likeness[]): Step[] {
  if (!likeness) return alignByPosition(from, to)
  const steps: Step[][] = []
  let fromDone = 0
  let toDone = 0
  for (const [fromAt, toAt] of matches(from, to, likeness)) {
    steps.push(
      align(from.slice(fromDone, fromAt), to.slice(toDone, toAt), looser),
      alignByPosition(from.slice(fromAt, fromAt + 1), to.slice(toAt, toAt + 1)),
    )
    fromDone = fromAt + 1
    toDone = toAt + 1
  }
  return [...steps.flat(), ...align(from.slice(fromDone), to.slice(toDone), looser)]
}

function alignByPosition(from: Entry[], to: Entry[]): Step[] {
  const paired = from.length === to.length
  const old = from.map(({ index, value }, at): Step => {
    const partner = paired ? to[at] : undefined
    return partner
      ? { kind: 'keep', index, from: value, to: partner.value }
      : { kind: 'remove', index }
  })
  return paired ? old : [...old, ...to.map(({ value }): Step => ({ kind: 'insert', value }))]
}

/** The positions of the longest run of alike entries that both lists have in the same order. */
function matches(from: Entry[], to: Entry[], likeness: Likeness): [number, number][] {
  const label = (list: Entry[]) => list.map(({ value }, at) => ({ at, label: likeness(value) }))
  // Leaving out what only one side has keeps a bulk change from taking quadratic time.
  const shared = (own: ReturnType<typeof label>, other: ReturnType<typeof label>) => {
    const labels = new Set(other.map((entry) => entry.label))
    return own.filter((entry) => labels.has(entry.label))
  }
  const [allFrom, allTo] = [label(from), label(to)]
  const left = shared(allFrom, allTo)
  const changes = diffArrays(left, shared(allTo, allFrom), {
    comparator: (a, b) => a.label === b.label,
  })
  const removed = new Set(changes.flatMap((change) => (change.removed ? change.value : [])))
  const stayed = changes.flatMap((change) => (change.added || change.removed ? [] : change.value))
  return left
    .filter((entry) => !removed.has(entry))
    .flatMap(({ at }, index): [number, number][] => (stayed[index] ? [[at, stayed[index].at]] : []))
}

import { isTable, sameValue, valueAt, type TomlValue } from '../platform/toml.ts'

type Value = TomlValue | undefined

/**
 * Takes the change from `was` to `made` out of `now`, keeping what others did since.
 * Null when they changed the same thing.
 */
export function revertValue(was: Value, made: Value, now: Value): Value | null {
  if (sameValue(now, made)) return was
  if (sameValue(now, was) || sameValue(was, made)) return now
  if (Array.isArray(now)) {
    const [old = [], ours = []] = [was, made]
    return Array.isArray(old) && Array.isArray(ours) ? revertItems(old, ours, now) : null
  }
  const [old = {}, ours = {}] = [was, made]
  if (!isTable(now) || !isTable(old) || !isTable(ours)) return null
  const entries: [string, TomlValue][] = []
  for (const name of new Set([now, old, ours].flatMap(Object.keys))) {
    const value = revertValue(valueAt(old, [name]), valueAt(ours, [name]), valueAt(now, [name]))
    if (value === null) return null
    if (value !== undefined) entries.push([name, value])
  }
  return Object.fromEntries(entries)
}

function revertItems(was: TomlValue[], made: TomlValue[], now: TomlValue[]): TomlValue[] | null {
  const added = without(made, was)
  const removed = without(was, made)
  const onlyReordered = added.length === 0 && removed.length === 0
  if (onlyReordered || without(added, now).length > 0) return null

  const items = without(now, added)
  for (const item of without(removed, without(now, made))) {
    const neighbour = was[indexOf(was, item) - 1]
    items.splice(indexOf(items, neighbour) + 1, 0, item)
  }
  return items
}

/** Removes one equal item for each of `unwanted`. */
function without(items: readonly TomlValue[], unwanted: readonly TomlValue[]): TomlValue[] {
  const rest = [...items]
  for (const item of unwanted) {
    const index = indexOf(rest, item)
    if (index >= 0) rest.splice(index, 1)
  }
  return rest
}

function indexOf(items: readonly TomlValue[], item: Value): number {
  return items.findIndex((other) => sameValue(other, item))
}

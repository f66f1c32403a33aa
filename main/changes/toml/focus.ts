/** A config can have thousands of `[projects.…]` sections, and an edit concerns few or none. */
import type { KeyPath } from '../../platform/toml.ts'
import { indentAt, lineStart, stringEnd } from './text.ts'

/**
 * Turns the sections of a valid document that are neither above nor below `key` into spaces, which
 * the parser passes quickly. All that stays, comments included, keeps its offset.
 */
export function focusOn(key: KeyPath, text: string): string {
  const marks = /#[^\n]*\n?|"""|'''|["'[\]]/g
  // A quoted name may spell any key, so a header counts only up to the first of those.
  const bareNames = /\[\[?[ \t]*([\w-]+(?:\.[\w-]+)*)/y
  let focused = ''
  let keptFrom: number | null = 0
  let depth = 0
  const keep = (start: number, end?: number) => {
    focused += ' '.repeat(start - focused.length) + text.slice(start, end)
  }
  for (let match = marks.exec(text); match; match = marks.exec(text)) {
    const { 0: mark, index } = match
    if (mark === ']') depth--
    else if (mark === '[') {
      if (depth++ > 0 || lineStart(text, index) + indentAt(text, index).length < index) continue
      if (keptFrom !== null) keep(keptFrom, index)
      bareNames.lastIndex = index
      const names = bareNames.exec(text)?.[1]?.split('.', key.length) ?? []
      keptFrom = names.every((name, at) => name === key[at]) ? index : null
    } else if (!mark.startsWith('#')) marks.lastIndex = stringEnd(text, mark, marks.lastIndex)
    else if (keptFrom === null) keep(index, marks.lastIndex)
  }
  if (keptFrom !== null) keep(keptFrom)
  return focused
}

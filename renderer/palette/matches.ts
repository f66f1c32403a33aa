import fuzzysort from 'fuzzysort'
import type { Command } from './types.ts'

/** Below this, the letters are scattered over words that have nothing to do with the query. */
const MIN_SCORE = 0.2
/** Loose matches are listed only while there is no close one. */
const MIN_SHARE_OF_BEST = 0.5
/** A match in the name outranks one as good in the key or the group. */
const OTHER_WEIGHT = 0.85
/** Of a view and a switch with one name, the one that changes nothing comes first. */
const STATEFUL_WEIGHT = 0.95

/** Pieces of a text, of which those in an object matched. */
export type Marked = readonly (string | { readonly hit: string })[]

export interface Match {
  readonly command: Command
  readonly name: Marked
  readonly detail: Marked
}

/** Best first. Words match in any order, and may leave letters out. */
export function findMatches(commands: readonly Command[], query: string): Match[] {
  if (query.trim() === '')
    return commands.map((command) => ({
      command,
      name: [command.name],
      detail: [command.detail ?? ''],
    }))
  const ranked = fuzzysort.go(query, commands, {
    keys: ['name', 'detail', 'group'],
    limit: 0,
    threshold: MIN_SCORE,
    scoreFn: (found) =>
      found.score * (found[0]?.score ? 1 : OTHER_WEIGHT) * (found.obj.state ? STATEFUL_WEIGHT : 1),
  })
  return ranked
    .filter(({ score }) => score >= ranked[0]!.score * MIN_SHARE_OF_BEST)
    .map((found) => ({
      command: found.obj,
      name: mark(found.obj.name, found[0]),
      detail: mark(found.obj.detail ?? '', found[1]),
    }))
}

function mark(text: string, result: ReturnType<typeof fuzzysort.single> | undefined): Marked {
  return result?.score ? result.highlight((hit) => ({ hit })) : [text]
}

/** Bounds on data from a file or a socket, so that it overflows neither the stack nor the heap. */
import { errorMessage, Failure } from './failure.ts'
import { figure } from './figure.ts'

/** Codex's own parsers stop sooner. */
const MAX_DEPTH = 200
/** Parsed, each takes up to a hundred bytes. */
const MAX_VALUES = 1_000_000

/** Throws a Failure past a limit, and a SyntaxError for what is not JSON. */
export function parseJson(text: string, name: string, maxValues = MAX_VALUES): unknown {
  if (text.length > maxValues && holdsMoreThan(maxValues, text))
    throw new Failure('too-large', `${name} holds over ${figure(maxValues)} values. Shorten it.`)
  const value: unknown = JSON.parse(text)
  assertShallow(value, name)
  return value
}

/** The rest of a SyntaxError's message quotes the file, which may hold a secret. */
export function notValidJson(error: unknown): string {
  const place = /line \d+ column \d+/.exec(errorMessage(error))?.[0]
  return `not valid JSON${place ? ` at ${place}` : ''}`
}

export function assertShallow(value: unknown, name: string): void {
  if (isDeeperThan(MAX_DEPTH, value))
    throw new Failure('too-deep', `${name} is nested over ${MAX_DEPTH} levels deep. Flatten it.`)
}

function isDeeperThan(depth: number, value: unknown): boolean {
  if (typeof value !== 'object' || value === null) return false
  return depth === 0 || Object.values(value).some((child) => isDeeperThan(depth - 1, child))
}

/** Each value but the outermost follows a comma or an opening bracket. */
function holdsMoreThan(maxValues: number, json: string): boolean {
  const marks = /\\[^]|[",[{]/g
  let isInString = false
  let count = 0
  for (let mark; count <= maxValues && (mark = marks.exec(json)?.[0]);) {
    if (mark === '"') isInString = !isInString
    else if (!isInString) count++
  }
  return count > maxValues
}

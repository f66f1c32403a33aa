/**
 * Finds its way around JSON as bytes, so that a request of megabytes is never parsed whole.
 * Malformed input gives a wrong range or throws; it never loops.
 */

export type Range = readonly [start: number, end: number]

const QUOTE = 0x22
const BACKSLASH = 0x5c
const COMMA = 0x2c
const COLON = 0x3a
export const OPEN_OBJECT = 0x7b
export const OPEN_ARRAY = 0x5b
const CLOSE_OBJECT = 0x7d
const CLOSE_ARRAY = 0x5d

const opens = (byte: number | undefined): boolean => byte === OPEN_OBJECT || byte === OPEN_ARRAY
const closes = (byte: number | undefined): boolean => byte === CLOSE_OBJECT || byte === CLOSE_ARRAY
const isSpace = (byte: number | undefined): boolean => byte !== undefined && byte <= 0x20

function malformed(): never {
  throw new SyntaxError('Malformed JSON')
}

function isEscaped(json: Buffer, at: number): boolean {
  let start = at
  while (json[start - 1] === BACKSLASH) start--
  return (at - start) % 2 === 1
}

function quoteAfter(json: Buffer, from: number): number {
  let at = json.indexOf(QUOTE, from)
  while (at !== -1 && isEscaped(json, at)) at = json.indexOf(QUOTE, at + 1)
  return at === -1 ? malformed() : at
}

function quoteBefore(json: Buffer, before: number): number {
  let at = before
  do at = at > 0 ? json.lastIndexOf(QUOTE, at - 1) : -1
  while (at !== -1 && isEscaped(json, at))
  return at === -1 ? malformed() : at
}

function skipSpace(json: Buffer, from: number, step: 1 | -1 = 1): number {
  let at = from
  while (isSpace(json[at])) at += step
  return at
}

/** The string, quotes included, that a position is inside. */
export function stringAround(json: Buffer, inside: number): Range {
  return [quoteBefore(json, inside), quoteAfter(json, inside) + 1]
}

function valueEnd(json: Buffer, start: number): number {
  if (json[start] === QUOTE) return quoteAfter(json, start + 1) + 1
  if (opens(json[start])) return parentEnd(json, start + 1)
  for (let at = start; at < json.length; at++) {
    if (closes(json[at]) || json[at] === COMMA) return at > start ? at : malformed()
  }
  return malformed()
}

/** Where the object or array that is open at a position ends. */
function parentEnd(json: Buffer, from: number): number {
  let depth = 0
  for (let at = from; at < json.length; at++) {
    const byte = json[at]
    if (byte === QUOTE) at = quoteAfter(json, at + 1)
    else if (opens(byte)) depth++
    else if (closes(byte) && depth-- === 0) return at + 1
  }
  return malformed()
}

/** Where the object or array that holds a value starts. */
export function parentOf(json: Buffer, valueStart: number): number {
  let depth = 0
  for (let at = valueStart - 1; at >= 0; at--) {
    const byte = json[at]
    if (byte === QUOTE) at = quoteBefore(json, at)
    else if (closes(byte)) depth++
    else if (opens(byte) && depth-- === 0) return at
  }
  return malformed()
}

/** The key that a value stands under; null in an array. */
export function keyOf(json: Buffer, valueStart: number): string | null {
  const colon = skipSpace(json, valueStart - 1, -1)
  if (json[colon] !== COLON) return null
  const end = skipSpace(json, colon - 1, -1)
  return json.toString('latin1', quoteBefore(json, end) + 1, end)
}

/** Where each value of an object or array starts. A value is skipped only on the way to the next. */
export function* childrenOf(json: Buffer, start: number): Generator<number> {
  for (let at = skipSpace(json, start + 1); !closes(json[at]);) {
    if (json[start] === OPEN_OBJECT) at = skipSpace(json, skipSpace(json, valueEnd(json, at)) + 1)
    yield at
    at = skipSpace(json, valueEnd(json, at))
    if (json[at] === COMMA) at = skipSpace(json, at + 1)
  }
}

export function fieldOf(json: Buffer, objectStart: number, key: string): number | undefined {
  for (const at of childrenOf(json, objectStart)) if (keyOf(json, at) === key) return at
  return undefined
}

export function parseAt(json: Buffer, start: number | undefined): unknown {
  return start === undefined
    ? undefined
    : JSON.parse(json.toString('utf8', start, valueEnd(json, start)))
}

/** What a stretch of a JSON string says. */
export function textOf(spelled: Buffer): string {
  return JSON.parse(`"${spelled.toString()}"`) as string
}

/** From the first brace to the last, unless this is plainly not one whole object. */
export function rootOf(json: Buffer): Range {
  const [first, last] = [skipSpace(json, 0), skipSpace(json, json.length - 1, -1)]
  return json[first] === OPEN_OBJECT && json[last] === CLOSE_OBJECT
    ? [first, last + 1]
    : malformed()
}

/** A field of the outermost object, found by search. A tool's schema may have a key of that name too. */
export function rootField(json: Buffer, key: string): number | undefined {
  const [start, end] = rootOf(json)
  const needle = `"${key}"`
  for (let at = json.indexOf(needle); at !== -1; at = json.indexOf(needle, at + 1)) {
    const colon = skipSpace(json, at + needle.length)
    if (json[colon] !== COLON || isEscaped(json, at)) continue
    const isInRoot = at < end / 2 ? parentOf(json, at) === start : parentEnd(json, at) === end
    // To test every namesake in this way would take quadratic time.
    return isInRoot ? skipSpace(json, colon + 1) : fieldOf(json, start, key)
  }
  return undefined
}

/** The value of the last key with this name, at any depth. In a string, its quotes would be escaped. */
export function lastValueOf(json: Buffer, key: string): number | undefined {
  const needle = `"${key}":`
  const at = json.lastIndexOf(needle)
  return at === -1 || isEscaped(json, at) ? undefined : skipSpace(json, at + needle.length)
}

/** What to cut to take some items out of an array, given by where they start, in order. */
export function cutsFor(json: Buffer, starts: readonly number[]): Range[] {
  const cuts: [number, number][] = []
  for (const start of starts) {
    const end = valueEnd(json, start)
    const before = skipSpace(json, start - 1, -1)
    const after = skipSpace(json, end)
    // A first item, or one that has become the first, gives up the comma that follows it.
    const isFirst = json[before] !== COMMA || cuts.at(-1)?.[1] === before + 1
    cuts.push(isFirst ? [start, json[after] === COMMA ? after + 1 : end] : [before, end])
  }
  return cuts
}

export interface Splice {
  readonly range: Range
  readonly bytes?: Buffer
}

/** In pieces, which a socket takes as they are: joining them would copy the whole request. */
export function spliced(json: Buffer, splices: readonly Splice[]): Buffer[] {
  const pieces: Buffer[] = []
  let at = 0
  for (const { range, bytes } of splices.toSorted((a, b) => a.range[0] - b.range[0])) {
    pieces.push(json.subarray(at, range[0]), ...(bytes ? [bytes] : []))
    at = range[1]
  }
  return [...pieces, json.subarray(at)]
}

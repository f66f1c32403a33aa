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

const opens = (byte: number | undefined): boolean => byte === OPEN_OBJECT || byte === OPEN_ARRAY
const closes = (byte: number | undefined): boolean => byte === 0x7d || byte === 0x5d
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

export function skipSpace(json: Buffer, from: number, step: 1 | -1 = 1): number {
  let at = from
  while (isSpace(json[at])) at += step
  return at
}

/** The string, quotes included, that a position is inside. */
export function stringAround(json: Buffer, inside: number): Range {
  return [quoteBefore(json, inside), quoteAfter(json, inside) + 1]
}

export function valueEnd(json: Buffer, start: number): number {
  let depth = 0
  for (let at = start; at < json.length; at++) {
    const byte = json[at]
    if (byte === QUOTE) at = quoteAfter(json, at + 1)
    else if (opens(byte)) depth++
    else if (depth === 0 && (closes(byte) || byte === COMMA)) return at > start ? at : malformed()
    else if (closes(byte)) depth--
    else continue
    if (depth === 0) return at + 1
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

export function spliced(json: Buffer, splices: readonly Splice[]): Buffer {
  const pieces: Buffer[] = []
  let at = 0
  for (const { range, bytes } of splices.toSorted((a, b) => a.range[0] - b.range[0])) {
    pieces.push(json.subarray(at, range[0]), ...(bytes ? [bytes] : []))
    at = range[1]
  }
  return Buffer.concat([...pieces, json.subarray(at)])
}

/** Turns a sound text into a damaged one, or into a long one that repeats a few characters. */
import * as fc from 'fast-check'

const ANYWHERE = [' ', '\t', '\n', '\r\n', '\r', 'a', '1', '.', '"', "'", '\\', 'é', '😀', '\uFEFF']

const piecesOf = ({ tokens }) =>
  fc.oneof(fc.constantFrom(...tokens), fc.constantFrom(...tokens), fc.constantFrom(...ANYWHERE))

// Left to itself, fast-check favours the ends of a range.
const fraction = fc.noBias(fc.nat(1000)).map((part) => part / 1000)

const inserted = (text, place, insert, dropped = 0) => {
  const at = Math.round(place * text.length)
  return (text.slice(0, at) + insert + text.slice(at + dropped)).toWellFormed()
}

export function mutated(target) {
  const insert = fc.oneof(
    { weight: 6, arbitrary: piecesOf(target) },
    { weight: 1, arbitrary: fc.string({ unit: 'binary', maxLength: 3 }) },
  )
  const edits = fc.array(fc.tuple(fraction, insert, fc.constantFrom(0, 0, 1, 8)), { maxLength: 4 })
  return fc
    .tuple(target.samples, edits)
    .map(([sample, all]) => all.reduce((text, edit) => inserted(text, ...edit), sample))
}

/** A recipe for `stretch`, which is short enough to print. */
export function stretched(target) {
  const run = fc.array(piecesOf(target), { minLength: 1, maxLength: 2 }).map((all) => all.join(''))
  return fc.noBias(fc.record({ sample: target.samples, place: fraction, run }))
}

export function stretch({ sample, place, run }, length) {
  return inserted(sample, place, run.repeat(length / run.length))
}

export const nested = (open, middle, close, length) => {
  const times = length / (open + close).length
  return open.repeat(times) + middle + close.repeat(times)
}

/** Replaces values anywhere in JSON data with others of any type. */
export function mistyped(data) {
  const paths = []
  const collect = (value, path) => {
    for (const [key, child] of Object.entries(typeof value === 'object' ? (value ?? {}) : {})) {
      paths.push([...path, key])
      collect(child, [...path, key])
    }
  }
  collect(data, [])
  const odd = fc.oneof(
    fc.jsonValue({ maxDepth: 1 }),
    fc.constantFrom(null, '', '\0', -1, 1e308, [null], {}, { toString: 1 }, [{ toString: 1 }]),
  )
  return fc
    .array(fc.tuple(fc.noBias(fc.constantFrom(...paths)), odd), { maxLength: 3 })
    .map((changes) => changes.reduce((value, [path, other]) => replaced(value, path, other), data))
}

function replaced(value, [key, ...rest], other) {
  if (key === undefined) return other
  if (typeof value !== 'object' || value === null) return value
  const copy = Array.isArray(value) ? [...value] : { ...value }
  return Object.assign(copy, { [key]: replaced(value[key], rest, other) })
}

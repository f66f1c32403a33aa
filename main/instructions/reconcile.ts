/** Works out which layers a text was joined from, so that adopting it repeats nothing. */
import { Failure } from '../platform/failure.ts'
import { sha256 } from '../platform/hash.ts'
import { SEPARATOR } from './store.ts'
import { LIMITS, withUnixLines } from './text.ts'
import type { Layer } from './types.ts'

/** A stretch of the text: one of the layers, or something else. */
type Piece = { readonly layer: Layer } | { readonly text: string }

export interface Reconciled {
  /** Joins to exactly the text. A layer that was edited in it takes the edit. */
  readonly asText: readonly Layer[]
  /** The same, with the layers that the text lacks still on. Null where that would repeat text. */
  readonly withBoth: readonly Layer[] | null
}

export function reconcile(text: string, layers: readonly Layer[], title: string): Reconciled {
  const pieces = piecesOf(text, layers)
  const found = new Set(pieces.flatMap((piece) => ('layer' in piece ? [piece.layer] : [])))
  const lost = new Set(layers.filter((layer) => layer.enabled && !found.has(layer)))
  const takenIds = new Set(layers.map(({ id }) => id))
  let previous: Layer | undefined
  const adopted = pieces.flatMap((piece) => {
    if ('layer' in piece) return [{ ...(previous = piece.layer), enabled: true }]
    const [edited, ...more] = lostAfter(previous, layers, lost).filter(({ body }) =>
      resembles(body, piece.text),
    )
    if (!edited || more.length > 0 || Buffer.byteLength(piece.text) > LIMITS.bodyBytes) {
      return newLayers(piece.text, title, takenIds)
    }
    lost.delete(edited)
    return [{ ...edited, body: piece.text }]
  })
  const added = pieces.flatMap((piece) => ('text' in piece ? piece.text : [])).join(SEPARATOR)
  const isDistinct = [...lost].every(({ body }) => !resembles(body, added) && !text.includes(body))
  return {
    asText: withTheRest(adopted, layers, (layer) => ({ ...layer, enabled: false })),
    withBoth: lost.size > 0 && isDistinct ? withTheRest(adopted, layers, (layer) => layer) : null,
  }
}

function piecesOf(text: string, layers: readonly Layer[]): Piece[] {
  // A layer that is on explains the text better than its twin that is off.
  const unused = layers
    .map((layer) => ({ layer, body: withUnixLines(layer.body) }))
    .filter(({ body }) => body.trim() !== '')
    .sort(
      (a, b) => Number(b.layer.enabled) - Number(a.layer.enabled) || b.body.length - a.body.length,
    )
  const pieces: Piece[] = []
  let gapStart = 0
  let gapWordsStart = wordsFrom(text, 0)
  for (let at = 0; at < text.length;) {
    const gapEnd = at - SEPARATOR.length
    // Spaces alone cannot be a layer, so they have to stay with a neighbour.
    const match =
      (at === gapStart || gapWordsStart < gapEnd) &&
      unused.find(({ body }) => standsAt(text, at, body))
    if (match) {
      if (at > gapStart) pieces.push({ text: text.slice(gapStart, gapEnd) })
      pieces.push({ layer: match.layer })
      unused.splice(unused.indexOf(match), 1)
      at = gapStart = at + match.body.length + SEPARATOR.length
      gapWordsStart = wordsFrom(text, at)
    } else {
      const next = text.indexOf(SEPARATOR, Math.max(gapStart, at - 1))
      at = next === -1 ? text.length : next + SEPARATOR.length
    }
  }
  return gapStart < text.length ? [...pieces, { text: text.slice(gapStart) }] : pieces
}

function wordsFrom(text: string, at: number): number {
  return text.length - text.slice(at).trimStart().length
}

function standsAt(text: string, at: number, body: string): boolean {
  if (!text.startsWith(body, at)) return false
  const rest = text.slice(at + body.length)
  return rest === '' || (rest.startsWith(SEPARATOR) && rest.trim() !== '')
}

/** The lost layers that used to come between `previous` and the next layer that is still there. */
function lostAfter(
  previous: Layer | undefined,
  layers: readonly Layer[],
  lost: ReadonlySet<Layer>,
): Layer[] {
  const later = layers
    .slice(previous ? layers.indexOf(previous) + 1 : 0)
    .filter(({ enabled }) => enabled)
  const end = later.findIndex((layer) => !lost.has(layer))
  return end === -1 ? later : later.slice(0, end)
}

/** Whether at least half of a body's words are in the text. */
function resembles(body: string, text: string): boolean {
  const wordsOf = (source: string): Set<string> =>
    new Set(source.toLowerCase().match(/[\p{L}\p{N}]+/gu))
  const [own, others] = [wordsOf(body), wordsOf(text)]
  return [...own].filter((word) => others.has(word)).length * 2 >= own.size
}

/** Puts each layer that is not among `adopted` back behind the one that it used to follow. */
function withTheRest(
  adopted: readonly Layer[],
  layers: readonly Layer[],
  change: (layer: Layer) => Layer,
): Layer[] {
  const all = [...adopted]
  const oldIds = new Set(layers.map(({ id }) => id))
  let at = all.findIndex(({ id }) => oldIds.has(id))
  if (at === -1) at = all.length
  for (const layer of layers) {
    const index = all.findIndex(({ id }) => id === layer.id)
    if (index === -1) all.splice(at++, 0, change(layer))
    else at = index + 1
  }
  return all
}

/** One layer, or several cut at blank lines when the text is too long for one. */
function newLayers(text: string, title: string, takenIds: Set<string>): Layer[] {
  const bodies: { text: string; bytes: number }[] = []
  for (const paragraph of text.split(/\n\n(?=[^\n])/)) {
    const bytes = Buffer.byteLength(paragraph)
    if (bytes > LIMITS.bodyBytes) {
      throw new Failure(
        'too-large',
        `The text has a paragraph of ${bytes} bytes, and a layer holds ${LIMITS.bodyBytes}. Put a blank line in it, in config.toml.`,
      )
    }
    const last = bodies.at(-1)
    if (last && last.bytes + SEPARATOR.length + bytes <= LIMITS.bodyBytes) {
      last.text += SEPARATOR + paragraph
      last.bytes += SEPARATOR.length + bytes
    } else bodies.push({ text: paragraph, bytes })
  }
  return bodies.map(({ text: body }, index) => ({
    id: stableId(body, takenIds),
    title:
      bodies.length > 1
        ? `${title.slice(0, LIMITS.titleLength - 5).toWellFormed()} (${index + 1})`
        : title,
    body,
    enabled: true,
  }))
}

/** From the text, so that what is written is what was previewed. */
export function stableId(seed: string, takenIds: Set<string>): string {
  const id = sha256(seed).slice(0, 6)
  if (takenIds.has(id)) return stableId(id + seed, takenIds)
  takenIds.add(id)
  return id
}

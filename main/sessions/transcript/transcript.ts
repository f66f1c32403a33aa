/** Reads one session from start to end, holding no more than a few records at a time. */
import { errorCode, errorMessage } from '../../platform/failure.ts'
import { figure } from '../../platform/figure.ts'
import type { Entry } from './entries.ts'
import { idsOf } from '../files.ts'
import { lineageOf, recordAt, type Lineage } from '../lineage.ts'
import { markOf, readLineBatches, type LineMark } from '../lines.ts'
import { Narrator, newNarration, type Narration, type Placed } from './narrator.ts'
import { piecesOf } from './pieces.ts'
import { enter, newLedger, parseRecord, refOf, type Ledger } from '../records.ts'

/** How far a session has been read. Plain data, so that another thread can go on from it. */
export interface Bookmark {
  readonly narration: Narration
  /** Of the file that is being read. */
  ledger: Ledger
  /** In the session's own file. Null before it, and when reading cannot go on. */
  lastLine: LineMark | null
  /** A message is told once the record after it is known, which may say that a person typed it. */
  held: Placed | null
  damagedLines: number
}

/** A fork's history comes first, as turn 0, from its ancestors' files in `codexHome`. */
export async function* readEntries(path: string, codexHome: string): AsyncGenerator<Entry> {
  const bookmark = await newBookmark(path)
  for await (const entries of readOn(path, codexHome, bookmark)) yield* entries
  yield* lastEntries(bookmark)
}

export async function newBookmark(path: string): Promise<Bookmark> {
  const meta = await recordAt(path, 0)
  const [base] = meta?.type === 'session_meta' ? piecesOf(meta) : []
  const narration = newNarration(base && { ...base, ref: refOf(idsOf(path).rollout, 0, 0) })
  return { narration, ledger: newLedger(), lastLine: null, held: null, damagedLines: 0 }
}

/** Gives the entries after the bookmark, a batch at a time, and moves it. */
export async function* readOn(
  path: string,
  codexHome: string,
  bookmark: Bookmark,
): AsyncGenerator<Entry[]> {
  const { stretches, missing }: Lineage = bookmark.lastLine
    ? { stretches: [{ path, from: bookmark.lastLine.next }], missing: null }
    : await lineageOf(path, codexHome)
  if (missing !== null)
    yield [note(`It goes on from session ${missing}, whose file is gone, so that part is missing.`)]

  const narrator = new Narrator(bookmark.narration)
  for (const stretch of stretches) {
    const { thread, rollout } = idsOf(stretch.path)
    const isOwnThread = thread === idsOf(path).thread
    if (stretch.from === undefined) bookmark.ledger = newLedger()
    const { ledger } = bookmark
    try {
      for await (const lines of readLineBatches(stretch.path, stretch)) {
        const entries: Entry[] = []
        for (const { offset, bytes } of lines) {
          const record = parseRecord(bytes)
          if (record === null) {
            bookmark.damagedLines++
            continue
          }
          narrator.foresee(record)
          if (bookmark.held) for (const entry of narrator.tell(bookmark.held)) entries.push(entry)
          const use = enter(ledger, record)
          bookmark.held = { record, rollout, offset, use, isOwn: isOwnThread && !ledger.isCopy }
        }
        if (stretch.path === path) bookmark.lastLine = markOf(lines.at(-1)!)
        yield entries
      }
    } catch (error) {
      if (errorCode(error) === undefined) throw error
      bookmark.lastLine = null
      yield [note(`${stretch.path} could not be read to its end: ${errorMessage(error)}.`)]
    }
  }
}

/** What is left to tell if the session ends here. This uses the bookmark up. */
export function* lastEntries({ narration, held, damagedLines }: Bookmark): Generator<Entry> {
  if (held) yield* new Narrator(narration).tell(held)
  if (damagedLines > 0) yield note(`Damaged lines that were skipped: ${figure(damagedLines)}.`)
}

function note(text: string): Entry {
  return { type: 'note', turn: 0, text }
}

/** Reads one session from start to end, holding no more than a record or two at a time. */
import { errorCode, errorMessage } from '../platform/failure.ts'
import { figure } from '../platform/figure.ts'
import type { Entry } from './entries.ts'
import { idsOf } from './files.ts'
import { lineageOf, recordAt } from './lineage.ts'
import { readLineBatches } from './lines.ts'
import { Narrator, type Placed } from './narrator.ts'
import { piecesOf } from './pieces.ts'
import { enter, newLedger, parseRecord, refOf } from './records.ts'

/** A fork's history comes first, as turn 0, from its ancestors' files in `codexHome`. */
export async function* readEntries(path: string, codexHome: string): AsyncGenerator<Entry> {
  const { stretches, missing } = await lineageOf(path, codexHome)
  const note = (text: string): Entry => ({ type: 'note', turn: 0, text })
  if (missing !== null)
    yield note(`It goes on from session ${missing}, whose file is gone, so that part is missing.`)

  const own = idsOf(path)
  const meta = await recordAt(path, 0)
  const [base] = meta?.type === 'session_meta' ? piecesOf(meta) : []
  const narrator = new Narrator(base && { ...base, ref: refOf(own.rollout, 0, 0) })
  // A message is told once the record after it is known, which may say that a person typed it.
  let held: Placed | undefined
  let damagedLines = 0
  for (const stretch of stretches) {
    const { thread, rollout } = idsOf(stretch.path)
    const ledger = newLedger()
    try {
      for await (const lines of readLineBatches(stretch.path, stretch)) {
        for (const { offset, bytes } of lines) {
          const record = parseRecord(bytes)
          if (record === null) {
            damagedLines++
            continue
          }
          narrator.foresee(record)
          if (held) yield* narrator.tell(held)
          const use = enter(ledger, record)
          held = { record, rollout, offset, use, isOwn: thread === own.thread && !ledger.isCopy }
        }
      }
    } catch (error) {
      if (errorCode(error) === undefined) throw error
      yield note(`${stretch.path} could not be read to its end: ${errorMessage(error)}.`)
    }
  }
  if (held) yield* narrator.tell(held)
  if (damagedLines > 0) yield note(`Damaged lines that were skipped: ${figure(damagedLines)}.`)
}

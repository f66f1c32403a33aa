import { Failure } from '../../platform/failure.ts'
import { idsOf } from '../files.ts'
import { lineageOf, recordAt, type Stretch } from '../lineage.ts'
import { piecesOf, type Piece } from '../transcript/pieces.ts'
import { parseRef } from '../records.ts'

const MAX_TEXT_LENGTH = 1_000_000

export interface ItemText {
  readonly text: string
  readonly isCut: boolean
}

/** Reads one line. A compressed file has to be unpacked as far as that line, but not parsed. */
export async function readPiece(
  path: string,
  codexHome: string,
  ref: string,
  maxBytes = Infinity,
): Promise<Piece> {
  const place = parseRef(ref)
  const isOwn = place?.rollout === idsOf(path).rollout
  const stretches: readonly Stretch[] = isOwn
    ? [{ path }]
    : (await lineageOf(path, codexHome)).stretches
  const stretch = stretches.find((each) => idsOf(each.path).rollout === place?.rollout)
  const isInside = place && stretch && place.offset < (stretch.until ?? Infinity)
  const record = isInside && (await recordAt(stretch.path, place.offset, maxBytes))
  const piece = record ? piecesOf(record)[place.part] : undefined
  if (piece === undefined)
    throw new Failure('no-such-item', `This session has no item ${ref}. Pick one from its turns.`)
  return piece
}

export async function readItemText(
  path: string,
  codexHome: string,
  ref: string,
  maxBytes?: number,
): Promise<ItemText> {
  const { text } = await readPiece(path, codexHome, ref, maxBytes)
  const isCut = text.length > MAX_TEXT_LENGTH
  return {
    text: isCut ? text.slice(0, MAX_TEXT_LENGTH).replace(/[\ud800-\udbff]$/, '') : text,
    isCut,
  }
}

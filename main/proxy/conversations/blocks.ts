/** Finds the skills catalogs in a request. */
import {
  childrenOf,
  cutsFor,
  fieldOf,
  keyOf,
  OPEN_ARRAY,
  OPEN_OBJECT,
  parentOf,
  parseAt,
  rootOf,
  stringAround,
  type Range,
  type Splice,
} from './json-bytes.ts'
import { Needle } from './needle.ts'

const OPENING = Buffer.from('<skills_instructions>')
const OPENING_TAG = new Needle(OPENING)
const CLOSING = Buffer.from('</skills_instructions>')
const METADATA = 'internal_chat_message_metadata_passthrough'
const LABELS = 'content_item_kinds'
const CATALOG_LABEL = 'host_skills.instructions'
/** The same tag wraps notices, such as "## Host skills update". */
const NOTICE = /^(?:\\[nr]|[\s#])*(?:[\w-]+ )*skills update\b/i
const NOTICE_HEADING_BYTES = 80
/** The whole message is read for each. Codex writes one. */
const MAX_TAGGED_PARTS = 16

export interface Block {
  /** From tag to tag, as JSON spells it. */
  readonly range: Range
  /** Set when the block is a whole part of a message, and so can be taken out cleanly. */
  readonly place: Place | null
}

interface Place {
  /** Where the message starts. */
  readonly item: number
  readonly index: number
}

export function findCatalogs(json: Buffer): Block[] {
  const blocks: Block[] = []
  const taggedParts = new Map<number, number>()
  for (let at = OPENING_TAG.indexIn(json, 0); at !== -1;) {
    const [start, end] = stringAround(json, at)
    const ranges = blocksIn(json, at, end)
    const place = ranges.length > 0 && placeOf(json, start, taggedParts)
    if (place !== false) {
      for (const range of ranges) {
        const isWhole = range[0] === start + 1 && range[1] === end - 1
        blocks.push({ range, place: isWhole ? place : null })
      }
    }
    at = OPENING_TAG.indexIn(json, end)
  }
  return blocks
}

function blocksIn(json: Buffer, first: number, stringEnd: number): Range[] {
  const text = json.subarray(0, stringEnd)
  const ranges: Range[] = []
  for (let start = first; start !== -1;) {
    const close = text.indexOf(CLOSING, start)
    if (close === -1) break
    const inner = start + OPENING.length
    const heading = text.toString('latin1', inner, Math.min(close, inner + NOTICE_HEADING_BYTES))
    if (!NOTICE.test(heading)) ranges.push([start, close + CLOSING.length])
    start = text.indexOf(OPENING, close)
  }
  return ranges
}

/** False unless the string is Codex speaking: not the user, a tool or the user's own instructions. */
function placeOf(
  json: Buffer,
  stringStart: number,
  taggedParts: Map<number, number>,
): Place | null | false {
  const key = keyOf(json, stringStart)
  if (key !== 'text' && key !== 'content' && key !== 'instructions') return false
  const holder = parentOf(json, stringStart)
  if (key === 'instructions') return holder === rootOf(json)[0] && null
  if (key === 'content') return isCodexMessage(json, holder) && null

  const content = parentOf(json, holder)
  const tagged = (taggedParts.get(content) ?? 0) + 1
  if (tagged > MAX_TAGGED_PARTS) throw new RangeError('Too many catalogs in one message')
  taggedParts.set(content, tagged)
  if (json[content] !== OPEN_ARRAY || keyOf(json, content) !== 'content') return false
  const item = parentOf(json, content)
  if (!isCodexMessage(json, item)) return false
  const index = [...childrenOf(json, content)].indexOf(holder)
  const metadata = parseAt(json, fieldOf(json, item, METADATA)) as
    Record<string, unknown[]> | undefined
  const label = metadata?.[LABELS]?.[index]
  return (typeof label !== 'string' || label === CATALOG_LABEL) && { item, index }
}

function isCodexMessage(json: Buffer, item: number): boolean {
  const role = parseAt(json, fieldOf(json, item, 'role'))
  return role === 'developer' || role === 'system'
}

/** Takes whole parts out, with their labels, and a message too when nothing else is in it. */
export function removalsOf(json: Buffer, blocks: readonly Block[]): Splice[] {
  const places = blocks.flatMap(({ place }) => place ?? [])
  const emptied: number[] = []
  const cuts: Range[] = []
  for (const [item, own] of Map.groupBy(places, (place) => place.item)) {
    const parts = [...childrenOf(json, fieldOf(json, item, 'content') ?? item)]
    if (own.length === parts.length) {
      emptied.push(item)
      continue
    }
    const metadata = fieldOf(json, item, METADATA)
    const parallel =
      metadata !== undefined && json[metadata] === OPEN_OBJECT
        ? [...childrenOf(json, metadata)]
        : []
    const lists = parallel
      .filter((at) => json[at] === OPEN_ARRAY && keyOf(json, at)?.startsWith('content_item_'))
      .map((at) => [...childrenOf(json, at)])
    for (const starts of [parts, ...lists]) {
      cuts.push(
        ...cutsFor(
          json,
          starts.filter((_start, index) => own.some((place) => place.index === index)),
        ),
      )
    }
  }
  return [...cuts, ...cutsFor(json, emptied)].map((range) => ({ range }))
}

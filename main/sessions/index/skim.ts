/** Tells what kind of record a line holds without parsing it. Most lines need no more. */

const HEAD_BYTES = 300
const HEAD =
  /^\{"timestamp":"([\d:.TZ-]+)",(?:"ordinal":\d+,)?"type":"(\w+)","payload":\{(?:"type":"(\w+)"(?:,"thread_id":"[^"]*","turn_id":"[^"]*","item":\{"type":"(\w+)"|(?:,"id":"[^"]*")?,"role":"(assistant|developer)")?)?/
const RECORD_START = Buffer.from('{"timestamp":"')
const CLOSING_BRACE = 0x7d

export interface Head {
  readonly timestamp: string
  /** The most exact type that the record has, or the role of a message that is not the user's. */
  readonly kind: string
}

/** Null unless the line starts as Codex lays a record out. */
export function skim(bytes: Buffer): Head | null {
  const head = HEAD.exec(bytes.toString('latin1', 0, HEAD_BYTES))
  return head && { timestamp: head[1]!, kind: head[5] ?? head[4] ?? head[3] ?? head[2]! }
}

export function looksWhole(bytes: Buffer): boolean {
  return (
    bytes[bytes.length - 1] === CLOSING_BRACE &&
    bytes[bytes.length - 2] === CLOSING_BRACE &&
    // A crash leaves zeros, or half a line with the next record joined to it.
    !bytes.includes(0) &&
    !bytes.includes(RECORD_START, 1)
  )
}

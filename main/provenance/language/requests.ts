/** What a user's message asks for, and what part a sentence plays in it. */
import {
  ADDRESSES,
  AGENT_FILES,
  ASSENT,
  BACKWARDS,
  CIRCUMSTANCES,
  DICTATES,
  FORBIDS,
  IMPERATIVE,
  PERSONAL,
  POINTS,
  PROSE,
  RECALLS,
  REFUSES,
  REMARKS,
  REQUIRES,
  SPECIFIES,
  WRITES,
} from './cues.ts'
import type { Span } from './language.ts'

/** Only a message's ends are searched: its middle, if it is long, is something pasted. */
const END_CHARACTERS = 2000
const SENTENCE_END = /[.!?](?:\s+)|[。！？]|\n\s*\n/

export interface Request {
  /** It accepts what came just before. */
  readonly assents: boolean
  /** It asks for what came just before to be written, as "add that" does. */
  readonly points: boolean
  /** It asks for earlier conversation to be written down. */
  readonly recalls: boolean
  /** One of its sentences is a whole order, so that the others need not be part of the job. */
  readonly orders: boolean
  readonly wantsProse: boolean
  readonly namesInstructions: boolean
  /** It asks for instructions to go into a document. */
  readonly copiesInstructions: boolean
}

export function requestOf(message: string): Request {
  const text =
    message.length > 2 * END_CHARACTERS
      ? `${message.slice(0, END_CHARACTERS)}\n${message.slice(-END_CHARACTERS)}`
      : message
  const wanted = text.split(SENTENCE_END).filter((sentence) => !FORBIDS.test(sentence))
  const has = (...patterns: RegExp[]) =>
    wanted.some((sentence) => patterns.every((pattern) => pattern.test(sentence)))
  return {
    assents: !FORBIDS.test(text) && !REFUSES.test(text) && (ASSENT.test(text) || has(POINTS)),
    points: has(POINTS, WRITES),
    recalls: has(WRITES, RECALLS) || has(WRITES, PROSE, BACKWARDS),
    orders: wanted.some((sentence) => IMPERATIVE.test(sentence) && !POINTS.test(sentence)),
    wantsProse: has(PROSE),
    namesInstructions: has(AGENT_FILES),
    copiesInstructions: has(AGENT_FILES, WRITES, PROSE),
  }
}

/**
 * `dictated`: given as the words to write. `withheld`: given as words not to write. `aside`: personal, or addressed to the other party.
 * `remark`: a guess, background or office talk. `order`: part of a sentence or a specification that
 * says what to build. `statement`: any other.
 */
export type Role = 'dictated' | 'withheld' | 'aside' | 'remark' | 'order' | 'statement'

export function roleOf(message: string, { from, to }: Span, isUser: boolean): Role {
  const before = message.slice(Math.max(0, from - END_CHARACTERS), from)
  const lead = before.split(SENTENCE_END).at(-1)!
  const copied = message.slice(from, Math.min(to, from + END_CHARACTERS))
  const [rest = '', next = ''] = message.slice(to, to + 300).split(SENTENCE_END)
  const isPointedAt = POINTS.test(next) && PROSE.test(next)
  if (FORBIDS.test(lead + copied + rest + (isPointedAt ? ` ${next}` : ''))) return 'withheld'
  if (isPointedAt || isDictation(before, lead)) return 'dictated'
  if (ADDRESSES.test(copied) || PERSONAL.test(copied)) return 'aside'
  if (IMPERATIVE.test(lead + copied)) return 'order'
  if (CIRCUMSTANCES.test(lead + copied) || REMARKS.test(lead)) return 'remark'
  const isSpecified = openingsIn(before).some((opening) => SPECIFIES.test(opening))
  if (isSpecified || REQUIRES.test(lead + copied)) return 'order'
  // Codex announces all of its work with "I will".
  return isUser && PERSONAL.test(lead) ? 'aside' : 'statement'
}

function isDictation(before: string, lead: string): boolean {
  const asks = (text: string) => WRITES.test(text) || DICTATES.test(text) || PROSE.test(text)
  const isQuoted =
    before.split(/["“”「」«»]|```/).length % 2 === 0 || /(?:^|\s)['`>]\s?$/.test(lead)
  if (REMARKS.test(lead) && !/^\W*(?:add|put|write)/i.test(lead)) return false
  const isOrder = WRITES.test(lead) || IMPERATIVE.test(lead) || REQUIRES.test(lead)
  if (isQuoted || (isOrder && (DICTATES.test(lead) || PROSE.test(lead)))) return true
  return openingsIn(before).some((opening) =>
    /[:：]$/.test(opening) ? asks(opening) : WRITES.test(opening) && PROSE.test(opening),
  )
}

/** A colon, or a line with no full stop, introduces all that follows it. */
function openingsIn(before: string): string[] {
  return before
    .split(/(?<=[:：](?!\S)|：|\n)/)
    .map((part) => part.split(/[.!?]\s|[。！？]/).at(-1)!)
    .filter((opening) => /[:：\n]$/.test(opening))
}

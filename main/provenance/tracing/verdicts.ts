/** Decides, for text that has sources, which one counts and whether that makes it fine. */
import { placeOf, type Block } from './blocks.ts'
import { runsOf, type Copies, type Copy } from './copies.ts'
import { CIRCUMSTANCES } from '../language/cues.ts'
import type { Span } from '../language/language.ts'
import { isAgentFile, isForContributors, isProse } from '../paths.ts'
import type { Request } from '../language/requests.ts'
import type { Passage, ProvenanceRule } from '../types.ts'

export interface Circumstances {
  /** By turn. Null without a session. */
  readonly requests: ReadonlyMap<number, Request> | null
  readonly lastTurn: number
  /** Whether this change is also what put the copy into an instruction file. */
  isNewInstruction(copy: Copy): boolean
  /** Whether words speak of what the change's code does. */
  isAboutTheCode(text: string): boolean
}

export interface Judged {
  readonly block: Block
  readonly span: Span
  readonly passage: Passage
  /** The model's own draft, which vouches for nothing that it says. */
  readonly isDraft?: boolean
  /** Null when it is fine. */
  readonly rule: ProvenanceRule | null
}

interface Verdict {
  /** Where sources overlap, the lowest wins. */
  readonly rank: number
  readonly rule: ProvenanceRule | null
  readonly reason: string
}

const fine = (rank: number, reason: string): Verdict => ({ rank, rule: null, reason })
const STOOD = fine(0, 'This text already stood in the project.')
const ASKED = fine(1, 'You asked for this text.')
const ACCEPTED = fine(1, 'You asked for this text, by accepting or pointing to it.')
const FOR_AGENTS = fine(2, 'Instructions, in a file that is meant for agents.')
const RULES_ASKED = fine(2, 'You asked for these instructions to be written.')
const NOTICE = fine(2, 'The instructions give this text for use in files.')
const SHARED = fine(2, 'The same change adds this to the instructions, so neither came first.')
const SHOWN = fine(4, 'A tool showed this text before it was written.')
const DESCRIBED = fine(5, 'You asked for this work, and the text describes it in your words.')
const SPECIFIED = fine(5, 'You asked for this earlier in the session, and this change does it.')
const PROGRAM_TEXT = fine(5, 'You gave this text, and the program shows it or matches it.')
const DRAFTED = fine(5, 'You asked for this work, and Codex drafted the text in the same turn.')

const COMMANDS_AN_AGENT = /\byou are (?:an?|the) |\b(?:the user|the agent|codex|assistant)\b/i
const LICENCE = /\bCopyright (?:\(c\)|©|[\dA-Z])|SPDX-|Licensed under|All rights reserved/
const COMMANDS = /\b(?:never|always|do not|don't|must|prefer|avoid)\b/i

export function judge(block: Block, copies: Copies, circumstances: Circumstances): Judged[] {
  const { index } = copies
  const all = copies.of(block)
  const writtenIn = new Map<number, number | null>()
  for (const { kind, first, last, source } of all)
    if (kind === 'written') for (let at = first; at <= last; at++) writtenIn.set(at, source.turn)

  const ranked = all
    .flatMap((copy) => {
      const { from, to } = index.spanOf(copy.first, copy.last)
      const firstWritten = writtenIn.get((copy.first + copy.last) >> 1) ?? null
      const text = block.language.slice(from, to)
      const isInCode = block.commentary.slice(from, to).trim() === ''
      const verdict = verdictOf(copy, { block, text, isInCode, firstWritten }, circumstances)
      return verdict && !(verdict.rule && copy.isSlight) ? [{ copy, ...verdict }] : []
    })
    .sort((a, b) => a.rank - b.rank || b.copy.last - b.copy.first - (a.copy.last - a.copy.first))

  const taken = new Set<number>()
  const judged: Judged[] = []
  for (const { copy, rule, reason } of ranked) {
    for (const [first, last] of runsOf(copy.first, copy.last, (at) => !taken.has(at))) {
      if (!index.isSubstantial(first, last)) continue
      for (let at = first; at <= last; at++) taken.add(at)
      const span = index.spanOf(first, last)
      const { source } = copy
      const turn = block.turn ?? writtenIn.get((first + last) >> 1) ?? null
      const passage = { ...placeOf(block, span), turn, source, class: source.class, reason }
      judged.push({ block, span, rule, passage, isDraft: reason === DRAFTED.reason })
    }
  }
  return judged
}

interface Writing {
  readonly block: Block
  readonly text: string
  /** In a string or a statement, and not in prose or a comment. */
  readonly isInCode: boolean
  /** The turn in which the session first put these words anywhere. */
  readonly firstWritten: number | null
}

function verdictOf(copy: Copy, writing: Writing, circumstances: Circumstances): Verdict | null {
  const turn = writing.block.turn ?? writing.firstWritten ?? circumstances.lastTurn
  if (copy.kind === 'written' || (copy.source.turn ?? 0) > turn) return null
  if (copy.kind === 'file') return STOOD
  if (copy.kind === 'output') return SHOWN
  if (copy.kind === 'instructions') return ofInstructions(copy, writing, turn, circumstances)
  const verdict = ofConversation(copy, writing, turn, circumstances)
  const { firstWritten } = writing
  if (!verdict?.rule || firstWritten === null || firstWritten >= turn) return verdict
  // What was rightly written in an earlier turn is the project's now, unless it became a rule.
  if (circumstances.requests?.get(firstWritten)?.namesInstructions) return verdict
  const earlier = ofConversation(copy, writing, firstWritten, circumstances)
  return earlier?.rule === null ? earlier : verdict
}

function ofInstructions(
  copy: Copy,
  { block, text, isInCode }: Writing,
  turn: number,
  circumstances: Circumstances,
): Verdict {
  const { path } = block.file
  const { requests } = circumstances
  const asked = [...askingTurns(turn, circumstances)].map((at) => requests?.get(at))
  const named = asked.filter((request) => request?.namesInstructions)
  if (isAgentFile(path)) {
    if (!requests) return FOR_AGENTS
    if (named.length > 0) return RULES_ASKED
  } else if (isProse(path) && named.some((request) => request?.copiesInstructions)) {
    return RULES_ASKED
  } else if (!isProse(path) && (LICENCE.test(block.text) || (isInCode && isQuoted(copy)))) {
    return NOTICE
  } else if (circumstances.isNewInstruction(copy)) {
    const isForPeople = isForContributors(path) || !COMMANDS.test(text)
    if (isForPeople && !COMMANDS_AN_AGENT.test(text)) return SHARED
  }
  const reason = `Copied from ${copy.source.name}, which steers the agent and is not project content.`
  return { rank: 3, rule: 'instructions', reason }
}

function isQuoted({ source: { excerpt } }: Copy): boolean {
  return /["“`][^\p{L}]{0,4}$/u.test(excerpt.text.slice(0, excerpt.marks[0]!.from))
}

function ofConversation(
  { kind, role, source }: Copy,
  { block, text, isInCode }: Writing,
  turn: number,
  circumstances: Circumstances,
): Verdict | null {
  const saidIn = source.turn ?? 0
  const request = circumstances.requests?.get(turn)
  const asking = askingTurns(turn, circumstances)
  const isCurrent = asking.has(saidIn)
  const flagged = (reason: string): Verdict => ({ rank: 6, rule: 'conversation', reason })
  const isTalk = role === 'aside' || role === 'remark' || role === 'withheld'

  const isAccepted = isCurrent && (role === 'remark' ? request?.points : !isTalk)
  if (saidIn < turn && kind !== 'reasoning' && (isAccepted || request?.recalls)) return ACCEPTED
  if (kind !== 'user') {
    // A model composes what it is about to write, which does not make that conversation.
    if (!isTalk && kind === 'reasoning') return null
    if (!isTalk && saidIn === turn) return DRAFTED
    return flagged(
      "Copied from Codex's side of the conversation; nobody asked for it to be written.",
    )
  }
  if (request?.namesInstructions && isAgentFile(block.file.path)) return RULES_ASKED
  if (isCurrent && role === 'dictated') return ASKED
  // A message with no order in it is the job, as a bug report is.
  if (isCurrent && (role === 'order' || (role === 'statement' && !request?.orders)))
    return DESCRIBED
  // A label says "I agree" or "please wait" without being chat.
  if (saidIn === turn && isInCode && role === 'aside') return PROGRAM_TEXT
  if (!isTalk && (isCurrent || !CIRCUMSTANCES.test(text))) {
    if (isInCode) return PROGRAM_TEXT
    const wantsProse = [...asking].some((at) => circumstances.requests?.get(at)?.wantsProse)
    if (isCurrent && (wantsProse || circumstances.isAboutTheCode(text))) return DESCRIBED
    // A requirement stands until it is met, however many turns that takes.
    if (role !== 'statement' || circumstances.isAboutTheCode(text)) return SPECIFIED
  }
  return flagged(
    isCurrent
      ? 'Copied from your message, which did not ask for these words to be written.'
      : 'Copied from an earlier message of yours; this turn did not ask for it.',
  )
}

/** The turn, and those before it whose request it carries on, as "yes" or "continue" does. */
function askingTurns(turn: number, { requests }: Circumstances): Set<number> {
  const turns = new Set([turn])
  for (let at = turn; at > 0; at--) {
    const request = requests?.get(at)
    if (request && !request.assents) break
    turns.add(at - 1)
  }
  return turns
}

/** A text, and what surrounds a place in it. Every look around is bounded. */
import type { Warning } from '../types.ts'

export type Span = Pick<Warning, 'from' | 'to'>

export interface Phrase extends Span {
  readonly words: string
}

const REACH = 120
const PROSE = 0
const INLINE = 1
const FENCED = 2
const FENCE = /^[ \t>]{0,12}(`{3,}|~{3,})(.*)/gm
const INLINE_CODE = /``[^\n]{1,300}?``|`[^`\n]{1,300}`/g
const SENTENCE_END = /[.!?。]\s|\n/

export class Passage {
  readonly text: string
  readonly #marks: Uint8Array

  constructor(text: string) {
    this.text = text
    this.#marks = new Uint8Array(text.length)
    for (const { 0: code, index } of text.matchAll(INLINE_CODE)) {
      this.#marks.fill(INLINE, index, index + code.length)
    }
    for (const { from, to } of fencedBlocks(text)) this.#marks.fill(FENCED, from, to)
  }

  /** Each match of a global pattern outside fenced code, which shows things without saying them. */
  *find(pattern: RegExp): Generator<Phrase> {
    for (const { 0: words, index } of this.text.matchAll(pattern)) {
      if (this.#marks[index] !== FENCED) yield { from: index, to: index + words.length, words }
    }
  }

  isCode({ from }: Span): boolean {
    return this.#marks[from] !== PROSE
  }

  /** Mentioned rather than said: in code, or after a quotation mark that is still open. */
  isQuoted(span: Span): boolean {
    if (this.isCode(span)) return true
    const lead = this.lineBefore(span)
    return lead.split('"').length % 2 === 0 || /[“‘「][^”’」]{0,60}$|(?<!\w)'[^']{0,60}$/.test(lead)
  }

  lineBefore({ from }: Span): string {
    const lead = this.text.slice(Math.max(0, from - REACH), from)
    return lead.slice(lead.lastIndexOf('\n') + 1)
  }

  lineAfter({ to }: Span): string {
    return this.text.slice(to, to + REACH).split('\n', 1)[0] ?? ''
  }

  sentenceBefore(span: Span): string {
    return this.lineBefore(span).split(SENTENCE_END).at(-1) ?? ''
  }

  sentenceAfter(span: Span): string {
    return this.lineAfter(span).split(SENTENCE_END, 1)[0] ?? ''
  }

  /** Stated outright: not quoted, supposed, denied or left to be checked. */
  isAsserted(span: Span): boolean {
    return !this.isQuoted(span) && !HEDGE.test(this.sentenceBefore(span))
  }
}

const HEDGE =
  /\b(?:if|when|whenever|whether|unless|while|where|until|once|ensure|sure|check|verify|confirm|never|not|avoid|even)\b|n['’]t\b/i

function* fencedBlocks(text: string): Generator<Span> {
  let open: { from: number; fence: string } | null = null
  for (const { 0: line, 1: fence = '', 2: rest = '', index } of text.matchAll(FENCE)) {
    if (!open) {
      if (!rest.includes('`')) open = { from: index, fence }
    } else if (fence.startsWith(open.fence) && !rest.trim()) {
      yield { from: open.from, to: index + line.length }
      open = null
    }
  }
  if (open) yield { from: open.from, to: text.length }
}

/** One global pattern for any of `choices`. Their own flags are dropped. */
export function anyOf(choices: readonly (RegExp | string)[], flags = 'gi'): RegExp {
  const sources = choices.map((choice) => (typeof choice === 'string' ? choice : choice.source))
  return new RegExp(sources.join('|'), flags)
}

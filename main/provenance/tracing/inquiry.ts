/** One change's added text, and what has been learned about it from the sources so far. */
import { placeOf, type Block } from './blocks.ts'
import { Copies, type Origin } from './copies.ts'
import type { Span } from '../language/language.ts'
import { Measurements } from '../checks/measurements.ts'
import { isAgentFile } from '../paths.ts'
import { phrasesIn, type Phrase } from '../checks/phrases.ts'
import { requestOf, type Request } from '../language/requests.ts'
import type { ChangedFile } from './trace-types.ts'
import type { Source } from '../types.ts'
import { judge, type Circumstances, type Judged } from './verdicts.ts'
import { claimsIn, VersionEvidence, type Claim } from '../checks/versions.ts'
import { eachWord } from '../language/words.ts'

/** The share of a sentence's longer words that the code must have for it to be about the code. */
const ON_TOPIC_SHARE = 0.25
const MAX_INSTRUCTIONS = 64
/** A shorter file may be wholly in the instructions by being quoted there. */
const MIN_INSTRUCTION_FILE = 200

const wordsOf = (block: Block, { from, to }: Span) => block.text.slice(from, to).toLowerCase()
const splitNames = (text: string) => text.replace(/(?<=[a-z])(?=[A-Z])/g, ' ')
const meets = (a: Span, b: Span) => a.from < b.to && b.from < a.to

export class Inquiry {
  readonly versions: VersionEvidence
  readonly #files: readonly ChangedFile[]
  readonly #blocks: readonly Block[]
  readonly #copies: Copies
  readonly #claims: ReadonlyMap<Block, Claim[]>
  readonly #measurements: Measurements
  readonly #phrases: ReadonlyMap<Block, Phrase[]>
  /** By a phrase's words, the turns in which the user quoted it. */
  readonly #quotedIn = new Map<string, Set<number>>()
  readonly #requests: Map<number, Request> | null
  readonly #instructions = new Set<string>()
  #codeWords: Set<number> | undefined
  #lastTurn = 0

  constructor(files: readonly ChangedFile[], blocks: readonly Block[], hasSession: boolean) {
    this.#files = files
    this.#blocks = blocks
    this.#requests = hasSession ? new Map() : null
    this.#copies = new Copies(blocks)
    this.#claims = new Map(blocks.map((block) => [block, claimsIn(block)]))
    this.#phrases = new Map(blocks.map((block) => [block, phrasesIn(block)]))
    // Only a session can show that nothing was run.
    this.#measurements = new Measurements(hasSession ? blocks : [])
    this.versions = new VersionEvidence([...this.#claims.values()].flat())
    for (const [block, phrases] of this.#phrases)
      for (const phrase of phrases) this.#quotedIn.set(wordsOf(block, phrase), new Set())
  }

  /** Whether the text shares language with the change. */
  see(text: string, origin: Origin, subject: string): boolean {
    const { kind, stoodBefore, ...source } = origin
    this.#lastTurn = Math.max(this.#lastTurn, origin.turn ?? 0)
    if (kind === 'instructions' && this.#instructions.size < MAX_INSTRUCTIONS)
      this.#instructions.add(text.trim())
    if (kind === 'user') this.#hear(text, origin.turn ?? 0)
    if (kind !== 'written' && kind !== 'assistant' && kind !== 'reasoning')
      this.versions.see(text, subject, source, source.class === 'L0' && !stoodBefore)
    this.#measurements.see(text, subject, origin)
    return this.#copies.see(text, origin)
  }

  /** Whether a file is where instructions came from, which Codex lets have any name. */
  isInstructions(file: string): boolean {
    const text = file.trim()
    if (text.length < MIN_INSTRUCTION_FILE) return this.#instructions.has(text)
    return [...this.#instructions].some((instructions) => instructions.includes(text))
  }

  /** `moved` are the lines, trimmed, that the change only took from elsewhere. */
  conclude(moved: ReadonlySet<string>): Judged[] {
    const circumstances = this.#circumstances()
    return this.#blocks.flatMap((block) => {
      const copied = judge(block, this.#copies, circumstances)
      const judged = [...copied]
      const lines = new Set<number>()
      for (const found of [...this.#ofPhrases(block), ...this.#ofClaims(block)]) {
        const { line, added } = found.passage
        if (lines.has(line) || moved.has(added.text.trim())) continue
        if (copied.some((other) => !other.isDraft && meets(other.span, found.span))) continue
        if (found.rule) lines.add(line)
        judged.push(found)
      }
      return judged.sort((a, b) => a.span.from - b.span.from)
    })
  }

  #hear(message: string, turn: number): void {
    const earlier = this.#requests?.get(turn)
    const request = { ...requestOf(message) }
    for (const key of Object.keys(request) as (keyof Request)[])
      request[key] ||= earlier?.[key] ?? false
    this.#requests?.set(turn, request)
    const lower = message.toLowerCase()
    for (const [words, turns] of this.#quotedIn) if (lower.includes(words)) turns.add(turn)
  }

  #ofPhrases(block: Block): Judged[] {
    return this.#phrases.get(block)!.flatMap(({ rule, reason, ...span }) => {
      if (this.#quotedIn.get(wordsOf(block, span))!.has(block.turn ?? this.#lastTurn)) return []
      const kind = rule === 'residue' ? 'L1' : 'L3'
      const passage = { ...placeOf(block, span), source: null, class: kind, reason } as const
      return [{ block, span, rule, passage }]
    })
  }

  #ofClaims(block: Block): Judged[] {
    const searched = `the project${this.#requests ? ' or the session' : ''}`
    const judged = (span: Span, what: string, source: Source | null): Judged => {
      const reason = source ? `${what} has a source.` : `${what}: no source found in ${searched}.`
      const passage = { ...placeOf(block, span), source, class: source?.class ?? 'L3', reason }
      return { block, span, passage, rule: source ? null : 'unsupported-claim' }
    }
    return [
      ...this.#claims
        .get(block)!
        .map((claim) =>
          judged(claim, `Version ${claim.version}`, this.versions.sourceOf(claim) ?? null),
        ),
      ...this.#measurements.of(block).map((result) => judged(result, 'This result', result.source)),
    ]
  }

  #circumstances(): Circumstances {
    let added: string | undefined
    return {
      requests: this.#requests,
      lastTurn: this.#lastTurn,
      isNewInstruction: ({ source: { excerpt } }) => {
        added ??= this.#files
          .filter(({ path }) => isAgentFile(path))
          .flatMap((file) => file.added.map(({ text }) => text))
          .join('\n')
        const lines = excerpt.text.split('\n').map((line) => line.trim())
        return !this.#requests && lines.some((line) => line.length > 10 && added!.includes(line))
      },
      isAboutTheCode: (text) => {
        const known = (this.#codeWords ??= this.#wordsOfCode())
        const shared: boolean[] = []
        eachWord(
          splitNames(text),
          (hash, from, to) => to - from > 3 && shared.push(known.has(hash)),
        )
        return shared.filter(Boolean).length >= Math.max(2, shared.length * ON_TOPIC_SHARE)
      },
    }
  }

  #wordsOfCode(): Set<number> {
    const words = new Set<number>()
    const language = new Set(this.#blocks.flatMap(({ text }) => text.split('\n')))
    for (const { path, added } of this.#files) {
      const code = added.map(({ text }) => text).filter((text) => !language.has(text))
      eachWord(splitNames([path, ...code].join('\n')), (hash) => words.add(hash))
    }
    return words
  }
}

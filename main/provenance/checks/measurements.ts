/** Results that prose and comments report, and the search for the run that gave them. */
import { excerptOf, type Block } from '../tracing/blocks.ts'
import type { Origin } from '../tracing/copies.ts'
import { unquoted, type Span } from '../language/language.ts'
import type { Source } from '../types.ts'

interface Result extends Span {
  /** Its number with the unit, or all of its words if it has no number. */
  readonly figure: string
  /** What a command that could have measured it looks like. */
  readonly run: RegExp
  source: Source | null
}

const AMOUNT = String.raw`\d{1,4}(?:\.\d{1,2})? ?(?:[x×%]|times)`
const FIGURE = new RegExp(AMOUNT)
const KINDS = [
  {
    claim: new RegExp(
      String.raw`\b(?<=(?:is|are|now|about|roughly|to|over|it) ~?)${AMOUNT} faster|\b${AMOUNT} (?:faster than|speed-?up|less (?:memory|cpu|time))|\b(?:handles|sustains|processes|serves) (?:up to |over )?\d[\d,]{0,12}[km]?\+? \w+ (?:per|a) second|\b(?:reduc|cut|improv)\w* (?:\w+ ){0,2}(?:latency|time|memory|usage|throughput|performance|size) by (?:about |roughly |~)?${AMOUNT}`,
      'gi',
    ),
    run: /bench|hyperfine|\btime(?:it)?\b|perf|prof|\b(?:wrk|ab|k6|du)\b|lighthouse|measure/i,
  },
  {
    claim: new RegExp(
      String.raw`\ball \d{1,6} (?:\w+ )?tests (?:now |still )?pass\w*|\bcoverage (?:is|of) (?:now |at )?${AMOUNT}|\b${AMOUNT} (?:test|code|line) coverage`,
      'gi',
    ),
    run: /test|spec|cov|jest|check|\btox\b/i,
  },
]
/** A target is no result. */
const AIM = /\b(?:should|must|aim|target|goal|least|if|when|unless|requires?|keep)\b[^.\n]*$/i
const REACH = 80

export class Measurements {
  readonly #results: ReadonlyMap<Block, Result[]>
  readonly #open: Set<Result>

  constructor(blocks: readonly Block[]) {
    this.#results = new Map(blocks.map((block) => [block, resultsIn(block)]))
    this.#open = new Set([...this.#results.values()].flat())
  }

  of(block: Block): readonly Result[] {
    return this.#results.get(block) ?? []
  }

  /** Any run of the right sort counts, since a ratio is worked out from other figures. */
  see(text: string, subject: string, { kind, stoodBefore, ...source }: Origin): void {
    for (const result of this.#open) {
      const isRun = kind === 'output' && result.run.test(subject)
      if (!isRun && kind !== 'user' && !stoodBefore) continue
      const words = isRun ? /\d.{0,80}/.exec(text)?.[0] : result.figure
      const from = words ? text.indexOf(words) : -1
      if (from === -1) continue
      result.source = { ...source, excerpt: excerptOf(text, { from, to: from + words!.length }) }
      this.#open.delete(result)
    }
  }
}

function resultsIn({ commentary }: Block): Result[] {
  const text = unquoted(commentary)
  return KINDS.flatMap(({ claim, run }) =>
    [...text.matchAll(claim)]
      .filter(({ index }) => !AIM.test(text.slice(Math.max(0, index - REACH), index)))
      .map(({ 0: words, index }) => ({
        from: index,
        to: index + words.length,
        figure: FIGURE.exec(words)?.[0] ?? words,
        run,
        source: null,
      })),
  )
}

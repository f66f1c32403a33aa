import { Footprint, type Walks } from '../codex/footprint.ts'
import type { CodexInUse } from '../codex/in-use.ts'
import { survey, type Subject, type Surroundings, type Survey } from '../codex/survey.ts'
import type { Cache, Shelf } from '../platform/storage/cache.ts'
import { sha256 } from '../platform/hash.ts'
import { SharedWork } from '../platform/shared-work.ts'
import type { TokenCounter } from '../platform/tokens/tokens.ts'
import type { Measurement } from './measurement.ts'
import type { Target } from './types.ts'

const CACHED_MEASUREMENTS = 300
const REMEMBERED_TARGETS = 100

export interface Measured {
  readonly survey: Survey
  readonly measurement: Measurement
  readonly key: string
}

interface Options {
  readonly fresh?: boolean
  /** One of many, which starts Codex only while no other kind is under way. */
  readonly isPatient?: boolean
  /** Made ahead of time, at the lowest priority. */
  readonly isGuess?: boolean
  readonly walks?: Walks
}

/** Measures prompts, and remembers each under a fingerprint of all that it depends on. */
export class Measurer {
  readonly #surroundings: Surroundings
  readonly #codexInUse: CodexInUse
  readonly #tokens: TokenCounter
  readonly #measurements: Shelf<Measurement>
  readonly #lastShown: Shelf<string>
  readonly #running = new SharedWork<Measurement>()
  readonly #awaited = new Set<Promise<unknown>>()
  readonly #uncleared = new Set<Promise<void>>()
  #swept: Promise<void> | undefined

  constructor(surroundings: Surroundings, cache: Cache, codex: CodexInUse, tokens: TokenCounter) {
    this.#surroundings = surroundings
    this.#codexInUse = codex
    this.#tokens = tokens
    this.#measurements = cache.shelf('measurement-1', CACHED_MEASUREMENTS)
    this.#lastShown = cache.shelf('last-shown', REMEMBERED_TARGETS)
  }

  async measure(
    subject: Subject,
    signal: AbortSignal,
    { fresh, isPatient, isGuess, walks }: Options = {},
  ): Promise<Measured> {
    const finding = this.#codexInUse.find()
    // A broken config is named first: it matters with or without Codex.
    finding.catch(() => undefined)
    const found = await survey(subject, this.#surroundings, new Footprint(walks))
    const codex = await finding
    const key = sha256([codex.path, codex.stamp, found.fingerprint].join('\0'))
    const run = async (shared: AbortSignal): Promise<Measurement> => {
      this.#tokens.warmUp()
      const [{ measure }, { sweepScratch }] = await Promise.all([
        import('./measure.ts'),
        import('../codex/scratch.ts'),
      ])
      this.#swept ??= sweepScratch(this.#surroundings.env)
      const keep = (run: Promise<void>): void => {
        this.#uncleared.add(run)
        void run.then(() => this.#uncleared.delete(run))
      }
      const tools = {
        ...this.#surroundings,
        codexInUse: this.#codexInUse,
        tokens: this.#tokens,
        keep,
        isGuess,
      }
      const measurement = await measure(codex, found, tools, shared)
      // If a file changed while Codex ran, this belongs to neither state.
      const after = await survey(subject, this.#surroundings).catch(() => null)
      const isWhole = measurement.dryRunFailure === null
      if (isWhole && after?.fingerprint === found.fingerprint)
        this.#measurements.put([[key, measurement]])
      return measurement
    }
    const cached = fresh ? undefined : this.#measurements.get(key)
    if (cached) return { survey: found, key, measurement: cached }
    while (isPatient && this.#awaited.size > 0) await Promise.allSettled(this.#awaited)
    // On a busy machine a guess may hardly move, so nobody is left waiting for one.
    const running = this.#running.join(isGuess ? `guess ${key}` : key, signal, run)
    if (!isPatient && !isGuess) this.#awaited.add(running)
    const measurement = await running.finally(() => this.#awaited.delete(running))
    return { survey: found, key, measurement }
  }

  /** What the target looked like last time, whatever has changed since. */
  last(target: Target): Measurement | undefined {
    const key = this.#lastShown.get(this.#keyOf(target))
    return key === undefined ? undefined : this.#measurements.get(key)
  }

  noteShown(target: Target, { key }: Measured): void {
    const targetKey = this.#keyOf(target)
    if (this.#lastShown.get(targetKey) !== key) this.#lastShown.put([[targetKey, key]])
  }

  async close(): Promise<void> {
    await Promise.all([this.#running.stop(), this.#swept])
    await Promise.all(this.#uncleared)
  }

  #keyOf({ project, model, profile }: Target): string {
    return JSON.stringify([this.#surroundings.homes.codex, project, model, profile])
  }
}

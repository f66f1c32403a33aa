import type { Progress } from '../platform/worker.ts'
import { candidatesOf, type Candidate } from './candidates.ts'
import { tryLever, type Bench, type Outcome } from './trial.ts'
import type { LeverList } from './types.ts'
import { unusedSkillsIn } from './use.ts'

const TRIALS_AT_ONCE = 2

/** Tries every lever against one prompt. Its list can be read at any time. */
export class Sweep {
  readonly bench: Bench
  readonly #candidates: readonly Candidate[]
  readonly #outcomes = new Map<Candidate, Outcome>()

  constructor(bench: Bench) {
    this.bench = bench
    const { baseline, withServers, evidence, earlier } = bench
    this.#candidates = candidatesOf(withServers ?? baseline, unusedSkillsIn(evidence), earlier)
  }

  async run(onProgress: Progress, signal: AbortSignal, ids?: readonly string[]): Promise<void> {
    const wanted = this.#candidates.filter(({ spec }) => ids?.includes(spec.id) ?? true)
    const waiting = wanted.values()
    const work = async (): Promise<void> => {
      for (const candidate of waiting) {
        this.#outcomes.set(candidate, await tryLever(candidate, this.bench, signal))
        signal.throwIfAborted()
        onProgress(this.#outcomes.size, wanted.length)
      }
    }
    await Promise.all(Array.from({ length: TRIALS_AT_ONCE }, work))
  }

  get list(): LeverList {
    const { baseline, withServers, evidence } = this.bench
    const { mcpServers, notes } = baseline.measurement
    const outcomes = this.#candidates.flatMap((candidate) => this.#outcomes.get(candidate) ?? [])
    const unstarted = `MCP servers were not started (${mcpServers.join(', ')}), so their tools are in no figure here.`
    return {
      levers: outcomes
        .filter((outcome) => 'id' in outcome)
        .sort((a, b) => b.savedBytes - a.savedBytes),
      isComplete: outcomes.length === this.#candidates.length,
      areSessionsRead: evidence.kind === 'read',
      leftOut: outcomes.filter((outcome) => 'why' in outcome),
      notes: [
        ...(evidence.kind === 'unread' ? [evidence.why] : []),
        ...(mcpServers.length > 0 && !withServers ? [unstarted] : []),
        ...notes,
      ],
    }
  }
}

import { randomUUID } from 'node:crypto'
import { errorCode, Failure } from '../platform/failure.ts'
import type { Homes } from '../platform/homes.ts'
import type {
  Change,
  FileChange,
  FileDiff,
  Plan,
  Read,
  Reverse,
  Step,
  Transaction,
  Verify,
} from './change.ts'
import { diffFile } from './diff.ts'
import { explainDiskError } from './disk.ts'
import { History, type HistoryDetail, type HistoryEntry } from './history.ts'
import { discardUnfinishedJournal, journalPath, type JournalOwner } from './journal.ts'
import { isLocked, withConfigLock } from './lock.ts'
import { inWritingOrder, planChange } from './plan.ts'
import {
  describeJournal,
  journalsPresent,
  recoverJournal,
  type PendingJournal,
  type Recovery,
} from './recovery.ts'
import { Snapshot } from './snapshot.ts'
import { inspectTargets } from './target.ts'
import { runTransaction } from './transaction.ts'
import { planUndo } from './undo.ts'

/** How often to plan again when a program that ignores the lock changes a file under us. */
const MAX_ATTEMPTS = 5

type Diff = (change: FileChange) => FileDiff | Promise<FileDiff>

interface Options {
  readonly homes: Homes
  readonly verify: Verify
  readonly reverse?: Reverse
  readonly diff?: Diff
}

type Draft = Pick<Transaction, 'summary' | 'undoes' | 'steps'>
type Planner = (read: Read) => Promise<Draft & Pick<Change, 'verify'>>

/** A verified plan or the reason against it. Either holds only while its inputs are unchanged. */
interface Attempt {
  readonly draft: Promise<Draft>
  readonly hasWork: boolean
  isCurrent(): Promise<boolean>
}

/** The one way that files get changed: plan, verify, lock, compare, journal, replace, record. */
export class Writer {
  readonly history: History
  readonly #codexHome: string
  readonly #verify: Verify
  readonly #reverse: Reverse | undefined
  readonly #diff: Diff
  #queue: Promise<unknown> = Promise.resolve()

  constructor({ homes, verify, reverse, diff = diffFile }: Options) {
    this.history = new History(homes)
    this.#codexHome = homes.codex
    this.#verify = verify
    this.#reverse = reverse
    this.#diff = diff
  }

  async entry(id: number): Promise<HistoryDetail> {
    // Reading the texts may find damage, and then the entry is gone too.
    const steps = this.history.steps(id)
    const entry = this.history.find(id)
    return { ...entry, diffs: await Promise.all(steps.map(async (step) => this.#diff(step))) }
  }

  preview(change: Change): Promise<Plan> {
    return explained(this.#preview(changePlanner(change)))
  }

  /** Null when nothing changes. */
  commit(change: Change): Promise<HistoryEntry | null> {
    return this.#inTurn(() => this.#write(changePlanner(change)))
  }

  previewUndo(id?: number): Promise<Plan> {
    return explained(this.#preview(undoPlanner(this.history, id, this.#reverse)))
  }

  /** Without an id, repeated calls walk back through the changes. Undoing an undo redoes. */
  async undo(id?: number): Promise<HistoryEntry> {
    return (await this.#inTurn(() => this.#write(undoPlanner(this.history, id, this.#reverse))))!
  }

  /** An interrupted write, and what `recover` would do about it. Writes nothing. */
  async pendingJournal(): Promise<PendingJournal | null> {
    const [owner] = journalsPresent(this.#codexHome)
    // The journal of a write in progress is not pending.
    if (owner === undefined || (await isLocked(this.#codexHome))) return null
    return describeJournal(this.#codexHome, owner, this.history)
  }

  /** Settles our journal and opencodex's. Empty when neither was pending. */
  recover(): Promise<Recovery[]> {
    return this.#inTurn(async () => {
      if (journalsPresent(this.#codexHome).length === 0) return []
      return withConfigLock(this.#codexHome, async () => {
        const recoveries = [await this.#recover('codex-layers'), await this.#recover('opencodex')]
        return recoveries.filter((recovery) => recovery !== null)
      })
    })
  }

  /** Lets the writes under way finish. */
  async close(): Promise<void> {
    await this.#queue
    this.history.close()
  }

  /** Writes asked of one Writer land in the order of asking. */
  #inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    const result = explained(this.#queue.then(work))
    this.#queue = result.catch(() => {})
    return result
  }

  async #preview(planner: Planner): Promise<Plan> {
    const pending = await this.pendingJournal()
    if (pending) throw this.#journalPending(pending.owner)
    const { summary, steps } = await this.#draft(planner, new Snapshot().read)
    const files = await Promise.all(
      steps.map(async ({ before, after, path }) => ({
        before,
        after,
        ...(await this.#diff({ path, before, after })),
      })),
    )
    return { summary, files, diff: files.map((file) => file.diff).join('') }
  }

  async #write(planner: Planner): Promise<HistoryEntry | null> {
    // Verifying is slow, so the first attempt runs before the lock is taken.
    const first = await this.#attempt(planner)
    // A refusal takes no lock and touches nothing, unless it may rest on someone's half write.
    if (!first.hasWork && journalsPresent(this.#codexHome).length === 0) {
      if (await first.isCurrent()) return first.draft.then(() => null)
    }
    return withConfigLock(this.#codexHome, (renew) => this.#writeLocked(planner, first, renew))
  }

  async #writeLocked(
    planner: Planner,
    first: Attempt,
    renewLock: () => Promise<void>,
  ): Promise<HistoryEntry | null> {
    await discardUnfinishedJournal(this.#codexHome)
    const journals = journalsPresent(this.#codexHome)
    if (journals.includes('codex-layers')) await this.#recover('codex-layers')
    if (journals.includes('opencodex')) throw this.#journalPending('opencodex')

    // Later attempts keep the lock, so every writer gets through however many compete.
    let attempt = first
    for (let count = 1; count <= MAX_ATTEMPTS; count++) {
      if (count > 1) {
        await renewLock()
        attempt = await this.#attempt(planner)
      }
      if (!(await attempt.isCurrent())) continue
      const draft = await attempt.draft
      if (!attempt.hasWork) return null
      try {
        const transaction = { ...draft, token: randomUUID(), at: new Date().toISOString() }
        return await runTransaction(transaction, this.#codexHome, this.history)
      } catch (error) {
        if (errorCode(error) !== 'overtaken') throw error
      }
    }
    throw new Failure(
      'overtaken',
      'Another program keeps changing the same files. Try again when it has finished.',
    )
  }

  async #attempt(planner: Planner): Promise<Attempt> {
    // Any other write counts as a changed input: it may alter what Codex loads, or what to undo.
    const newestId = () => this.history.list({ limit: 1 })[0]?.id
    const newest = newestId()
    const snapshot = new Snapshot()
    const draft = this.#draft(planner, snapshot.read)
    // An undo is recorded even if someone already did it by hand, so that the next one moves on.
    const hasWork = await draft.then(
      ({ steps, undoes }) => steps.length > 0 || undoes !== null,
      () => false,
    )
    const isCurrent = async () => newest === newestId() && (await snapshot.isCurrent())
    return { draft, hasWork, isCurrent }
  }

  async #draft(planner: Planner, read: Read): Promise<Draft> {
    const { verify = this.#verify, ...draft } = await planner(read)
    const changed = draft.steps
      .map((step) => this.#withoutEmptiedFile(step))
      .filter(({ before, after }) => before !== after)
    const steps = inspectTargets(inWritingOrder(changed), this.#codexHome)
    if (steps.length > 0) {
      await verify(steps.map(({ path, before, after }) => ({ path, before, after })))
    }
    return { ...draft, steps }
  }

  /** A file that was created to hold keys goes away with the last of them. */
  #withoutEmptiedFile(step: Step): Step {
    const creation =
      step.keys && step.before && step.after === '' && this.history.creationOf(step.path)
    return creation ? { ...step, after: null, ownFolder: creation.ownFolder } : step
  }

  #recover(owner: JournalOwner): Promise<Recovery | null> {
    return recoverJournal(this.#codexHome, owner, this.history)
  }

  #journalPending(owner: JournalOwner): Failure {
    return new Failure(
      'journal-pending',
      `A write by ${owner} was interrupted and left ${journalPath(this.#codexHome, owner)}. Repair it first.`,
    )
  }
}

function changePlanner(change: Change): Planner {
  return async (read) => ({
    summary: change.summary,
    undoes: null,
    verify: change.verify,
    steps: await planChange(change, read),
  })
}

function undoPlanner(history: History, id: number | undefined, reverse?: Reverse): Planner {
  return async (read) => {
    const entry = id === undefined ? history.newestUndoable() : history.find(id)
    if (!entry) throw new Failure('nothing-to-undo', 'There is no change left to undo.')
    if (entry.undoneBy !== null) {
      throw new Failure(
        'already-undone',
        `Change ${entry.id} is already undone. To redo it, undo change ${entry.undoneBy}.`,
      )
    }
    const done = history.steps(entry.id)
    // Reading the texts may find damage, and then the entry is gone too.
    history.find(entry.id)
    const reversal = await reverse?.(done, read)
    return {
      summary: undoSummary(entry),
      undoes: entry.id,
      steps: await (reversal ? planChange(reversal, read) : planUndo(done, read)),
    }
  }
}

function undoSummary({ summary, undoes }: HistoryEntry): string {
  if (undoes === null) return `Undo: ${summary}`
  return summary.replace(/^\w+/, (verb) => (verb === 'Undo' ? 'Redo' : 'Undo'))
}

function explained<Result>(work: Promise<Result>): Promise<Result> {
  return work.catch((error: unknown) => {
    throw explainDiskError(error)
  })
}

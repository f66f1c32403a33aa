import type { Database, LazyDatabase } from '../../platform/storage/database.ts'
import type { Homes } from '../../platform/homes.ts'
import { SharedWork } from '../../platform/shared-work.ts'
import { inSlices, ownTurn } from '../../platform/turns.ts'
import { runJob, type Progress } from '../../platform/worker.ts'
import { findBacklog } from './backlog.ts'
import indexWorker from './index-worker.ts?modulePath'
import type { IndexRequest } from './indexer.ts'
import {
  filesOfSession,
  findSession,
  findSighting,
  listRoots,
  listSessions,
  listSighted,
  reachOf,
  type SessionFilter,
  type SightingFilter,
} from './queries.ts'
import { clearIndex, indexDatabase } from './store.ts'
import type { SessionList, SessionSummary, Sighting, Sightings } from '../types.ts'

// Copying more than this to the worker would hold up the main thread.
const MAX_HANDED_THREADS = 2000
// Left alone, the heap grows far past what is in use, for no gain in speed.
const WORKER_LIMITS = { maxYoungGenerationSizeMb: 12 }

/** Figures and offsets for every session in a Codex home. Queries answer as of the last update. */
export class SessionIndex {
  readonly #homes: Homes
  readonly #database: LazyDatabase
  readonly #updates = new SharedWork<number>()
  readonly #listeners = new Set<{ readonly onProgress: Progress }>()
  #updatesStarted = 0

  constructor(homes: Homes) {
    this.#homes = homes
    this.#database = indexDatabase(homes)
  }

  /** Takes in all that was written before the call. Progress is in bytes. */
  async update(onProgress: Progress, signal: AbortSignal): Promise<void> {
    const listener = { onProgress }
    this.#listeners.add(listener)
    // An update that was already under way may have looked too early, so one more follows it.
    const startedBefore = this.#updatesStarted
    try {
      let joined
      do joined = await this.#updates.join('update', signal, (stop) => this.#catchUp(stop))
      while (joined <= startedBefore)
    } finally {
      this.#listeners.delete(listener)
    }
  }

  list(filter: SessionFilter = {}): SessionList {
    return this.#read((database) => listSessions(database, filter))
  }

  /** Newest first: those that have a turn, and are neither a fork nor a sub-agent. */
  roots(filter: SessionFilter): SessionSummary[] {
    return this.#read((database) => listRoots(database, filter))
  }

  /** By its id, or a start of it that no other shares. */
  find(id: string): SessionSummary {
    return this.#read((database) => findSession(database, id))
  }

  /** One name at a time, since each may be in every session. */
  async sightings(filter: SightingFilter): Promise<Sightings> {
    const sightings: Sighting[] = []
    await inSlices(
      this.#read((database) => listSighted(database, filter)),
      (sighted) => {
        const found = this.#read((database) => findSighting(database, sighted, filter))
        if (found) sightings.push(found)
      },
    )
    return { sightings, ...this.#read((database) => reachOf(database, filter)) }
  }

  /** By id, for those that have one. */
  async titles(ids: readonly string[]): Promise<Record<string, string>> {
    const { readNames, readTitle } = await import('./title.ts')
    const names = await readNames(this.#homes.codex)
    const titles: [string, string][] = []
    for (const id of ids) {
      const files = this.#read((database) => filesOfSession(database, id))
      const title = await readTitle(files, names.get(id))
      if (title) titles.push([id, title])
      await ownTurn()
    }
    return Object.fromEntries(titles)
  }

  clear(): void {
    this.#database.use(clearIndex)
  }

  async close(): Promise<void> {
    await this.#updates.stop()
    this.#database.close()
  }

  /** In one transaction, so that the parts of an answer agree while another process writes. */
  #read<Result>(query: (database: Database) => Result): Result {
    return this.#database.use((database) => database.transaction(query)(database))
  }

  async #catchUp(signal: AbortSignal): Promise<number> {
    const number = ++this.#updatesStarted
    const backlog = await findBacklog(this.#database, this.#homes.codex)
    if (backlog.size === 0) return number
    const request: IndexRequest = {
      homes: this.#homes,
      backlog: backlog.size > MAX_HANDED_THREADS ? null : backlog,
    }
    const tell: Progress = (done, total) => {
      for (const { onProgress } of this.#listeners) onProgress(done, total)
    }
    await runJob(indexWorker, request, tell, signal, WORKER_LIMITS)
    return number
  }
}

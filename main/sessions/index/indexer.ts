import type { Homes } from '../../platform/homes.ts'
import type { Progress } from '../../platform/worker.ts'
import { findBacklog, type Backlog } from './backlog.ts'
import { indexDatabase, loadThread, saveThreads } from './store.ts'
import { readThread, type ThreadState } from './thread-reader.ts'

export interface IndexRequest {
  readonly homes: Homes
  /** Null when it is too long to hand over, and has to be found again. */
  readonly backlog: Backlog | null
}

// While one file's lines are counted, the next are being read and decompressed.
const FILES_AT_ONCE = 3
const SAVE_EVERY_MS = 250

/** Progress is in bytes on disk. */
export async function indexSessions(request: IndexRequest, onProgress: Progress): Promise<void> {
  const { homes } = request
  const database = indexDatabase(homes)
  try {
    const backlog = request.backlog ?? (await findBacklog(database, homes.codex))
    const total = [...backlog.values()]
      .flatMap(({ files }) => files)
      .reduce((sum, { size }) => sum + size, 0)
    const unsaved = new Map<string, ThreadState | null>()
    let done = 0
    let savedAt = 0
    const save = (): void => {
      database.use((open) => saveThreads(open, unsaved, homes.codex))
      unsaved.clear()
      savedAt = performance.now()
      onProgress(done, total)
    }
    const advance = (bytes: number): void => {
      done += bytes
      if (performance.now() - savedAt > SAVE_EVERY_MS) save()
    }

    const queue = backlog.entries()
    const work = async (): Promise<void> => {
      for (const [name, { files, isNew }] of queue) {
        if (files.length === 0) {
          unsaved.set(name, null)
        } else {
          const stored = isNew ? undefined : database.use((open) => loadThread(open, name))
          unsaved.set(name, await readThread(files, stored, homes.user, advance))
        }
      }
    }
    save()
    await Promise.all(Array.from({ length: FILES_AT_ONCE }, work))
    save()
  } finally {
    database.close()
  }
}

/** What the index has yet to learn. */
import { inSlices, ownTurn } from '../../platform/turns.ts'
import type { LazyDatabase } from '../../platform/storage/database.ts'
import { findThreads, signatureOf, type SessionFile } from '../files.ts'

const THREADS_BETWEEN_PAUSES = 2000

/** The threads that are new or have changed, by name. One that is gone has no files. */
export type Backlog = ReadonlyMap<
  string,
  { readonly files: readonly SessionFile[]; readonly isNew: boolean }
>

export async function findBacklog(database: LazyDatabase, codexHome: string): Promise<Backlog> {
  // The index is read first, so that what another process adds meanwhile is not taken for gone.
  const stored = await storedSignatures(database)
  const threads = await findThreads(codexHome)
  const backlog = new Map<string, { files: SessionFile[]; isNew: boolean }>()
  for (const name of stored.keys())
    if (!threads.has(name)) backlog.set(name, { files: [], isNew: false })
  await inSlices(threads, ([name, files]) => {
    if (stored.get(name) !== signatureOf(files))
      backlog.set(name, { files, isNew: !stored.has(name) })
  })
  return backlog
}

async function storedSignatures(database: LazyDatabase): Promise<Map<string, string>> {
  const signatures = new Map<string, string>()
  for (let after = ''; ; await ownTurn()) {
    const rows = database.use((open) =>
      open
        .prepare<[string, number], [string, string]>(
          'SELECT name, signature FROM threads WHERE name > ? ORDER BY name LIMIT ?',
        )
        .raw()
        .all(after, THREADS_BETWEEN_PAUSES),
    )
    for (const [name, signature] of rows) signatures.set((after = name), signature)
    if (rows.length < THREADS_BETWEEN_PAUSES) return signatures
  }
}

/** Notices session files that come, grow or go, by watching their folders and never the files. */
import { readdir, stat } from 'node:fs/promises'
import { join } from 'node:path'
import { FolderWatcher, type WatchList } from '../platform/watch.ts'
import { FOLDER_DEPTH, SESSION_FOLDERS } from './files.ts'

// Codex appends many times a second while it works.
const GATHER_MS = 1000

/** Calls `onChange` at most once a second, until `signal` ends the watch. */
export async function watchSessions(
  codexHome: string,
  onChange: () => void,
  signal: AbortSignal,
): Promise<void> {
  if (signal.aborted) return
  let timer: NodeJS.Timeout | undefined
  let followed = Promise.resolve()
  const follow = (): Promise<void> =>
    (followed = followed.then(async () => watcher.watch(await foldersOf(codexHome))))
  const watcher = new FolderWatcher(() => {
    timer ??= setTimeout(() => {
      timer = undefined
      onChange()
      void follow()
    }, GATHER_MS)
  })
  signal.addEventListener('abort', () => {
    clearTimeout(timer)
    void watcher.close()
  })
  await follow()
}

async function foldersOf(codexHome: string): Promise<WatchList> {
  const list = new Map<string, ReadonlySet<string> | true>([[codexHome, new Set(SESSION_FOLDERS)]])
  const add = async (folder: string, depth: number): Promise<void> => {
    if (!(await stat(folder).catch(() => null))?.isDirectory()) return
    list.set(folder, true)
    const names = depth > 0 ? await readdir(folder).catch(() => []) : []
    const dated = names.filter((name) => /^\d+$/.test(name))
    await Promise.all(dated.map((name) => add(join(folder, name), depth - 1)))
  }
  await Promise.all(SESSION_FOLDERS.map((name) => add(join(codexHome, name), FOLDER_DEPTH)))
  return list
}

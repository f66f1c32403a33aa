/**
 * Notices session files that come, grow or go. It watches their folders with `fs.watch`, because
 * chokidar first examines every file in them, which takes a second for 20,000.
 */
import { watch, type FSWatcher } from 'node:fs'
import { readdir } from 'node:fs/promises'
import { join } from 'node:path'
import { ownTurn } from '../../platform/turns.ts'
import { FOLDER_DEPTH, SESSION_FOLDERS } from '../files.ts'

// Codex appends many times a second while it works.
const GATHER_MS = 1000
// On Linux, Node would do this with a watch on each file.
const WATCHES_WHOLE_TREES = process.platform !== 'linux'

const isDated = (name: string): boolean => /^\d+$/.test(name)

/** Calls `onChange` at most once a second, until `signal` ends the watch. */
export async function watchSessions(
  codexHome: string,
  onChange: () => void,
  signal: AbortSignal,
): Promise<void> {
  const watchers = new Set<FSWatcher>()
  let timer: NodeJS.Timeout | undefined
  let haveFoldersChanged = false

  const notice = (name: string | null): void => {
    haveFoldersChanged ||= name === null || isDated(name) || SESSION_FOLDERS.includes(name)
    timer ??= setTimeout(() => void tell(), GATHER_MS)
  }
  const add = (folder: string, recursive: boolean, listener = notice): void => {
    if (signal.aborted) return
    try {
      const watcher = watch(folder, { recursive }, (_event, name) => listener(name))
      watchers.add(watcher.on('error', () => notice(null)))
    } catch {
      // A folder that is absent or cannot be watched is still read at each update.
    }
  }
  const addTree = async (folder: string, depth: number): Promise<void> => {
    add(folder, WATCHES_WHOLE_TREES)
    if (WATCHES_WHOLE_TREES || depth === 0) return ownTurn()
    const names = await readdir(folder).catch(() => [])
    for (const name of names.filter(isDated)) await addTree(join(folder, name), depth - 1)
  }
  const stop = (): void => {
    for (const watcher of watchers) watcher.close()
    watchers.clear()
  }
  const start = async (): Promise<void> => {
    haveFoldersChanged = false
    add(codexHome, false, (name) => SESSION_FOLDERS.includes(name ?? '') && notice(name))
    for (const name of SESSION_FOLDERS) await addTree(join(codexHome, name), FOLDER_DEPTH)
  }
  // The call comes after the new watches are in place, so it covers what they missed.
  const tell = async (): Promise<void> => {
    while (haveFoldersChanged && !signal.aborted) {
      stop()
      await start()
    }
    timer = undefined
    if (!signal.aborted) onChange()
  }

  signal.addEventListener('abort', () => {
    clearTimeout(timer)
    stop()
  })
  await start()
}

import { readdirSync, statSync } from 'node:fs'
import { join } from 'node:path'

const SOURCE_FOLDERS = ['build', 'main', 'preload', 'renderer', 'resources']
const SOURCE_FILES = ['electron.vite.config.ts', 'svelte.config.js', 'package-lock.json']

/** Its time is the time at which the last successful build began. */
export const stampPath = (outFolder) => join(outFolder, '.built')

export function isStale(root, outFolder) {
  const builtAt = modifiedAt(stampPath(outFolder))
  // Folders count too: deleting a file shows only in its folder's time.
  const below = SOURCE_FOLDERS.flatMap((folder) =>
    readdirSync(join(root, folder), { recursive: true }).map((name) => join(folder, name)),
  )
  const sources = [...SOURCE_FILES, ...SOURCE_FOLDERS, ...below]
  return sources.some((name) => modifiedAt(join(root, name)) > builtAt)
}

function modifiedAt(path) {
  return statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0
}

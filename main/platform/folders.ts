import { readdir, stat } from 'node:fs/promises'
import { basename, dirname, join } from 'node:path'
import { resolveUserPath } from './homes.ts'

const MAX_COMPLETIONS = 20

/** Completes a path as it is being typed. A relative one starts at the user's home. */
export async function suggestFolders(
  typed: string,
  userHome: string,
): Promise<{ folder: string | null; completions: string[] }> {
  // Windows' "Copy as path" adds the quotes.
  const text = typed.trim().replace(/^"(.*)"$/, '$1')
  const path = resolveUserPath(text, userHome, userHome)
  const isWholeName = text === '' || text === '~' || /[\\/]$/.test(text)
  const [parent, start] = isWholeName ? [path, ''] : [dirname(path), basename(path).toLowerCase()]
  const entries = await readdir(parent, { withFileTypes: true }).catch(() => [])
  const candidates = entries
    .filter((entry) => !entry.isFile() && entry.name.toLowerCase().startsWith(start))
    .filter((entry) => start !== '' || !entry.name.startsWith('.'))
    .map((entry) => join(parent, entry.name))
    .sort()
    .slice(0, MAX_COMPLETIONS)
  const [isFound, ...areFolders] = await Promise.all([path, ...candidates].map(isFolder))
  return {
    folder: isFound && text !== '' ? path : null,
    completions: candidates.filter((_candidate, index) => areFolders[index]),
  }
}

async function isFolder(path: string): Promise<boolean> {
  return (await stat(path).catch(() => null))?.isDirectory() ?? false
}

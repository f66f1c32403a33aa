/** The project's own files as evidence, read only when a finding depends on them. */
import { readdir } from 'node:fs/promises'
import { resolve } from 'node:path'
import { IgnoredFolders } from '../../audit/ignored.ts'
import { readTextFile } from '../../platform/files.ts'
import { isAgentFile, isManifest, isProse } from '../paths.ts'
import type { ChangedFile, ProjectFiles } from './trace-types.ts'

const MAX_FILES = 20_000
const MAX_CHARACTERS = 64 * 1024 * 1024
const MAX_FILE_BYTES = 1024 * 1024
const NOT_THE_PROJECTS = new Set(['.git', 'node_modules'])
const NOT_EVIDENCE = /\.(?:jsonl|log|svg|map|min\.js|png|jpe?g|gif|webp|ico|woff2?|pdf|zip|gz)$/i

export function projectOnDisk(root: string): ProjectFiles {
  return {
    paths: () => walk(root),
    // A file that cannot be read is no evidence, and no reason to give up the review.
    read: (path) =>
      readTextFile(resolve(root, path), isManifest(path) ? undefined : MAX_FILE_BYTES).catch(
        () => null,
      ),
  }
}

/** Shallow files first, so that the limit cuts off the deepest. Links are not followed. */
async function walk(root: string): Promise<string[]> {
  const paths: string[] = []
  const queue = [{ prefix: '', ignored: IgnoredFolders.of(root, () => true) }]
  for (const { prefix, ignored: above } of queue) {
    if (paths.length > MAX_FILES) break
    const folder = resolve(root, prefix)
    const ignored = above.within(folder)
    for (const entry of await readdir(folder, { withFileTypes: true }).catch(() => [])) {
      if (entry.isFile()) paths.push(prefix + entry.name)
      if (!entry.isDirectory() || NOT_THE_PROJECTS.has(entry.name)) continue
      const below = resolve(folder, entry.name)
      if (!ignored.skips(below))
        queue.push({ prefix: `${prefix}${entry.name}/`, ignored: ignored.entering(below) })
    }
  }
  return paths
}

/** The file's lines, if it still has every added line where the change put it. */
export function linesAround({ added }: ChangedFile, text: string | null): string[] | null {
  const lines = text?.split(/\r?\n/)
  const agrees = added.every(({ line, text }) => lines?.[line - 1]?.trim() === text.trim())
  return lines && agrees ? lines : null
}

/**
 * Gives `take` what stood in the project apart from the change, likeliest evidence first. False means
 * that a limit cut it short.
 */
export async function readStanding(
  project: ProjectFiles,
  files: readonly ChangedFile[],
  take: (path: string, text: string) => void,
): Promise<boolean> {
  const changes = Map.groupBy(files, ({ path }) => path)
  const rank = (path: string) => (isManifest(path) ? 0 : changes.has(path) || isProse(path) ? 1 : 2)
  const all = await project.paths()
  const paths = all.filter((path) => !NOT_EVIDENCE.test(path) && !isAgentFile(path))
  let characters = 0
  for (const path of [0, 1, 2].flatMap((at) => paths.filter((path) => rank(path) === at))) {
    if (characters > MAX_CHARACTERS) return false
    const text = await project.read(path)
    if (text === null) continue
    characters += text.length
    const added = changes.get(path)?.flatMap((file) => file.added) ?? []
    take(path, added.length > 0 ? without({ path, added, removed: [] }, text) : text)
  }
  return all.length <= MAX_FILES
}

/** Empty for a file that has changed again: there is no telling its old text from the new. */
function without(file: ChangedFile, text: string): string {
  const added = new Set(file.added.map(({ line }) => line - 1))
  return (linesAround(file, text) ?? []).filter((_, index) => !added.has(index)).join('\n')
}

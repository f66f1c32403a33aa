/** Joins what a session wrote to the project's files. */
import { basename, dirname, isAbsolute, join } from 'node:path'
import { realPathOf } from '../platform/files.ts'
import { reportedPath } from '../platform/reports.ts'
import {
  Allowance,
  contentOf,
  readWorkingFile,
  SKIPPED,
  skippedFile,
  type FileUnderReview,
} from './contents.ts'
import { attribute, type Write } from './writes.ts'

type Writes = ReadonlyMap<string, readonly Write[]>

/** By path from the root. A folder may have been reached through a link; a file's own is kept. */
export function placeWrites(writes: Writes, root: string): Writes {
  const placed = new Map<string, Write[]>()
  for (const [written, more] of writes) {
    const path = reportedPath(join(realPathOf(dirname(written)), basename(written)), root)
    const all = [...(placed.get(path) ?? []), ...more]
    placed.set(
      path,
      all.sort((a, b) => a.turn - b.turn),
    )
  }
  return placed
}

/** What still stands of the session's own writes. Turn 0 is the parent's, in a fork. */
export function readSessionChanges(writes: Writes, root: string): FileUnderReview[] {
  const allowance = new Allowance()
  return [...writes].flatMap(([path, all]) => {
    const own = all.filter(({ turn }) => turn > 0)
    if (own.length === 0) return []
    if (own.some((write) => 'hunks' in write && !write.hunks))
      return skippedFile(path, SKIPPED.badPatch)
    const bytes = isAbsolute(path) ? SKIPPED.outside : readWorkingFile(join(root, path))
    const content = contentOf(bytes)
    if (typeof content === 'string') {
      // What a command seems to name need not be a file that it wrote.
      if (!own.some((write) => 'hunks' in write)) return []
      return { ...skippedFile(path, content), removed: attribute([], own).removed }
    }
    allowance.take(bytes.length)
    const { turns, removed } = attribute(content.lines, own)
    return { path, ...content, added: turns, removed, skipped: null }
  })
}

/** Gives a git diff's added lines their turns. */
export function withTurns(files: readonly FileUnderReview[], writes: Writes): FileUnderReview[] {
  // A command's own folder is not always known, so for these the file's name is enough.
  const commands = Map.groupBy(
    [...writes].flatMap(([path, all]) =>
      all.flatMap((write) => ('command' in write ? { path, write } : [])),
    ),
    ({ path }) => basename(path),
  )
  return files.map((file) => {
    const namesakes = (commands.get(basename(file.path)) ?? []).flatMap(({ path, write }) =>
      path === file.path ? [] : write,
    )
    const { turns } = attribute(file.lines, [...namesakes, ...(writes.get(file.path) ?? [])])
    const added = new Map([...file.added.keys()].map((index) => [index, turns.get(index) ?? null]))
    return { ...file, added }
  })
}

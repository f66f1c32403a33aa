/** Joins what a session wrote to the project's files. */
import { basename, dirname, isAbsolute, join, resolve } from 'node:path'
import { realPathOf } from '../../platform/files.ts'
import { reportedPath } from '../../platform/reports.ts'
import {
  Allowance,
  contentOf,
  MAX_FILE_BYTES,
  readWorkingFile,
  SKIPPED,
  skippedFile,
  type FileUnderReview,
} from './contents.ts'
import { attribute, type Write, type Writes } from './writes.ts'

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

/** For a project that is now somewhere else. */
export function movedWrites(writes: Writes, from: string, to: string): Writes {
  return new Map([...writes].map(([path, all]) => [resolve(to, reportedPath(path, from)), all]))
}

/** With no files to read: each as far as its patches show it, and blank between them. */
export function replaySessionChanges(writes: Writes, root: string): FileUnderReview[] {
  const placed = new Map([...writes].map(([path, all]) => [reportedPath(path, root), all]))
  return changesOf(placed, (path) => replay(placed.get(path)!))
}

/** Some Codex versions record no line numbers, so a line goes only when a patch removes its text. */
function replay(writes: readonly Write[]): Buffer | string {
  let lines: string[] = []
  for (const hunk of writes.flatMap((write) => ('hunks' in write && write.hunks) || [])) {
    const start = Math.max(0, hunk.newStart - 1)
    if (start > MAX_FILE_BYTES) return SKIPPED.large
    const side = (signs: RegExp) =>
      hunk.lines.flatMap((line) => (signs.test(line) ? line.slice(1) : []))
    for (const text of side(/^[- ]/)) {
      const [near, first] = [lines.indexOf(text, start), lines.indexOf(text)]
      if (first !== -1) lines.splice(near === -1 ? first : near, 1)
    }
    const above = Array.from({ length: start }, (_, at) => lines[at] ?? '')
    lines = [...above, ...side(/^[+ ]/), ...lines.slice(start)]
  }
  return Buffer.from(lines.join('\n'))
}

/** What still stands of the session's own writes. Turn 0 is the parent's, in a fork. */
export function readSessionChanges(writes: Writes, root: string): FileUnderReview[] {
  return changesOf(writes, (path) => readWorkingFile(join(root, path)))
}

function changesOf(writes: Writes, read: (path: string) => Buffer | string): FileUnderReview[] {
  const allowance = new Allowance()
  return [...writes].flatMap(([path, all]) => {
    const own = all.filter(({ turn }) => turn > 0)
    if (own.length === 0) return []
    if (own.some((write) => 'hunks' in write && !write.hunks))
      return skippedFile(path, SKIPPED.badPatch)
    const bytes = isAbsolute(path) ? SKIPPED.outside : read(path)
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

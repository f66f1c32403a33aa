/**
 * The lines that a git diff adds. Git only names the files and hands over their earlier content;
 * the comparison is ours, so no diff setting or attribute has a say in it.
 */
import { createHash } from 'node:crypto'
import { join } from 'node:path'
import { diffArrays } from 'diff'
import { Failure } from '../../platform/failure.ts'
import {
  Allowance,
  contentOf,
  MAX_FILE_BYTES,
  readWorkingFile,
  SKIPPED,
  skippedFile,
  NO_CONTENT,
  type FileUnderReview,
} from './contents.ts'
import type { Git } from './git.ts'
import type { ProjectFiles } from '../tracing/trace-types.ts'

const MAX_MOVED_LINES = 4000
const MAX_UNSTAGED_FILES = 1000
const SKIPPED_MODES: Readonly<Record<string, string>> = {
  '120000': SKIPPED.link,
  '160000': SKIPPED.repository,
}

export interface GitRange {
  readonly changes: 'working' | 'staged' | 'since'
  readonly base?: string
  /** Only files below this path from the root; empty for all. */
  readonly within: string
}

interface Listed {
  readonly path: string
  /** Blob ids. There is none before a new file, and none after for one that is read from disk. */
  readonly before: string | null
  readonly after: string | null
  readonly isDeleted: boolean
  readonly skipped: string | null
}

export async function readGitChanges(git: Git, range: GitRange): Promise<FileUnderReview[]> {
  const files = await changesFrom(await baseOf(git, range), git, range)
  const merged = range.changes !== 'since' && (await commitOf(git, 'MERGE_HEAD'))
  if (!merged) return files
  // In a merge, what the other branch brings is not new.
  const theirs = new Map((await changesFrom(merged, git, range)).map((file) => [file.path, file]))
  return files.flatMap((file) => {
    const other = theirs.get(file.path)
    if (other?.skipped) return file
    const added = new Map([...file.added].filter(([index]) => other?.added.has(index)))
    return { ...file, added, skipped: other ? file.skipped : null }
  })
}

async function changesFrom(base: string, git: Git, range: GitRange): Promise<FileUnderReview[]> {
  const isStaged = range.changes === 'staged'
  const [tracked, untracked] = await Promise.all([
    listChanged(git, 'diff-index', ...(isStaged ? ['--cached'] : []), base),
    isStaged ? [] : listUntracked(git),
  ])
  const listed = [...tracked, ...untracked].filter(({ path }) => path.startsWith(range.within))
  const filtered = await filteredAmong(git, isStaged ? [] : listed)

  const allowance = new Allowance()
  const files = listed.flatMap((file) => {
    if (file.isDeleted) return { ...file, known: NO_CONTENT }
    const skipped = file.skipped ?? (filtered.has(file.path) ? SKIPPED.filtered : null)
    const working = skipped ?? (isStaged ? null : readWorkingFile(join(git.root, file.path)))
    const bytes = Buffer.isBuffer(working) ? working : null
    // Without a refreshed index, git also lists files that were only touched.
    if (bytes && file.before && isBlob(bytes, file.before)) return []
    const known = working === null ? null : contentOf(working)
    allowance.take(bytes && typeof known !== 'string' ? bytes.length : 0)
    return { ...file, known }
  })
  const wanted = files.flatMap(({ before, after, known }) =>
    typeof known === 'string' ? [] : [before, after && !known ? after : null],
  )
  const blobs = await readBlobs(git, new Set(wanted.filter((id) => id !== null)))
  const blob = (id: string | null) =>
    id === null ? NO_CONTENT : contentOf(blobs.get(id) ?? SKIPPED.unfetched)

  return files.flatMap(({ path, before, after, known, isDeleted }) => {
    const now = known ?? blob(after)
    if (typeof now === 'string') return skippedFile(path, now)
    const earlier = blob(before)
    if (typeof earlier === 'string' && earlier !== SKIPPED.binary)
      return isDeleted ? [] : skippedFile(path, earlier)
    const change = compare(typeof earlier === 'string' ? [] : earlier.lines, now.lines)
    return change
      ? { path, ...now, ...change, skipped: null }
      : skippedFile(path, SKIPPED.reordered)
  })
}

/** The project as it would be committed: text that is not staged must not excuse text that is. */
export async function projectAsStaged(git: Git, onDisk: ProjectFiles): Promise<ProjectFiles> {
  const [tracked, unstaged] = await Promise.all([
    git.fields(['ls-files', '-z']),
    listChanged(git, 'diff-files'),
  ])
  const inIndex = new Set(tracked)
  const ids = new Map(unstaged.map(({ path, before }) => [path, before]))
  const wanted = [...ids.values()].filter((id) => id !== null).slice(0, MAX_UNSTAGED_FILES)
  const blobs = await readBlobs(git, new Set(wanted))
  return {
    paths: async () => (await onDisk.paths()).filter((path) => inIndex.has(path)),
    read: async (path) => {
      if (!ids.has(path)) return onDisk.read(path)
      const content = contentOf(blobs.get(ids.get(path) ?? '') ?? SKIPPED.unfetched)
      return typeof content === 'string' ? null : content.lines.join('\n')
    },
  }
}

/** Empty when there is none. */
function commitOf(git: Git, name: string): Promise<string> {
  return git.line(['rev-parse', '--verify', '--quiet', `${name}^{commit}`], {
    mayFindNothing: true,
  })
}

async function baseOf(git: Git, { changes, base }: GitRange): Promise<string> {
  const head = await commitOf(git, 'HEAD')
  // With no commit yet, the base is the empty tree.
  if (changes !== 'since') return head || git.line(['hash-object', '-t', 'tree', '--stdin'])

  if (base === undefined) throw new Failure('bad-input', 'Name the branch or commit to start from.')
  const commit = /^[-^]|\.\./.test(base) ? '' : await commitOf(git, base)
  if (!commit) {
    throw new Failure(
      'unknown-ref',
      `"${base}" is not a branch, tag or commit here. Check the name, or fetch it.`,
    )
  }
  const shared = head && (await git.line(['merge-base', commit, head], { mayFindNothing: true }))
  if (shared) return shared
  throw new Failure(
    'no-merge-base',
    `"${base}" and HEAD have no commit in common. In a shallow clone, fetch more history.`,
  )
}

async function listChanged(git: Git, command: string, ...args: string[]): Promise<Listed[]> {
  const options = ['--raw', '-z', '--no-abbrev', '-M', '-l1000', '--ignore-submodules=dirty']
  const fields = await git.fields([command, ...options, ...args, '--'])
  const idOf = (id = ''): string | null => (/^0*$/.test(id) ? null : id)
  const listed: Listed[] = []
  for (let at = 0; at < fields.length; at++) {
    const [oldMode = '', mode = '', before, after, status = ''] = fields[at]!.slice(1).split(' ')
    at += status.startsWith('R') ? 2 : 1
    listed.push({
      path: fields[at]!,
      before: SKIPPED_MODES[oldMode] ? null : idOf(before),
      after: idOf(after),
      isDeleted: status === 'D',
      skipped: status === 'U' ? SKIPPED.conflict : (SKIPPED_MODES[mode] ?? null),
    })
  }
  return listed
}

async function listUntracked(git: Git): Promise<Listed[]> {
  const paths = await git.fields(['ls-files', '-z', '--others', '--exclude-standard'])
  return paths.map((path) => ({
    path: path.replace(/\/$/, ''),
    before: null,
    after: null,
    isDeleted: false,
    skipped: path.endsWith('/') ? SKIPPED.repository : null,
  }))
}

/** Git's copy of such a file is what the filter made of it, so the two cannot be compared. */
async function filteredAmong(git: Git, files: readonly Listed[]): Promise<Set<string>> {
  const input = files.flatMap(({ path, before }) => (before ? `${path}\0` : [])).join('')
  const fields = input ? await git.fields(['check-attr', '-z', '--stdin', 'filter'], { input }) : []
  return new Set(fields.filter((_path, at) => at % 3 === 0 && git.hasFilter(fields[at + 2]!)))
}

function isBlob(bytes: Buffer, id: string): boolean {
  const hash = createHash(id.length === 40 ? 'sha1' : 'sha256')
  return hash.update(`blob ${bytes.length}\0`).update(bytes).digest('hex') === id
}

/** A blob that the clone lacks is left out. */
async function readBlobs(git: Git, ids: Set<string>): Promise<Map<string, Buffer | string>> {
  const blobs = new Map<string, Buffer | string>()
  if (ids.size === 0) return blobs
  const asInput = (names: Iterable<string>) => ({ input: `${[...names].join('\n')}\n` })
  const sizes = new Map<string, number>()
  const allowance = new Allowance()
  for (const line of (await git.line(['cat-file', '--batch-check'], asInput(ids))).split('\n')) {
    const [id = '', type, size] = line.split(' ')
    if (type !== 'blob') continue
    if (Number(size) > MAX_FILE_BYTES) blobs.set(id, SKIPPED.large)
    else sizes.set(id, Number(size))
    // A staged file has two blobs.
    allowance.takeBytes((sizes.get(id) ?? 0) / 2)
  }
  if (sizes.size === 0) return blobs
  const output = await git.bytes(['cat-file', '--batch'], asInput(sizes.keys()))
  let at = 0
  for (const [id, size] of sizes) {
    const start = output.indexOf('\n', at) + 1
    blobs.set(id, output.subarray(start, start + size))
    at = start + size + 1
  }
  return blobs
}

/** Null when it would take too long. */
function compare(
  before: readonly string[],
  after: readonly string[],
): Pick<FileUnderReview, 'added' | 'removed'> | null {
  // A line that only one side has needs no search, which keeps a rewritten file quick.
  const [inBefore, inAfter] = [new Set(before), new Set(after)]
  const shared = [...after.keys()].filter((index) => inBefore.has(after[index]!))
  const parts = diffArrays(
    before.filter((line) => inAfter.has(line)),
    shared.map((index) => after[index]!),
    { maxEditLength: MAX_MOVED_LINES },
  )
  if (!parts) return null
  const added = new Map(after.map((_line, index) => [index, null]))
  let at = 0
  for (const part of parts.filter(({ removed }) => !removed)) {
    if (!part.added) for (const index of shared.slice(at, at + part.count)) added.delete(index)
    at += part.count
  }
  const moved = new Set(parts.flatMap(({ removed, value }) => (removed ? value : [])))
  return { added, removed: before.filter((line) => !inAfter.has(line) || moved.has(line)) }
}

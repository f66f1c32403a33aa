/** Reads the changes, traces them and names each finding. */
import { existsSync } from 'node:fs'
import { join, sep } from 'node:path'
import { projectFolders, realFolder } from '../codex/project.ts'
import type { Environment } from '../platform/homes.ts'
import { reportedPath } from '../platform/reports.ts'
import { findSecrets } from '../platform/secrets.ts'
import type { Entry } from '../sessions/transcript/entries.ts'
import { idOf } from './approvals.ts'
import { mayHoldText, SKIPPED, type FileUnderReview } from './changes/contents.ts'
import { projectAsStaged, readGitChanges, type GitRange } from './changes/git-changes.ts'
import { Git } from './changes/git.ts'
import { projectOnDisk } from './tracing/project-files.ts'
import {
  movedWrites,
  placeWrites,
  readSessionChanges,
  replaySessionChanges,
  withTurns,
} from './changes/session-changes.ts'
import type { Flagged, Instructions, ProjectFiles } from './tracing/trace-types.ts'
import { trace } from './tracing/trace.ts'
import type { Excerpt, Passage, Findings, ProvenanceFinding, ReviewedFile } from './types.ts'
import { writesOf } from './changes/writes.ts'

/** An excerpt can begin or end inside a credential, whose shape then no longer shows. */
const CUT_WORD = /^[\w+/=-]{8,}|(?<![\w+/=-])[\w+/=-]{8,}$/g

const SESSION_SUBJECT = 'What the session wrote'
const NO_SESSION = 'With no session, text copied from a conversation cannot be recognised.'
const FOLDER_GONE =
  "The session's folder is gone, so its patches were reviewed as recorded, without the project's files or what commands wrote. Line numbers are approximate."

export interface ReviewRequest {
  readonly folder: string
  /** The whole repository, wherever in it `folder` is. */
  readonly isWhole: boolean
  readonly changes: GitRange['changes'] | 'session'
  readonly base?: string
  readonly env: Environment
}

export interface Sources {
  readonly session: {
    readonly id: string
    readonly folder: string
    entries(): AsyncIterable<Entry>
  } | null
  /** Asked only without a session, for these paths from the root. */
  instructions(root: string, paths: readonly string[]): Promise<Instructions[]>
}

export async function reviewChanges(
  request: ReviewRequest,
  sources: Sources,
  signal: AbortSignal,
): Promise<Findings> {
  const { session } = sources
  const { root, subject, project, note, files: unsorted } = await readChanges(request, session)
  const files = unsorted.toSorted((a, b) => (a.path < b.path ? -1 : 1))
  const listed = files.filter(({ added, skipped }) => added.size > 0 || skipped !== null)
  const paths = listed.map(({ path }) => path)
  const gaps = !session ? [NO_SESSION] : note ? [note] : []
  const { findings, traced, untraced, notes } = await trace(
    {
      files: files.map(({ path, lines, added, removed }) => ({
        path,
        added: [...added]
          .sort(([a], [b]) => a - b)
          .map(([index, turn]) => ({ line: index + 1, text: lines[index]!, turn })),
        removed,
      })),
      entries: session && notingGaps(session.entries(), gaps),
      instructions: session ? [] : await sources.instructions(root, paths),
      project,
    },
    signal,
  )
  const reviewed = listed.map(({ path, added, ...file }): ReviewedFile => {
    const skipped = untraced.includes(path) ? SKIPPED.tooMuch : file.skipped
    const hasUnreadText = skipped !== null && mayHoldText(root, path, skipped)
    return { path, addedLines: skipped ? 0 : added.size, skipped, hasUnreadText }
  })
  const hashes = new Map(files.map(({ path, hash }) => [path, hash]))
  return {
    root,
    subject,
    sessionId: session?.id ?? null,
    files: reviewed,
    addedLines: reviewed.reduce((sum, { addedLines }) => sum + addedLines, 0),
    findings: findings.map((found) =>
      masked(named(found, hashes.get(found.path)!, session?.id ?? null)),
    ),
    traced: traced.map(masked),
    notes: [...gaps, ...notes],
  }
}

async function* notingGaps(entries: AsyncIterable<Entry>, gaps: string[]): AsyncGenerator<Entry> {
  for await (const entry of entries) {
    if (entry.type === 'note') gaps.push(entry.text)
    yield entry
  }
}

interface Changes {
  readonly root: string
  readonly subject: string
  readonly files: readonly FileUnderReview[]
  readonly project: ProjectFiles
  readonly note?: string
}

async function readChanges(
  { changes, base, env, isWhole, ...request }: ReviewRequest,
  session: Sources['session'],
): Promise<Changes> {
  const isGone = session !== null && !existsSync(session.folder)
  let writes = session && (await writesOf(session.entries(), session.folder))
  if (writes && isGone && changes === 'session' && request.folder === session.folder) {
    const root = session.folder
    const files = replaySessionChanges(writes, root)
    const project = { paths: () => Promise.resolve([]), read: () => Promise.resolve(null) }
    return { root, subject: SESSION_SUBJECT, files, project, note: FOLDER_GONE }
  }
  const folder = await realFolder(request.folder)
  if (writes && isGone) writes = movedWrites(writes, session.folder, folder)
  if (changes === 'session') {
    const root = projectFolders(folder, ['.git'])[0]!
    const files = writes ? readSessionChanges(placeWrites(writes, root), root) : []
    return { root, subject: SESSION_SUBJECT, files, project: projectOnDisk(root) }
  }
  const git = await Git.open(folder, env)
  const { root } = git
  const within = isWhole || folder === root ? '' : `${reportedPath(join(folder, sep), root)}/`
  const files = await readGitChanges(git, { changes, base, within })
  const onDisk = projectOnDisk(root)
  const words = {
    working: 'Uncommitted changes',
    staged: 'Staged changes',
    since: `Changes since ${base}`,
  }
  return {
    root,
    subject: words[changes] + (within && ` in ${within}`),
    files: writes ? withTurns(files, placeWrites(writes, root)) : files,
    project: changes === 'staged' ? await projectAsStaged(git, onDisk) : onDisk,
  }
}

function named(found: Flagged, contentHash: string, sessionId: string | null): ProvenanceFinding {
  const finding = { ...found, contentHash }
  return { ...finding, id: idOf(finding, sessionId) }
}

/** A review gets shared, as a dossier, a log or a picture. */
function masked<Found extends Passage>(found: Found): Found {
  const { added, source, reason } = found
  const hide = (excerpt: Excerpt): Excerpt => ({
    ...excerpt,
    text: mask(excerpt.text).replace(CUT_WORD, maskIfOpaque),
  })
  return {
    ...found,
    added: hide(added),
    source: source && { ...source, name: mask(source.name), excerpt: hide(source.excerpt) },
    reason: mask(reason),
  }
}

function maskIfOpaque(word: string): string {
  return /\d[A-Za-z]{1,8}\d/.test(word) ? '•'.repeat(word.length) : word
}

/** Unlike `redact` it keeps the length, so that an excerpt's marks stay in place. */
function mask(text: string): string {
  return findSecrets(text).reduce(
    (shown, { from, to }) =>
      shown.slice(0, from) + shown.slice(from, to).replace(/./g, '•') + shown.slice(to),
    text,
  )
}

/**
 * Counts and lists provenance findings on text that nobody planted. An argument is a git
 * directory, whose newest commits are reviewed with and without a session, or a session file.
 */
import { execFileSync } from 'node:child_process'
import { basename, dirname, posix } from 'node:path'
import { parsePatch } from 'diff'
import { isFixture } from '../../main/provenance/paths.ts'
import { linesOf } from '../../main/provenance/tracing/session-sources.ts'
import { trace } from '../../main/provenance/tracing/trace.ts'
import { readEntries } from '../../main/sessions/transcript/transcript.ts'
import { agents, projectOf, user } from '../provenance/support/scene.ts'

const LINES_PER_REPOSITORY = 15_000
/** So that no import of a whole folder outweighs the ordinary commits. */
const MAX_LINES_PER_COMMIT = 1500
const NOT_WRITTEN =
  /lock|go\.sum|generated|\bgen\/|\.pb\.|\.min\.|(?:^|\/)(?:vendor|dist|third_party|locales?|i18n)\/|\.(?:json|svg|csv|tsv|xml|ipynb|map|po)$/i
const SAYS_GENERATED = /@generated|auto-?generated|do not edit/i
const { signal } = new AbortController()

const subjects = process.argv.slice(2)
if (subjects.length === 0) {
  console.error('Usage: node tests/bench/provenance.ts GIT_DIRECTORY|SESSION.jsonl …')
  process.exit(2)
}
const rows = {}
for (const path of subjects)
  rows[path] = await (path.endsWith('.jsonl') ? reviewSession(path) : reviewRepository(path))
const total = (key) => Object.values(rows).reduce((sum, row) => sum + (row[key] ?? 0), 0)
const counts = ['commits', 'lines', 'alone', 'withSession'].map((key) => [key, total(key)])
console.table({ ...rows, total: Object.fromEntries(counts) })

function countLines(files) {
  return files.flatMap(({ added }) => added).filter(({ text }) => text.trim() !== '').length
}

async function countFindings(where, input) {
  const { findings } = await trace({ entries: null, instructions: [], ...input }, signal)
  for (const { rule, path, line, added, source } of findings) {
    const [{ from, to }] = added.marks
    const shown = `${added.text.slice(0, from)}«${added.text.slice(from, to)}»${added.text.slice(to)}`
    console.log([where, rule, `${path}:${line}`, source?.name, JSON.stringify(shown)].join('\t'))
  }
  return findings.length
}

/** The project is gone, so the session is all the evidence there is. */
async function reviewSession(path) {
  const files = []
  for await (const { type, turn, files: written } of readEntries(path, dirname(path))) {
    for (const { path, hunks } of type === 'patch' ? written : []) {
      const added = linesOf(hunks, '+').map((text, index) => ({ line: index + 1, text, turn }))
      if (!NOT_WRITTEN.test(path)) files.push({ path, added, removed: linesOf(hunks, '-') })
    }
  }
  const input = { files, entries: readEntries(path, dirname(path)), project: projectOf({}) }
  return { lines: countLines(files), withSession: await countFindings(basename(path), input) }
}

async function reviewRepository(gitDirectory) {
  const git = (args, input) =>
    execFileSync('git', ['--git-dir', gitDirectory, '-c', 'core.quotePath=false', ...args], {
      input,
      maxBuffer: 2 ** 30,
    })
  const commits = String(git(['rev-list', '--min-parents=1', '--no-merges', 'HEAD']))
  const row = { newest: commits.slice(0, 9), commits: 0, lines: 0, alone: 0, withSession: 0 }
  const blobs = new Map()
  for (const commit of commits.trim().split('\n')) {
    if (row.lines >= LINES_PER_REPOSITORY) break
    // A snapshot may lack its largest files, and git cannot compare what it lacks.
    const changed = await Promise.try(changesOf, git, commit).catch(() => [])
    const lines = countLines(changed.filter(isWritten))
    if (lines === 0 || lines > MAX_LINES_PER_COMMIT) continue
    // A lockfile is no part of the count, but what it gains is evidence.
    const files = changed.filter((file) => isWritten(file) || /lock|\.json$/.test(file.path))
    const project = projectAt(git, commit, blobs)
    const instructions = await chainOf(files, project)
    const message = String(git(['log', '-1', '--format=%B', commit]))
    const before = await chainOf(files, projectAt(git, `${commit}^`, blobs))
    const entries = [...before.flatMap(({ text }) => agents(text)), ...user(message)]
    const where = commit.slice(0, 9)
    row.commits++
    row.lines += lines
    row.alone += await countFindings(`${where} alone`, { files, project, instructions })
    row.withSession += await countFindings(`${where} session`, {
      files,
      project,
      entries: ReadableStream.from(entries.map((entry) => ({ ...entry, turn: 1, ref: '' }))),
    })
  }
  return row
}

function isWritten({ path, added }) {
  const isMarked = added.some(({ line, text }) => line <= 5 && SAYS_GENERATED.test(text))
  return !isMarked && !NOT_WRITTEN.test(path) && !isFixture(path)
}

function changesOf(git, commit) {
  const diff = git(['diff-tree', '-p', '-U0', '-M', '--no-prefix', `${commit}^`, commit])
  return parsePatch(String(diff))
    .filter(({ hunks }) => hunks.length > 0)
    .map(({ oldFileName, newFileName, hunks }) => ({
      path: newFileName === '/dev/null' ? oldFileName : newFileName,
      removed: hunks.flatMap(({ lines }) => linesOf(lines.join('\n'), '-')),
      added: hunks.flatMap(({ lines, newStart }) =>
        linesOf(lines.join('\n'), '+').map((text, at) => ({
          line: newStart + at,
          text,
          turn: null,
        })),
      ),
    }))
}

/** `blobs` keeps what was read, since neighbouring commits share nearly all of it. */
function projectAt(git, commit, blobs) {
  const ids = new Map()
  for (const entry of String(git(['ls-tree', '-rz', commit])).split('\0')) {
    const [, id, path] = /^100\d+ blob (\w+)\t(.*)/.exec(entry) ?? []
    if (id) ids.set(path, id)
  }
  const wanted = [...new Set(ids.values())].filter((id) => !blobs.has(id))
  const output = git(['cat-file', '--batch'], wanted.map((id) => `${id}\n`).join(''))
  for (let at = 0; at < output.length;) {
    const start = output.indexOf('\n', at) + 1
    const [id, type, size] = output.toString('utf8', at, start - 1).split(' ')
    const bytes = type === 'blob' ? output.subarray(start, start + Number(size)) : null
    blobs.set(id, bytes && !bytes.includes(0) ? String(bytes) : null)
    at = bytes ? start + bytes.length + 1 : start
  }
  return {
    paths: async () => [...ids.keys()],
    read: async (path) => blobs.get(ids.get(path)) ?? null,
  }
}

/** Every AGENTS.md above a changed file. */
async function chainOf(files, project) {
  const folders = new Set(['.'])
  for (const { path } of files)
    for (let at = posix.dirname(path); at !== '.'; at = posix.dirname(at)) folders.add(at)
  const names = [...folders].map((folder) => posix.join(folder, 'AGENTS.md'))
  const texts = await Promise.all(names.map(project.read))
  return names.flatMap((name, at) => (texts[at] ? { name, class: 'L2A', text: texts[at] } : []))
}

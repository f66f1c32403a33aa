/** The analysis behind a review. docs/provenance-checks.md gives its rules. */
import { ownTurn } from '../../platform/turns.ts'
import type { Entry } from '../../sessions/transcript/entries.ts'
import { blocksOf, type Block } from './blocks.ts'
import type { Origin } from './copies.ts'
import { Inquiry } from './inquiry.ts'
import { isManifest } from '../paths.ts'
import { readStanding } from './project-files.ts'
import { linesOf, SessionSources } from './session-sources.ts'
import type { ChangedFile, Trace, TraceInput } from './trace-types.ts'

const MAX_LANGUAGE_CHARACTERS = 4_000_000
const MAX_WRITERS = 1000
const PAUSE_AFTER_CHARACTERS = 1_000_000

const standing = (name: string): Origin => ({
  kind: 'file',
  name,
  class: 'L0',
  turn: null,
  ref: null,
  stoodBefore: true,
})

/** Where each added passage came from, and which of them should not have been written. */
export async function trace(input: TraceInput, signal: AbortSignal): Promise<Trace> {
  const { files, entries, instructions, project } = input
  const notes: string[] = []
  const { blocks, untraced } = await readBlocks(input, signal)
  const inquiry = new Inquiry(files, blocks, entries !== null)
  const moved = new Set(files.flatMap(({ removed }) => removed.map((line) => line.trim())))

  for (const { text, ...source } of instructions)
    inquiry.see(text, { ...source, kind: 'instructions', turn: null, ref: null }, '')
  const writers = entries ? await readSession(entries, inquiry, moved, signal) : []
  for (const file of files) readChange(file, inquiry, moved)

  let judged = inquiry.conclude(moved)
  if (judged.some(({ rule }) => rule !== null && rule !== 'residue')) {
    const changed = new Set(files.map(({ path }) => path))
    const isComplete = await readStanding(project, files, (path, text) => {
      signal.throwIfAborted()
      // The session wrote the same words to this file, outside the change under review.
      const name = path.slice(path.lastIndexOf('/') + 1)
      if (!changed.has(path) && writers.some((writer) => writer.includes(name))) return
      if (!inquiry.isInstructions(text)) inquiry.see(text, standing(path), path)
    })
    if (!isComplete)
      notes.push('The project is large, so only part of it was searched for sources.')
    judged = inquiry.conclude(moved)
  }

  return {
    findings: judged.flatMap(({ passage, rule }) => (rule ? [{ ...passage, rule }] : [])),
    traced: judged.flatMap(({ passage, rule }) => (rule ? [] : [passage])),
    untraced,
    notes,
  }
}

async function readBlocks(
  { files, project }: TraceInput,
  signal: AbortSignal,
): Promise<{ blocks: Block[]; untraced: string[] }> {
  const blocks: Block[][] = []
  const untraced: string[] = []
  let room = MAX_LANGUAGE_CHARACTERS
  for (const file of files.filter(({ added }) => added.length > 0)) {
    signal.throwIfAborted()
    const own = blocksOf(file, await project.read(file.path))
    const size = own.reduce((sum, { text }) => sum + text.length, 0)
    if (size > room) {
      untraced.push(file.path)
      continue
    }
    room -= size
    blocks.push(own)
  }
  return { blocks: blocks.flat(), untraced }
}

/**
 * Takes out of `moved` the lines that the session itself had added. Returns the commands and paths
 * by which it wrote any of the change's language.
 */
async function readSession(
  entries: AsyncIterable<Entry>,
  inquiry: Inquiry,
  moved: Set<string>,
  signal: AbortSignal,
): Promise<string[]> {
  const sources = new SessionSources()
  const stood = new Set<string>()
  const writers: string[] = []
  let characters = 0
  for await (const entry of entries) {
    signal.throwIfAborted()
    if (entry.type === 'patch') {
      const lines = (sign: '+' | '-') =>
        entry.files.flatMap(({ hunks }) => linesOf(hunks, sign)).map((line) => line.trim())
      for (const line of lines('-')) if (moved.has(line)) stood.add(structuredClone(line))
      for (const line of lines('+')) if (!stood.has(line)) moved.delete(line)
    }
    for (const { text, origin, subject } of sources.of(entry)) {
      if (origin.kind === 'file' && inquiry.isInstructions(text)) continue
      const isShared = inquiry.see(text, origin, subject)
      if (isShared && origin.kind === 'written' && writers.length < MAX_WRITERS)
        writers.push(structuredClone(subject.slice(0, 300) + subject.slice(-300)))
      characters += text.length
    }
    if (characters > PAUSE_AFTER_CHARACTERS) {
      characters = 0
      await ownTurn()
    }
  }
  return writers
}

/** The change as its own evidence: what it removed, and what it pins in a manifest. */
function readChange(file: ChangedFile, inquiry: Inquiry, moved: ReadonlySet<string>): void {
  const { path, added, removed } = file
  const stood = removed.filter((line) => moved.has(line.trim()))
  inquiry.see(stood.join('\n'), standing(`${path}, before the change`), path)
  if (!isManifest(path)) return
  const pins = added.map(({ text }) => text.replace(/(?:^|\s)#.*/, '')).join('\n')
  inquiry.versions.see(pins, path, { name: path, class: 'L0', turn: null, ref: null })
}

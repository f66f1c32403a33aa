/** Which turn wrote each line of a file as it is now. Text that is gone is nobody's. */
import { resolve } from 'node:path'
import { parsePatch, type StructuredPatchHunk } from 'diff'
import type { Entry } from '../../sessions/transcript/entries.ts'
import { folderOf, targetsOf, unquoted } from './shell-writes.ts'

/** A line that occurs more often than this says nothing of where a hunk is. */
const MAX_PLACES = 20
/** A shorter line could be part of a command by chance. */
const MIN_SHOWN_CHARACTERS = 12
const HAS_WORD = /[\p{L}\d]/u

export type Write = { readonly turn: number } & (
  { readonly hunks: readonly StructuredPatchHunk[] | null } | { readonly command: string }
)

export type Writes = ReadonlyMap<string, readonly Write[]>

/** By absolute path, oldest first. */
export async function writesOf(
  entries: AsyncIterable<Entry>,
  startFolder: string,
): Promise<Writes> {
  const writes = new Map<string, Write[]>()
  const add = (path: string, write: Write): void => {
    if (!writes.get(path)?.push(write)) writes.set(path, [write])
  }
  let cwd = startFolder
  for await (const entry of entries) {
    if (entry.type === 'settings') cwd = entry.cwd ?? cwd
    if (entry.type === 'patch') {
      for (const { path, hunks, movedFrom } of entry.files) {
        if (movedFrom) {
          writes.set(path, writes.get(movedFrom) ?? [])
          writes.delete(movedFrom)
        }
        add(path, { turn: entry.turn, hunks: parseHunks(hunks) })
      }
    }
    if (entry.type === 'command') {
      const { turn, command } = entry
      const folder = resolve(entry.cwd ?? cwd, folderOf(command))
      for (const target of targetsOf(command)) add(resolve(folder, target), { turn, command })
    }
  }
  return writes
}

/** Null when their line counts do not add up. */
function parseHunks(patch: string): StructuredPatchHunk[] | null {
  try {
    return parsePatch(patch).flatMap(({ hunks }) => hunks)
  } catch {
    return null
  }
}

interface Attribution {
  /** By index into the lines. */
  readonly turns: ReadonlyMap<number, number>
  /** Text that was there before these writes, and that they removed. */
  readonly removed: readonly string[]
}

/** Indentation does not count, since formatters change it. */
export function attribute(lines: readonly string[], writes: readonly Write[]): Attribution {
  const texts = lines.map((line) => line.trim())
  const file: File = {
    texts,
    places: Map.groupBy(texts.keys(), (index) => texts[index]!),
    turns: new Map(),
    removedLater: new Map(),
  }
  for (const write of writes.toReversed()) {
    if ('hunks' in write) claimPatch(file, write.hunks ?? [], write.turn)
    else claimCommand(file, write.command, write.turn)
  }
  const removed = [...file.removedLater].flatMap(([text, times]) => (times > 0 ? text : []))
  return { turns: file.turns, removed }
}

interface File {
  readonly texts: readonly string[]
  readonly places: ReadonlyMap<string, readonly number[]>
  readonly turns: Map<number, number>
  /** How often each text was removed, and not yet matched with the write that had added it. */
  readonly removedLater: Map<string, number>
}

function claimPatch(file: File, hunks: readonly StructuredPatchHunk[], turn: number): void {
  // Counted first, so that a line which a patch only moves stays with the turn that wrote it.
  for (const line of hunks.flatMap(({ lines }) => lines)) {
    const text = line.slice(1).trim()
    if (line.startsWith('-') && HAS_WORD.test(text)) count(file.removedLater, text, 1)
  }
  for (const hunk of hunks) claimHunk(file, hunk, turn)
}

/** Later edits shift a hunk, so each line goes where most of the hunk's lines are found. */
function claimHunk(file: File, { lines, newStart }: StructuredPatchHunk, turn: number): void {
  const side = lines
    .filter((line) => !/^[-\\]/.test(line))
    .map((line) => ({ isAdded: line.startsWith('+'), text: line.slice(1).trim() }))
  const startsFor = (text: string, at: number): number[] => {
    const places = file.places.get(text) ?? []
    return places.length > MAX_PLACES ? [] : places.map((place) => place - at)
  }
  const votes = new Map<number, number>()
  for (const [at, { text }] of side.entries()) {
    if (HAS_WORD.test(text)) for (const start of startsFor(text, at)) count(votes, start, 1)
  }
  const recorded = newStart - 1
  const byFit = (a: number, b: number): number =>
    (votes.get(b) ?? 0) - (votes.get(a) ?? 0) || Math.abs(a - recorded) - Math.abs(b - recorded)

  let lastStart = [recorded, ...votes.keys()].sort(byFit)[0]!
  for (const [at, { isAdded, text }] of side.entries()) {
    if (!isAdded) continue
    if (file.removedLater.get(text)) {
      count(file.removedLater, text, -1)
      continue
    }
    const [start] = [lastStart, ...(HAS_WORD.test(text) ? startsFor(text, at) : [])]
      .filter((start) => file.texts[start + at] === text && !file.turns.has(start + at))
      .sort(byFit)
    if (start === undefined) continue
    file.turns.set(start + at, turn)
    lastStart = start
  }
}

function claimCommand({ texts, turns }: File, command: string, turn: number): void {
  const shown = unquoted(command)
  const wholeLines = new Set(['', ...shown.split('\n').map((line) => line.trim())])
  const isFree = (index: number): boolean => index in texts && !turns.has(index)
  for (const [index, text] of texts.entries()) {
    if (!isFree(index) || text.length < MIN_SHOWN_CHARACTERS) continue
    const bare = unquoted(text)
    if (!HAS_WORD.test(bare) || !(wholeLines.has(bare) || shown.includes(bare))) continue
    turns.set(index, turn)
    // Short and blank lines go with their neighbour.
    for (const step of [-1, 1]) {
      for (let at = index + step; isFree(at) && wholeLines.has(unquoted(texts[at]!)); at += step)
        turns.set(at, turn)
    }
  }
}

function count<Key>(counts: Map<Key, number>, key: Key, change: number): void {
  counts.set(key, (counts.get(key) ?? 0) + change)
}

import { basename, resolve } from 'node:path'
import { Failure } from '../platform/failure.ts'
import { MAX_TEXT_BYTES, revisionOf } from '../platform/files.ts'
import { parseToml, sameValue } from '../platform/toml.ts'
import { inTurns, type Steps } from '../platform/turns.ts'
import type { Change, Edit, Read, Step } from './change.ts'
import { readFor } from './link.ts'
import { editingToml } from './toml/edit.ts'

/** Works out each file's new text. Writes nothing. */
export async function planChange(change: Change, read: Read): Promise<Step[]> {
  for (const [path, revision] of Object.entries(change.expected ?? {})) {
    if (revisionOf(await read(path)) !== revision) {
      throw new Failure('stale', `${path} changed since it was shown. Review it, then try again.`)
    }
  }
  const edits = typeof change.edits === 'function' ? await change.edits(read) : change.edits
  const steps: Step[] = []
  for (const [path, fileEdits] of Map.groupBy(edits, (edit) => resolve(edit.path))) {
    const isLinkItself = fileEdits.find((edit) => edit.kind === 'file')?.replacesLink
    const before = await readFor({ isLinkItself }, path, read)
    const after = await inTurns(applyEdits(before, fileEdits))
    if (after !== null) checkText(path, after)
    const keys = fileEdits.every((edit) => edit.kind !== 'file')
      ? fileEdits.filter((edit) => edit.kind === 'key').map(({ key, marker }) => ({ key, marker }))
      : undefined
    steps.push({ path, before, after, keys, ...(isLinkItself && { isLinkItself }) })
  }
  return steps
}

/** New and changed files, then configs, then deletions: no config points at a missing file. */
export function inWritingOrder(steps: readonly Step[]): Step[] {
  const rank = ({ path, after }: Step) =>
    /(^|\.)config\.toml$/.test(basename(path)) ? 1 : after === null ? 2 : 0
  return steps.toSorted((a, b) => rank(a) - rank(b))
}

export function meansTheSame(candidate: string, text: string, path: string): boolean {
  try {
    return sameValue(parseToml(candidate, path), parseToml(text, path))
  } catch (error) {
    if (error instanceof Failure) return false
    throw error
  }
}

/** Each edit parses its result, and a plan can hold dozens. */
function* applyEdits(before: string | null, edits: readonly Edit[]): Steps<string | null> {
  let text = before
  for (const edit of edits) {
    yield
    text = yield* applyEdit(text, edit)
  }
  return text
}

function* applyEdit(text: string | null, edit: Edit): Steps<string | null> {
  if (edit.kind === 'file') {
    if (edit.text !== null && edit.path.endsWith('.toml')) parseToml(edit.text, edit.path)
    return edit.text
  }
  if (edit.kind === 'layout') {
    return (text !== null && edit.texts.find((old) => meansTheSame(old, text, edit.path))) || text
  }
  if (text === null && edit.value === undefined) return null
  return yield* editingToml(text ?? '', edit, edit.path)
}

/** Refuses text that would not read back as it was written. */
function checkText(path: string, text: string): void {
  if (Buffer.byteLength(text) > MAX_TEXT_BYTES) {
    throw new Failure(
      'too-large',
      `${path} would pass the limit of ${MAX_TEXT_BYTES} bytes. Shorten the text.`,
    )
  }
  if (!text.isWellFormed()) {
    throw new Failure(
      'invalid-text',
      `The text for ${path} holds half of a character (a lone surrogate). Remove it.`,
    )
  }
}

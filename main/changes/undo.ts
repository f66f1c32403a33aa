import { applyPatch, structuredPatch } from 'diff'
import { Failure } from '../platform/failure.ts'
import { formatKey, parseToml, sameValue, valueAt, type TomlValue } from '../platform/toml.ts'
import type { EditedKey, Read, Step } from './change.ts'
import { DIFF_TIMEOUT_MS } from './diff.ts'
import { readFor } from './link.ts'
import { meansTheSame } from './plan.ts'
import { revertValue } from './revert-value.ts'
import { describeKey, editToml, valueSource } from './toml/edit.ts'

/** Works out the steps that take `done` back, keeping whatever else has changed since. */
export async function planUndo(done: readonly Step[], read: Read): Promise<Step[]> {
  const steps: Step[] = []
  for (const step of done.toReversed()) {
    const now = await readFor(step, step.path, read)
    steps.push({ ...step, before: now, after: revert(step, now) })
  }
  return steps
}

function revert(step: Step, now: string | null): string | null {
  if (now === step.after || now === step.before) return step.before
  if (step.isLinkItself) throw conflict(`${step.path} was changed since`)
  if (step.keys) return revertKeys(step, step.keys, now)
  const patched = reversePatch(step, now)
  if (patched !== undefined) return patched
  throw conflict(`${step.path} was changed in the same place since`)
}

function revertKeys(step: Step, keys: readonly EditedKey[], now: string | null): string | null {
  const { path } = step
  const parse = (text: string | null) => parseToml(text ?? '', path)
  const [was, made, current] = [parse(step.before), parse(step.after), parse(now)]
  let text = now ?? ''
  for (const edited of keys.toReversed()) {
    const { key } = edited
    const old = valueAt(was, key)
    const value = revertValue(old, valueAt(made, key), valueAt(current, key))
    if (value === null) throw conflict(`${formatKey(key)} in ${path} was changed again since`)
    if (sameValue(value, old)) text = restoreKey(text, edited, old, step)
    else if (!sameValue(value, valueAt(current, key))) text = editToml(text, { key, value }, path)
  }
  // Where it means the same, the patch is better: it also restores places and comments.
  const patched = reversePatch(step, now)
  if (patched !== undefined && meansTheSame(patched, text, path)) return patched
  return now === null && text === '' ? null : text
}

/** Gives a key its old value, in its old spelling, and its marker only if it had one. */
function restoreKey(
  text: string,
  { key, marker }: EditedKey,
  value: TomlValue | undefined,
  { path, before }: Step,
): string {
  if (value === undefined) return editToml(text, { key, value, marker }, path)
  const isMarked = (source: string) =>
    marker !== undefined && !!describeKey(source, key, path)?.commentAbove?.includes(marker)
  const [marked, wasMarked] = [isMarked(text), isMarked(before ?? '')]
  if (marked === wasMarked && sameValue(valueAt(parseToml(text, path), key), value)) return text
  const base = marked && !wasMarked ? editToml(text, { key, value: undefined, marker }, path) : text
  const spelling = valueSource(before ?? '', key, path)
  return editToml(base, { key, value, spelling, marker: wasMarked ? marker : undefined }, path)
}

function reversePatch({ before, after }: Step, now: string | null): string | undefined {
  if (before === null || after === null || now === null) return undefined
  const options = { context: 2, timeout: DIFF_TIMEOUT_MS }
  const patch = structuredPatch('', '', after, before, '', '', options)
  const patched = patch && applyPatch(now, patch, { autoConvertLineEndings: false })
  return typeof patched === 'string' ? patched : undefined
}

function conflict(cause: string): Failure {
  return new Failure(
    'undo-conflict',
    `Cannot undo: ${cause}. Undo the later change first, or edit it by hand.`,
  )
}

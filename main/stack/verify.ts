import { basename, dirname } from 'node:path'
import type { FileChange } from '../changes/change.ts'
import type { Overlay } from '../codex/config-files.ts'
import type { Subject } from '../codex/survey.ts'
import { Failure } from '../platform/failure.ts'
import type { Homes } from '../platform/homes.ts'
import { assertBasePromptsRemain } from './base-guard.ts'
import type { Measurement } from './measurement.ts'
import type { Measurer } from './measurer.ts'
import { GLOBAL_HOME, problemOf } from './stack.ts'
import type { Target } from './types.ts'

/** A write that has begun is seen through, whoever asked for it. */
const UNSTOPPABLE = new AbortController().signal

/** Refuses a change after which Codex would not start. */
export async function verifyChange(
  files: readonly FileChange[],
  measurer: Measurer,
  homes: Homes,
): Promise<void> {
  await assertBasePromptsRemain(files, overlayOf(files), homes)
  const projects = files
    .filter(({ path }) => basename(path) === 'config.toml' && basename(dirname(path)) === '.codex')
    .filter(({ path }) => dirname(path) !== homes.codex)
    .map(({ path }) => dirname(dirname(path)))
  for (const project of [null, ...projects]) {
    const { refusal } = await attempt(
      { ...GLOBAL_HOME, project, overlay: overlayOf(files) },
      measurer,
    )
    if (refusal) throw refusal
  }
}

/** Verifies as above, and measures what the change does to one target's prompt. */
export async function verifyAndCompare(
  files: readonly FileChange[],
  target: Target,
  measurer: Measurer,
  homes: Homes,
): Promise<{ before?: Measurement; after?: Measurement }> {
  const overlay = overlayOf(files)
  const [before, after] = await Promise.all([
    attempt(target, measurer),
    attempt({ ...target, overlay }, measurer),
    assertBasePromptsRemain(files, overlay, homes),
  ])
  if (after.refusal && !before.refusal) throw after.refusal
  // A project that was already broken is no reason to refuse a change to the user's own config.
  const touchesConfig = files.some(({ path }) => path.endsWith('.toml'))
  if (!after.measurement && touchesConfig) await verifyChange(files, measurer, homes)
  return { before: before.measurement, after: after.measurement }
}

/** A Codex that is missing or failing refuses nothing: editing must work without one. */
async function attempt(
  subject: Subject,
  measurer: Measurer,
): Promise<{ measurement?: Measurement; refusal?: Failure }> {
  try {
    return await measurer.measure(subject, UNSTOPPABLE)
  } catch (error) {
    const { code, message } = problemOf(error)
    if (code !== 'config-refused') return {}
    return { refusal: new Failure(code, `Nothing was changed. ${message}`) }
  }
}

function overlayOf(files: readonly FileChange[]): Overlay {
  return new Map(files.map(({ path, after }) => [path, after]))
}

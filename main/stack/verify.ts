import { basename, dirname } from 'node:path'
import type { FileChange } from '../changes/change.ts'
import type { Overlay } from '../codex/config-files.ts'
import type { Walks } from '../codex/footprint.ts'
import type { Subject } from '../codex/survey.ts'
import { Failure } from '../platform/failure.ts'
import type { Homes } from '../platform/homes.ts'
import { sameValue } from '../platform/toml.ts'
import { assertBasePromptsRemain } from './base-guard.ts'
import type { Measured, Measurer } from './measurer.ts'
import { GLOBAL_HOME, problemOf } from './stack.ts'
import type { Problem, Target } from './types.ts'

/** A write that has begun is seen through, whoever asked for it. */
const UNSTOPPABLE = new AbortController().signal

type Outcome =
  | { readonly measured: Measured; readonly problem?: never }
  | { readonly measured?: never; readonly problem: Problem }

/** Refuses a change after which Codex would not start, in any config that it touches. */
export async function verifyChange(
  files: readonly FileChange[],
  measurer: Measurer,
  homes: Homes,
): Promise<void> {
  const overlay = overlayOf(files)
  await assertBasePromptsRemain(files, overlay, homes)
  for (const target of files.flatMap((file) => targetReading(file, homes) ?? [])) {
    const { problem } = await attempt({ ...target, overlay }, measurer)
    // A Codex that is missing or failing refuses nothing: editing must work without one.
    if (problem?.code === 'config-refused') throw refusal(problem)
  }
}

/** Verifies as above, and measures what the change does to one target's prompt. */
export async function verifyAndCompare(
  files: readonly FileChange[],
  target: Target,
  measurer: Measurer,
  homes: Homes,
): Promise<{ before?: Measured; after?: Measured }> {
  const overlay = overlayOf(files)
  const walks: Walks = new Map()
  const [before, after] = await Promise.all([
    attempt(target, measurer, walks),
    attempt({ ...target, overlay }, measurer, walks),
    assertBasePromptsRemain(files, overlay, homes),
  ])
  if (before.measured && after.problem) throw refusal(after.problem)
  // With a project that was broken already, the changed files are judged by themselves.
  const isProved =
    before.measured && after.measured && coversTheChange(before.measured, after.measured, files)
  if (!isProved) await verifyChange(files, measurer, homes)
  return { before: before.measured, after: after.measured }
}

/** A measurement says nothing of a file that it did not read, or of a key that was overridden. */
function coversTheChange(
  before: Measured,
  { survey, measurement }: Measured,
  files: readonly FileChange[],
): boolean {
  const [was, now] = [before.survey.user.table, survey.user.table]
  const above = [survey.profile, ...measurement.otherLayers.filter(({ overrides }) => overrides)]
  const overridden = above.flatMap((layer) => Object.keys(layer?.table ?? {}))
  const isOnlyUserConfig = files.every(
    ({ path }) => path === survey.user.path || !path.endsWith('.toml'),
  )
  return isOnlyUserConfig && overridden.every((key) => sameValue(was[key], now[key]))
}

/** The plainest target whose start depends on a config file. */
function targetReading({ path, after }: FileChange, homes: Homes): Target | null {
  const [name, profile = null] = /^(?:(.+)\.)?config\.toml$/.exec(basename(path)) ?? []
  if (name === undefined || after === null) return null
  if (dirname(path) === homes.codex) return { ...GLOBAL_HOME, profile }
  return { ...GLOBAL_HOME, project: dirname(dirname(path)) }
}

async function attempt(subject: Subject, measurer: Measurer, walks?: Walks): Promise<Outcome> {
  try {
    return { measured: await measurer.measure(subject, UNSTOPPABLE, { walks }) }
  } catch (error) {
    return { problem: problemOf(error) }
  }
}

function refusal({ code, message }: Problem): Failure {
  return new Failure(code, `Nothing was changed. ${message}`)
}

function overlayOf(files: readonly FileChange[]): Overlay {
  return new Map(files.map(({ path, after }) => [path, after]))
}

import { listProfiles, readProfile, userConfigPath } from '../codex/config-files.ts'
import type { Survey } from '../codex/survey.ts'
import { Failure } from '../platform/failure.ts'
import { readTextFile, revisionOf } from '../platform/files.ts'
import type { Homes } from '../platform/homes.ts'
import { isCancelled } from '../platform/shared-work.ts'
import { parseToml } from '../platform/toml.ts'
import type { Measurement } from './measurement.ts'
import type { Measured, Measurer } from './measurer.ts'
import { rowsOf, totalOf } from './rows.ts'
import type { ConfigStack } from './toggles.ts'
import type { Problem, Stack, Target } from './types.ts'

export const GLOBAL_HOME: Target = { project: null, model: null, profile: null }

export interface Request {
  readonly target: Target
  readonly accept: 'last' | 'current' | 'fresh'
  readonly startMcp?: boolean
  /** The target as it is now, when the caller has just measured it. */
  readonly known?: Measured
}

/** A target's config, and its measurement or the reason that there is none. */
export interface Look {
  readonly config: ConfigStack
  readonly revision: string | null
  readonly measurement: Measurement | undefined
  readonly problem: Problem | null
  readonly projectFolders: readonly string[]
}

export async function lookAt(
  { target, accept, startMcp, known }: Request,
  measurer: Measurer,
  homes: Homes,
  signal: AbortSignal,
): Promise<Look> {
  if (accept === 'last') return withoutSurvey(target, homes, measurer.last(target), null)
  try {
    // A server's tools can change with no file of ours changing, so that run is never reused.
    const fresh = accept === 'fresh' || startMcp
    const measured = known ?? (await measurer.measure({ ...target, startMcp }, signal, { fresh }))
    if (!startMcp) measurer.noteShown(target, measured)
    return fromSurvey(measured.survey, measured.measurement)
  } catch (error) {
    return withoutSurvey(target, homes, undefined, problemOf(error))
  }
}

/** An expected failure as something to show. Anything else is thrown again. */
export function problemOf(error: unknown): Problem {
  if (!(error instanceof Failure) || isCancelled(error)) throw error
  return { code: error.code, message: error.message }
}

function fromSurvey({ user, profile, project }: Survey, measurement: Measurement): Look {
  const { dryRunFailure, otherLayers } = measurement
  return {
    config: { user: user.table, profile, others: otherLayers },
    revision: revisionOf(user.text),
    measurement,
    problem: dryRunFailure === null ? null : { code: 'probe-crashed', message: dryRunFailure },
    projectFolders: project ? [project.cwd, ...project.folders.slice(0, 1)] : [],
  }
}

/** The switches work without a measurement, so the config is read as far as it can be. */
async function withoutSurvey(
  target: Target,
  homes: Homes,
  measurement: Measurement | undefined,
  problem: Problem | null,
): Promise<Look> {
  const path = userConfigPath(homes)
  const others = measurement?.otherLayers ?? []
  const projectFolders = target.project === null ? [] : [target.project]
  let revision: string | null = null
  try {
    const text = await readTextFile(path)
    revision = revisionOf(text)
    const user = parseToml(text ?? '', path)
    const profile =
      target.profile === null ? null : await readProfile(target.profile, homes).catch(() => null)
    return { config: { user, profile, others }, revision, measurement, problem, projectFolders }
  } catch (error) {
    const cause = problemOf(error)
    const config = { user: {}, userProblem: cause.message, profile: null, others }
    return { config, revision, measurement: undefined, problem: cause, projectFolders }
  }
}

export async function stackOf(
  { target, accept, startMcp }: Request,
  look: Look,
  homes: Homes,
): Promise<Stack> {
  const { measurement, problem, revision } = look
  return {
    target,
    codex: measurement?.codex ?? null,
    config: { path: userConfigPath(homes), revision },
    totals: measurement
      ? {
          ...totalOf(measurement.layers),
          model: measurement.model.slug,
          windowTokens: measurement.model.windowTokens,
          windowSource:
            measurement.model.isInCatalog && !measurement.model.hasNoWindow
              ? 'measured'
              : 'predicted',
          tokenizer: 'o200k_base',
          method: measurement.dryRunFailure === null ? 'dry-run' : 'prompt-input',
          measuredAt: measurement.measuredAt,
          outdated: accept === 'last',
        }
      : null,
    problem,
    rows: rowsOf(look),
    mcp: {
      servers: measurement?.mcpServers ?? [],
      started: startMcp === true && measurement !== undefined,
    },
    notes: measurement?.notes ?? [],
    models: measurement?.models ?? [],
    profiles: await listProfiles(homes),
  }
}

/** Tries one lever with the real Codex. */
import type { Change } from '../changes/change.ts'
import type { Homes } from '../platform/homes.ts'
import { formatKey } from '../platform/toml.ts'
import type { Measurement } from '../stack/measurement.ts'
import type { Measured, Measurer } from '../stack/measurer.ts'
import { problemOf } from '../stack/stack.ts'
import type { Candidate } from './candidates.ts'
import { applyChange, configAfter, releaseChange } from './changes.ts'
import type { EarlierConfig } from './earlier.ts'
import { assertWhole, effectOf, type Effect } from './effect.ts'
import { flagOfLever, keyIn, type LeverSpec } from './levers.ts'
import type { Lever, LeverList } from './types.ts'
import { judgeUse, type Evidence } from './use.ts'

/** What all the trials of one list share. */
export interface Bench {
  readonly baseline: Measured
  /** The same with the MCP servers running, if the user asked for that. */
  readonly withServers: Measured | null
  readonly evidence: Evidence
  readonly earlier: EarlierConfig
  readonly measurer: Measurer
  readonly homes: Homes
}

export type Outcome = Lever | LeverList['leftOut'][number]

export async function tryLever(
  candidate: Candidate,
  bench: Bench,
  signal: AbortSignal,
): Promise<Outcome> {
  const { spec, isApplied, isChosenAgainst, whyNot } = candidate
  const { survey, measurement } = bench.baseline
  const key = formatKey(keyIn(spec, survey.user.table))
  if (whyNot !== null) return { key, why: whyNot }
  let effect: Effect
  try {
    effect = await measureEffect(candidate, bench, signal)
  } catch (error) {
    return { key, why: problemOf(error).message }
  }
  const { removedTools, ...saving } = effect
  const unmeasured = unmeasuredPart(candidate, bench)
  if (saving.savedBytes <= 0 && !isApplied && unmeasured === null) {
    const result = saving.savedBytes === 0 ? 'no smaller' : 'larger'
    return { key, why: `Codex's request is ${result} with it.` }
  }
  const place = { survey, homes: bench.homes }
  const { use, isDispensable } = await judgeUse(spec, removedTools, bench.evidence, place)
  const changesSafety = spec.changesSafety || saving.changesSafety
  const isWanted = spec.isSuggested ?? (isUsersOwn(spec) && use.kind === 'unused')
  const isOpen = !isApplied && !isChosenAgainst && !changesSafety && saving.savedBytes > 0
  const { id, name, group, family, value } = spec
  return {
    ...{ id, name, family, key, value, isApplied, unmeasured, use, ...saving, changesSafety },
    group: changesSafety ? 'safety' : group,
    loses: spec.loses + warningAbout(spec, measurement),
    isPreselected: isOpen && isWanted && isDispensable,
  }
}

/** The prompt as it would be after a change. A run with MCP servers is never reused. */
export async function measureWith(
  change: Change,
  { survey: { subject, user } }: Measured,
  { measurer, isPatient }: { measurer: Measurer; isPatient?: boolean },
  signal: AbortSignal,
): Promise<{ text: string | null; measurement: Measurement }> {
  const text = await configAfter(change, user)
  const overlay = new Map([[user.path, text]])
  const options = { fresh: subject.startMcp, isPatient }
  const { measurement } = await measurer.measure({ ...subject, overlay }, signal, options)
  assertWhole(measurement)
  return { text, measurement }
}

async function measureEffect(
  { spec, isApplied }: Candidate,
  { baseline, withServers, earlier, measurer, homes }: Bench,
  signal: AbortSignal,
): Promise<Effect> {
  // Taking a lever back on trial must not start a server that the user has switched off.
  const from = (spec.concernsServers && !isApplied && withServers) || baseline
  // Without its servers running, Codex is shown each of them as disabled already.
  if (spec.group === 'mcp' && from === baseline) return effectOf(from.measurement, from.measurement)
  const change = isApplied ? releaseChange(spec, earlier, homes) : applyChange([spec], homes)
  const { measurement } = await measureWith(change, from, { measurer, isPatient: true }, signal)
  return isApplied
    ? effectOf(measurement, from.measurement)
    : effectOf(from.measurement, measurement)
}

function unmeasuredPart({ spec, isApplied }: Candidate, bench: Bench): string | null {
  if (bench.withServers && !isApplied) return null
  if (spec.group === 'mcp')
    return 'Its saving is known only when measured with MCP servers started.'
  const servers = spec.group === 'plugins' && bench.baseline.survey.pluginServers.get(spec.key[1]!)
  return servers && servers.length > 0
    ? 'Its MCP servers were not started, so their tools are not in the saving.'
    : null
}

function isUsersOwn({ group, skillPaths }: LeverSpec): boolean {
  return group === 'mcp' || group === 'plugins' || skillPaths !== undefined
}

function warningAbout(spec: LeverSpec, { features }: Measurement): string {
  const stage = features.find(({ name }) => name === flagOfLever(spec))?.stage
  return spec.value === true && stage === 'underDevelopment'
    ? ' Codex marks this feature as under development.'
    : ''
}

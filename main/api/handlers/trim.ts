import { isDeepStrictEqual } from 'node:util'
import { readConfigFile, userConfigPath } from '../../codex/config-files.ts'
import { survey } from '../../codex/survey.ts'
import { Failure } from '../../platform/failure.ts'
import type { Measured } from '../../stack/measurer.ts'
import type { Target } from '../../stack/types.ts'
import { checkBudget } from '../../trim/budget.ts'
import { candidatesOf, leverToRelease, pickLevers } from '../../trim/candidates.ts'
import { applyChange, releaseChange } from '../../trim/changes.ts'
import { EarlierConfig } from '../../trim/earlier.ts'
import { assertWhole } from '../../trim/effect.ts'
import { UNUSED_SKILLS, type LeverSpec } from '../../trim/levers.ts'
import { planOf } from '../../trim/plan.ts'
import { Sweep } from '../../trim/sweep.ts'
import type { LeverList } from '../../trim/types.ts'
import { unusedSkillsIn } from '../../trim/use.ts'
import type { Client, Handlers } from '../client.ts'
import type { CallName } from '../contract.ts'
import { readEvidence } from '../workflows/trim-reading.ts'
import { changePrompt } from '../workflows/writing.ts'

const MAX_ATTEMPTS = 3
const NOTHING_YET: LeverList = {
  levers: [],
  isComplete: false,
  areSessionsRead: false,
  leftOut: [],
  notes: [],
}

/** Each connection's newest list, finished or not. */
const sweeps = new WeakMap<Client, Sweep>()

export const handlers: Handlers<Extract<CallName, `trim.${string}`>> = {
  async 'trim.levers'({ target, accept, ids, startMcp = false }, client) {
    if (accept === 'known') {
      const sweep = sweepFor(target, client)
      const serves = sweep && (sweep.bench.withServers !== null) === startMcp
      return serves && (await isCurrent(sweep.bench.baseline, client)) ? sweep.list : NOTHING_YET
    }
    const signal = client.supersede('trim.levers')
    // A file that changes between two trials would pass for the effect of a lever.
    for (let count = 1; count <= MAX_ATTEMPTS; count++) {
      const sweep = await startSweep(target, startMcp, client, signal)
      await sweep.run(client.progressOf('trim.levers'), signal, ids)
      if (await isCurrent(sweep.bench.baseline, client)) return sweep.list
    }
    throw keepsChanging()
  },

  async 'trim.plan'({ target, ids, startMcp = false }, client) {
    const signal = client.supersede('trim.plan')
    for (let count = 1; count <= MAX_ATTEMPTS; count++) {
      const baseline = await measureBaseline(target, startMcp, client, signal)
      const specs = await leversFor(ids, target, baseline, client)
      const plan = await planOf(specs, baseline, client.services, signal)
      if (await isCurrent(baseline, client)) return plan
    }
    throw keepsChanging()
  },

  async 'trim.apply'({ ids, revision, ...request }, client) {
    const { homes, measurer } = client.services
    const baseline = await measurer.measure(request.target, client.closed)
    const specs = await leversFor(ids, request.target, baseline, client)
    const expected = revision === undefined ? undefined : { [userConfigPath(homes)]: revision }
    return changePrompt({ ...applyChange(specs, homes), expected }, request, client)
  },

  async 'trim.release'({ id, ...request }, client) {
    const { homes } = client.services
    const earlier = await earlierConfig(client)
    const { table } = await readConfigFile(userConfigPath(homes), homes)
    const change = releaseChange(leverToRelease(id, table, earlier), earlier, homes)
    return changePrompt(change, request, client)
  },

  'trim.budget': ({ target, maxTokens, startMcp, fresh }, { services, closed }) =>
    checkBudget({ ...target, startMcp }, maxTokens, services, closed, { fresh }),
}

async function startSweep(
  target: Target,
  startMcp: boolean,
  client: Client,
  signal: AbortSignal,
): Promise<Sweep> {
  const { measurer, homes } = client.services
  const [baseline, withServers, evidence, earlier] = await Promise.all([
    measureBaseline(target, false, client, signal),
    startMcp ? measureBaseline(target, true, client, signal) : null,
    readEvidence(target, client, signal),
    earlierConfig(client),
  ])
  signal.throwIfAborted()
  const sweep = new Sweep({ baseline, withServers, evidence, earlier, measurer, homes })
  sweeps.set(client, sweep)
  return sweep
}

function sweepFor(target: Target, client: Client): Sweep | undefined {
  const sweep = sweeps.get(client)
  const subject = sweep?.bench.baseline.survey.subject
  return isDeepStrictEqual(subject, { ...target, startMcp: false }) ? sweep : undefined
}

async function measureBaseline(
  target: Target,
  startMcp: boolean,
  { services }: Client,
  signal: AbortSignal,
): Promise<Measured> {
  const subject = { ...target, startMcp }
  const measured = await services.measurer.measure(subject, signal, { fresh: startMcp })
  assertWhole(measured.measurement)
  return measured
}

async function isCurrent({ survey: was }: Measured, { services }: Client): Promise<boolean> {
  const now = await survey(was.subject, services)
  return now.fingerprint === was.fingerprint
}

/** The unused skills are those that this connection was shown, if it was shown any list. */
async function leversFor(
  ids: readonly string[],
  target: Target,
  baseline: Measured,
  client: Client,
): Promise<LeverSpec[]> {
  const unused = ids.includes(UNUSED_SKILLS)
    ? unusedSkillsIn(
        sweepFor(target, client)?.bench.evidence ??
          (await readEvidence(target, client, client.closed)),
      )
    : []
  return pickLevers(ids, candidatesOf(baseline, unused, await earlierConfig(client)))
}

async function earlierConfig({ services }: Client): Promise<EarlierConfig> {
  return new EarlierConfig((await services.writer()).history, userConfigPath(services.homes))
}

function keepsChanging(): Failure {
  return new Failure(
    'overtaken',
    "The prompt's files keep changing while it is measured. Try again when they have settled.",
  )
}

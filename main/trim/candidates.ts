/** Which levers concern one prompt, and which of them need no trial to be ruled out. */
import { tableOf } from '../codex/config-files.ts'
import { Failure } from '../platform/failure.ts'
import { sameValue, valueAt, type TomlTable } from '../platform/toml.ts'
import { RULES_KEY } from '../skills/rules.ts'
import type { Measured } from '../stack/measurer.ts'
import { effectiveValue, type ConfigStack } from '../stack/toggles.ts'
import { disabledPaths, type EarlierConfig } from './earlier.ts'
import {
  flagOfLever,
  keyIn,
  LEVERS,
  pluginLever,
  serverLever,
  skillsLever,
  TRIMMED_SKILLS,
  UNUSED_SKILLS,
  type LeverSpec,
} from './levers.ts'

export interface Candidate {
  readonly spec: LeverSpec
  readonly isApplied: boolean
  /** The user gave its key another value, so has chosen against it. */
  readonly isChosenAgainst: boolean
  readonly whyNot: string | null
}

export function candidatesOf(
  baseline: Measured,
  unusedSkills: readonly string[],
  earlier: EarlierConfig,
): Candidate[] {
  const config = configOf(baseline)
  const tables = [baseline.survey.personal, ...config.others.map(({ table }) => table)]
  const keyed = [...new Map(tables.flatMap(keyedLevers).map((spec) => [spec.id, spec])).values()]
  const unused = unusedSkills.length > 0 ? [skillsLever(UNUSED_SKILLS, unusedSkills)] : []
  const plain = { isChosenAgainst: false, whyNot: null }
  return [
    ...keyed.map((spec) => judge(spec, config, baseline)),
    ...unused.map((spec) => ({ ...plain, spec, isApplied: false })),
    ...trimmedSkills(config.user, earlier).map((spec) => ({ ...plain, spec, isApplied: true })),
  ]
}

/** The levers for these ids, or a refusal that names the first that cannot be applied. */
export function pickLevers(ids: readonly string[], candidates: readonly Candidate[]): LeverSpec[] {
  return [...new Set(ids)].map((id) => {
    const found = candidates.find(({ spec }) => spec.id === id)
    if (!found) throw noSuchLever(id)
    if (found.whyNot === null) return found.spec
    throw new Failure('lever-left-out', `${id} is not offered. ${found.whyNot}`)
  })
}

/** Needs no measurement, so a lever can be taken back even where Codex no longer starts. */
export function leverToRelease(id: string, user: TomlTable, earlier: EarlierConfig): LeverSpec {
  const specs = id === TRIMMED_SKILLS ? trimmedSkills(user, earlier) : keyedLevers(user)
  const found = specs.find((spec) => spec.id === id)
  if (found) return found
  throw noSuchLever(id)
}

function noSuchLever(id: string): Failure {
  return new Failure('no-such-lever', `There is no lever "${id}" here. Pick one from the list.`)
}

function keyedLevers(table: TomlTable): LeverSpec[] {
  return [
    ...LEVERS,
    ...Object.keys(tableOf(table.mcp_servers)).map(serverLever),
    ...Object.keys(tableOf(table.plugins)).map(pluginLever),
  ]
}

function trimmedSkills(user: TomlTable, earlier: EarlierConfig): LeverSpec[] {
  const disabled = new Set(disabledPaths(valueAt(user, RULES_KEY)))
  const paths = disabled.size > 0 ? earlier.trimmedSkills().filter((p) => disabled.has(p)) : []
  return paths.length > 0 ? [skillsLever(TRIMMED_SKILLS, paths)] : []
}

/** A measurement keeps only some keys of the other layers; the survey has their files whole. */
function configOf({ survey, measurement }: Measured): ConfigStack {
  const files = [survey.system, ...(survey.project?.configs ?? [])]
  const others = measurement.otherLayers.map((layer) => ({
    ...layer,
    table: files.find(({ path }) => path === layer.source)?.table ?? layer.table,
  }))
  return { user: survey.user.table, profile: survey.profile, others }
}

function judge(spec: LeverSpec, config: ConfigStack, { measurement }: Measured): Candidate {
  const read = (table: TomlTable) => valueAt(table, keyIn(spec, table))
  const inFile = read(config.user)
  const isApplied = sameValue(inFile, spec.value)
  const isOwnThing = spec.group === 'mcp' || spec.group === 'plugins'
  const flagName = flagOfLever(spec)
  const flag = measurement.features.find(({ name }) => name === flagName)
  const { value, origin } = effectiveValue(config, read)
  const byDefault = spec.isDefault ? spec.value : flag?.defaultEnabled

  const whyNot = (): string | null => {
    if (origin?.overrides) return `${origin.source} sets this key, and wins over config.toml.`
    if (isOwnThing && valueAt(config.user, spec.key.slice(0, -1)) === undefined)
      return 'It is not set up in config.toml. Switch it off in the file that has it.'
    if (flagName !== null && !flag && measurement.features.length > 0)
      return `Codex ${measurement.codex.version} has no such feature.`
    if (isApplied) return null
    if (sameValue(value ?? byDefault, spec.value))
      return origin ? `${origin.source} sets this already.` : "This is Codex's default already."
    const { layer } = spec
    if (!layer || measurement.layers.some(({ id }) => layer.test(id))) return null
    const { withheld } = measurement
    if (withheld?.ids.some((id) => layer.test(id))) return withheld.reason
    return 'What it takes away is not in the measured request.'
  }
  const isChosenAgainst = !isOwnThing && !isApplied && inFile !== undefined
  return { spec, isApplied, isChosenAgainst, whyNot: whyNot() }
}

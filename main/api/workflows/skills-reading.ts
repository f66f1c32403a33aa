/** Gathers what a skills catalog follows from: config, disk, and the installed Codex. */
import { windowOf } from '../../codex/models.ts'
import { assertMeasurable } from '../../codex/versions.ts'
import { runJob } from '../../platform/worker.ts'
import type { Style } from '../../skills/catalog/catalog.ts'
import {
  assumedStyle,
  learnBundled,
  learnStyle,
  OMIT_DESCRIPTIONS,
  styleSettings,
  type Asking,
  type StyleSettings,
} from '../../skills/catalog/installed.ts'
import { ignoredRules } from '../../skills/notices.ts'
import { predict, type Prediction, type Situation } from '../../skills/catalog/predict.ts'
import scanWorker from '../../skills/discovery/scan-worker.ts?modulePath'
import type { Root, Scan } from '../../skills/discovery/scan.ts'
import type { FoundSkill } from '../../skills/discovery/scan.ts'
import { SKILLS_LAYER } from '../../skills/catalog/sent-catalog.ts'
import { readSkillsConfig } from '../../skills/skills-config.ts'
import type { SkillNotice, Skills } from '../../skills/types.ts'
import type { Measurement } from '../../stack/measurement.ts'
import { problemOf } from '../../stack/stack.ts'
import { featureToggleId } from '../../stack/toggles.ts'
import type { Problem, Target } from '../../stack/types.ts'
import type { Client } from '../client.ts'

const REMEMBERED_ANSWERS = 64

export interface Reading extends Situation {
  readonly target: Target
  readonly byPath: ReadonlyMap<string, FoundSkill>
  readonly settings: StyleSettings
  readonly notices: readonly SkillNotice[]
  readonly measurement: Measurement | undefined
  readonly problem: Problem | null
  /** Null when there is no Codex that answers. */
  readonly asking: Asking | null
  /** Uncorrected by Codex, so that it compares fairly with another prediction. */
  predicted(): Promise<Prediction>
  shown(): Promise<Skills>
}

export async function readSkills(
  target: Target,
  client: Client,
  signal: AbortSignal,
): Promise<Reading> {
  const { services } = client
  const config = await readSkillsConfig(target, services)
  const bundledRoot = config.roots.find(({ scope }) => scope === 'system')
  let problem: Problem | null = null
  const noteProblem = (error: unknown): undefined => void (problem ??= problemOf(error))

  const askCodex = async () => {
    const asking = { codex: await services.codex.find(), env: services.env, signal: client.closed }
    assertMeasurable(await services.codex.version(asking.codex, signal))
    const [measured, bundled] = await Promise.all([
      services.measurer.measure(target, signal).catch(noteProblem),
      bundledRoot ? remembered(learnBundled, bundledRoot, asking, client) : [],
    ])
    const measurement = measured?.measurement
    const settings = styleSettings(config.table, measurement?.model.slug ?? target.model)
    const style = await remembered(learnStyle, settings, asking, client)
    return { asking, measurement, bundled, settings, style }
  }
  const scan = (roots: readonly Root[]): Promise<Scan> =>
    runJob(scanWorker, roots, client.progressOf('skills.read'), signal)
  const ownRoots = config.roots.filter((root) => root !== bundledRoot)
  const [own, installed] = await Promise.all([scan(ownRoots), askCodex().catch(noteProblem)])
  const bundled = installed?.bundled ?? (bundledRoot ? (await scan([bundledRoot])).skills : [])

  const found = [...bundled, ...own.skills]
  // Only later versions leave descriptions out.
  const isOld = (problem as Problem | null)?.code === 'codex-unsupported'
  const table = isOld ? { features: { [OMIT_DESCRIPTIONS]: false } } : config.table
  const settings = installed?.settings ?? styleSettings(table, target.model)
  const measurement = installed?.measurement
  let prediction: Promise<Prediction> | undefined
  let skills: Promise<Skills> | undefined
  const reading: Reading = {
    target,
    config,
    found,
    byPath: new Map(found.map((skill) => [skill.path, skill])),
    settings,
    style: installed?.style ?? assumedStyle(settings),
    windowTokens: measurement?.model.hasNoWindow
      ? null
      : (measurement?.model.windowTokens ?? windowOf(undefined, config.table.model_context_window)),
    notices: [...config.notices, ...ignoredRules(config.rules, found), ...own.notices],
    measurement,
    problem,
    asking: installed?.asking ?? null,
    predicted: () => (prediction ??= predict(reading)),
    shown: () => (skills ??= skillsOf(reading)),
  }
  return reading
}

async function skillsOf(reading: Reading): Promise<Skills> {
  const { config, measurement, problem, style, notices } = reading
  const layer = measurement?.layers.find(({ id }) => id === SKILLS_LAYER)
  const isMeasured =
    measurement !== undefined &&
    !config.needsAccount &&
    (layer !== undefined || !config.isSwitchedOff)
  const prediction = await predict(reading, isMeasured ? (layer?.text ?? '') : undefined)
  const hasFlag =
    measurement?.features.some(({ name }) => name === OMIT_DESCRIPTIONS) ?? !style.sendsDescriptions
  return {
    codex: measurement?.codex ?? null,
    source: isMeasured ? 'measured' : 'predicted',
    problem,
    projectRoot: config.projectRoot,
    isSwitchedOff: config.isSwitchedOff,
    descriptions: {
      areSent: style.sendsDescriptions,
      toggleId: hasFlag ? featureToggleId(OMIT_DESCRIPTIONS) : null,
    },
    budget: prediction.budget,
    counts: prediction.counts,
    skills: prediction.skills,
    catalog:
      layer && isMeasured ? { text: layer.text, bytes: layer.bytes, tokens: layer.tokens } : null,
    disagreement: prediction.disagreement,
    notices,
    places: config.places,
  }
}

/** The catalog's wording once descriptions are switched on or off. */
export async function styleWith(
  descriptions: boolean,
  { settings, asking }: Reading,
  client: Client,
): Promise<Style> {
  const features = { ...settings.features, [OMIT_DESCRIPTIONS]: !descriptions }
  const changed = { ...settings, features }
  return asking ? remembered(learnStyle, changed, asking, client) : assumedStyle(changed)
}

/** An answer holds until Codex is updated. */
async function remembered<Question, Answer>(
  ask: (question: Question, asking: Asking) => Promise<Answer>,
  question: Question,
  asking: Asking,
  { services }: Client,
): Promise<Answer> {
  const shelf = services.cache.shelf<Answer>('skills-3', REMEMBERED_ANSWERS)
  const key = JSON.stringify([asking.codex.stamp, question])
  const known = shelf.get(key)
  if (known) return known
  const answer = await ask(question, asking)
  shelf.put([[key, answer]])
  return answer
}

/** Why a layer is not in the request. */
import { valueAt } from '../platform/toml.ts'
import type { KnownLayer } from './known-layers.ts'
import type { Measurement } from './measurement.ts'
import { effectiveValue, featureToggleId, readToggle, type ConfigStack } from './toggles.ts'
import type { AbsenceReason, Absent, Problem } from './types.ts'

const LABELS: Record<AbsenceReason, string> = {
  'empty-file': 'Empty file',
  'switched-off': 'Switched off',
  'not-used-by-model': 'Not used by this model',
  'only-on-change': 'Sent only on change',
  'needs-account': 'Needs an account',
  'unexpanded-template': 'Unexpanded template',
  'could-not-be-read': 'Could not be read',
  'nothing-to-send': 'Nothing to send',
  'not-run': 'Not measured',
}
const PROVED_BY_MEASURING: readonly AbsenceReason[] = [
  'empty-file',
  'switched-off',
  'not-used-by-model',
  'nothing-to-send',
]

export interface Circumstances {
  readonly config: ConfigStack
  readonly measurement: Measurement | undefined
  readonly problem: Problem | null
  /** The folder that is measured, and its root, as the config would name them. */
  readonly projectFolders: readonly string[]
}

function absent(reason: AbsenceReason, explanation: string, path: string | null = null): Absent {
  const source = PROVED_BY_MEASURING.includes(reason) ? 'measured' : 'unobserved'
  return { state: 'absent', source, reason, label: LABELS[reason], explanation, path }
}

export function explainAbsence(
  id: string,
  layer: KnownLayer,
  circumstances: Circumstances,
): Absent {
  const { config, measurement, problem } = circumstances
  const unobservable = neverMeasured(id, layer)
  if (unobservable) return unobservable
  if (measurement === undefined) {
    return problem
      ? absent('could-not-be-read', problem.message)
      : absent('not-run', 'The first measurement is under way.')
  }
  const { governedBy } = layer
  const toggleId =
    'switch' in governedBy
      ? governedBy.switch
      : 'feature' in governedBy && featureToggleId(governedBy.feature)
  const toggle = toggleId && readToggle(toggleId, config, measurement)
  const isDefaultKnown = 'switch' in governedBy || measurement.features.length > 0
  if (toggle && !toggle.effective && isDefaultKnown) {
    const where = toggle.decidedBy?.source ?? 'your config.toml'
    const isSet = toggle.decidedBy !== null || toggle.inFile !== null
    const explanation = isSet
      ? `${toggle.key} is false in ${where}.`
      : `${toggle.key} is off by default.`
    return absent('switched-off', explanation, toggle.decidedBy?.source ?? null)
  }
  const { withheld } = measurement
  if (withheld?.ids.includes(id)) return absent('could-not-be-read', withheld.reason)
  return hiddenFromFallback(id, layer, measurement) ?? onButEmpty(id, measurement, circumstances)
}

function neverMeasured(id: string, { governedBy }: KnownLayer): Absent | null {
  if (!('kind' in governedBy)) return null
  if (governedBy.kind === 'on-change') {
    return absent(
      'only-on-change',
      'It announces a change within a session, so a first request never holds it.',
    )
  }
  if (id === 'git_attribution.instructions') {
    return absent(
      'needs-account',
      "Your account's attribution policy decides this, and no config key does. With the policy off, a new session gets nothing, and a session that had the instruction is told to stop. Measuring never uses your sign-in, so it cannot see which applies.",
    )
  }
  if (governedBy.kind === 'account') {
    return absent(
      'needs-account',
      'Measuring never uses your sign-in, so these are not in the total.',
    )
  }
  if (governedBy.kind !== 'extension') return null
  return absent(
    'not-run',
    'Codex does not list what extensions will add, and measuring never runs a hook. Whatever they add comes on top of the total.',
  )
}

function hiddenFromFallback(
  id: string,
  { governedBy }: KnownLayer,
  measurement: Measurement,
): Absent | null {
  const { dryRunFailure, isBaseTemplate, model } = measurement
  if (dryRunFailure === null) return null
  if (id === 'model.base_instructions' && isBaseTemplate) {
    return absent(
      'unexpanded-template',
      `The catalog has only a template for ${model.slug}. Codex fills it in before sending, so it is not shown.`,
    )
  }
  const mayBeHidden = id === 'tools' || id === 'model.base_instructions' || 'feature' in governedBy
  return mayBeHidden ? absent('could-not-be-read', dryRunFailure) : null
}

function onButEmpty(id: string, measurement: Measurement, circumstances: Circumstances): Absent {
  const { model } = measurement
  const notUsed = absent('not-used-by-model', `Codex does not send this to ${model.slug}.`)
  switch (id) {
    case 'model.base_instructions':
      return absent(
        'switched-off',
        'instructions is set to an empty string, which removes the base prompt.',
      )
    case 'generic.developer_instructions': {
      const { origin } = effectiveValue(
        circumstances.config,
        (table) => table.developer_instructions,
      )
      if (!origin?.overrides)
        return absent('nothing-to-send', 'developer_instructions holds no text.')
      return absent(
        'switched-off',
        `${origin.source} sets developer_instructions to an empty string.`,
        origin.source,
      )
    }
    case 'memories.instructions':
      return absent('nothing-to-send', 'Codex has no summary of memories to send.')
    case 'host_skills.instructions':
      return absent('nothing-to-send', 'Codex found no skill to list.')
    case 'collaboration_mode.instructions':
      return absent(
        'only-on-change',
        `${model.slug} gets this when a mode such as Plan is chosen, and not in the default mode.`,
      )
    case 'apps.instructions':
      if (!model.usesApps) return notUsed
      return absent(
        'needs-account',
        'It is sent when you are signed in and have a connector. Measuring never uses your sign-in.',
      )
    case 'plugins.usage_instructions':
      return model.usesPlugins ? absent('nothing-to-send', 'No plugin is enabled.') : notUsed
    case 'multi_agent.role_instructions':
    case 'multi_agent.mode_instructions':
      return absent(
        'not-used-by-model',
        `Codex does not send this to ${model.slug} with this config.`,
      )
    case 'agents_md.instructions':
      return noAgentsFile(measurement, circumstances)
    default:
      return absent('nothing-to-send', 'Codex had nothing to send for it.')
  }
}

function noAgentsFile(
  { emptyAgentsFile }: Measurement,
  { config, projectFolders }: Circumstances,
): Absent {
  const trust = projectFolders
    .map((folder) => valueAt(config.user, ['projects', folder, 'trust_level']))
    .find((level) => level !== undefined)
  if (trust === 'untrusted') {
    return absent(
      'switched-off',
      'The project is marked untrusted, so Codex skips its AGENTS.md files, and there is no global text.',
    )
  }
  const cap = effectiveValue(config, (table) => table.project_doc_max_bytes).value
  if (cap === 0 && projectFolders.length > 0) {
    return absent(
      'switched-off',
      "project_doc_max_bytes is 0, so Codex skips the project's files, and there is no global text.",
    )
  }
  if (emptyAgentsFile !== null)
    return absent('empty-file', `${emptyAgentsFile} exists but holds no text.`, emptyAgentsFile)
  return absent('nothing-to-send', 'Codex found no AGENTS.md to send.')
}

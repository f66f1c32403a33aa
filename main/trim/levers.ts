/** The levers, as data. Whether one works, and what it saves, is for Codex to say. */
import { basename, dirname } from 'node:path'
import { counted } from '../platform/figure.ts'
import { formatKey, type KeyPath, type TomlTable, type TomlValue } from '../platform/toml.ts'
import { RULES_KEY } from '../skills/rules.ts'
import { featureToggleId, keyOf, SWITCHES, type SwitchId } from '../stack/toggles.ts'
import type { Lever } from './types.ts'

const NAMED_SKILLS = 8

export interface LeverSpec extends Pick<
  Lever,
  'id' | 'name' | 'group' | 'family' | 'loses' | 'changesSafety'
> {
  readonly key: KeyPath
  readonly value: TomlValue
  /** Part of the default plan, unless the user set the key or used the thing lately. */
  readonly isSuggested?: true
  /** Its tools as sessions name them, where one model's request does not show them all. */
  readonly tools?: RegExp
  /** It acts only on layers with such a label, so a request without one needs no trial. */
  readonly layer?: RegExp
  /** Codex's default is the lever's value, so there is something to save only if it was changed. */
  readonly isDefault?: true
  /** What it saves depends on the MCP servers. */
  readonly concernsServers?: true
  /** For a lever that adds `[[skills.config]]` entries, in place of setting its key. */
  readonly skillPaths?: readonly string[]
}

type Details = Omit<LeverSpec, 'id' | 'key' | 'value' | 'changesSafety'>

function lever(key: KeyPath, value: TomlValue, details: Details): LeverSpec {
  return { id: formatKey(key), key, value, changesSafety: details.group === 'safety', ...details }
}

const switchOff = (id: SwitchId, details: Details) => lever(SWITCHES[id].key, false, details)
const feature = (flag: string, value: boolean, details: Details) =>
  lever(['features', flag], value, details)

const TOOL = { group: 'tools', family: 'tools' } as const
const SKILLS = { group: 'skills', family: 'skills', layer: /^host_skills\./ } as const
const CONTEXT = { group: 'layers', family: 'context' } as const
const SAFETY = { group: 'safety', family: 'rules' } as const

export const BUNDLED_SKILLS = lever(['skills', 'bundled', 'enabled'], false, {
  ...SKILLS,
  name: 'Bundled skills',
  loses: 'The skills that come with Codex, such as imagegen and skill-creator. Yours stay.',
  isSuggested: true,
})

export const SKILLS_CATALOG = switchOff('skills', {
  ...SKILLS,
  name: 'Skills catalog',
  loses: 'The model is not told of any skill, so it picks none by itself.',
})

export const LEVERS: readonly LeverSpec[] = [
  switchOff('agents', {
    group: 'layers',
    family: 'agents',
    name: 'Sub-agents',
    loses: 'Codex cannot hand work to other agents, and does all of it in one thread.',
    tools: /^(collaboration|multi_agent\w*)\.|\bspawn_agent$/,
    isSuggested: true,
  }),
  lever(['web_search'], 'disabled', {
    ...TOOL,
    name: 'Web search',
    loses: 'Codex cannot search the web or open pages with its own tool.',
    tools: /^web[._]/,
    isSuggested: true,
  }),
  lever(['personality'], 'none', {
    group: 'layers',
    family: 'base',
    name: 'Personality',
    loses: 'The part of the base prompt that sets the tone and writing style of answers.',
    isSuggested: true,
  }),
  lever(['tools', 'experimental_request_user_input', 'enabled'], false, {
    ...TOOL,
    name: 'Question forms',
    loses: 'The tool that asks you questions with choices. Codex can still ask in its answer.',
    tools: /\brequest_user_input/,
    isSuggested: true,
  }),
  feature('sleep_tool', false, {
    ...TOOL,
    name: 'Sleep',
    loses: 'The tool that waits for a given time. Codex can still wait in the shell.',
    tools: /^clock\.sleep$/,
    isSuggested: true,
  }),
  feature('goals', false, {
    ...TOOL,
    name: 'Goals',
    loses: 'Codex cannot set or track a long-running goal.',
    tools: /_goal$/,
  }),
  feature('view_image', false, {
    ...TOOL,
    name: 'View images',
    loses: 'Codex cannot open an image file by itself, such as a screenshot that it took.',
    tools: /\bview_image$/,
  }),
  lever(['tools', 'update_plan', 'enabled'], false, {
    ...TOOL,
    name: 'Plan checklist',
    loses: 'The checklist in which Codex shows its steps.',
    tools: /\bupdate_plan$/,
    isDefault: true,
  }),
  feature('model_catalog_lookup', false, {
    group: 'tools',
    family: 'agents',
    name: 'Sub-agent model list',
    loses: 'Codex cannot look up which models a sub-agent may run on.',
    tools: /\blist_agent_models$/,
  }),
  lever(['features', 'multi_agent_v2', 'root_agent_usage_hint_text'], '', {
    group: 'layers',
    family: 'agents',
    name: 'Sub-agent guidance',
    loses: 'The advice on leading sub-agents. Their tools stay.',
    tools: /\bspawn_agent$/,
    layer: /^multi_agent\./,
  }),
  feature('unified_exec_tty', false, {
    ...TOOL,
    name: 'Terminal for commands',
    loses: 'Commands get no terminal, so interactive programs may not work.',
  }),
  feature('defer_current_time_tool', true, {
    ...TOOL,
    name: 'Clock tool up front',
    loses: 'Codex has to load the tool that tells the time before it can use it.',
  }),
  feature('deferred_tool_world_state', false, {
    ...TOOL,
    name: 'List of deferred tools',
    loses: 'The model is not told which tools load on demand, MCP servers among them.',
    layer: /^tools\.deferred_namespaces$/,
    concernsServers: true,
  }),
  feature('omit_tool_namespace_descriptions', true, {
    ...TOOL,
    name: 'Descriptions of deferred tools',
    loses: 'The model must choose among the tools that load on demand by name alone.',
    layer: /^tools\.deferred_namespaces$/,
    concernsServers: true,
  }),
  switchOff('collaboration', {
    group: 'layers',
    family: 'rules',
    name: 'Collaboration mode',
    loses: 'The model is not told how to behave in a mode, so Plan mode loses its instructions.',
    layer: /^collaboration_mode\./,
  }),
  switchOff('apps', {
    group: 'layers',
    family: 'skills',
    name: 'Apps guidance',
    loses: 'The model is not told how to use the connectors of your account.',
    layer: /^apps\./,
  }),
  feature('memories', false, {
    ...CONTEXT,
    name: 'Memories',
    loses: 'Codex neither reads nor adds to its notes on earlier sessions.',
  }),
  feature('token_budget', false, {
    ...CONTEXT,
    name: 'Context window budget',
    loses: 'The model is not told how much of its window is left.',
  }),
  feature('current_time_reminder', false, {
    ...CONTEXT,
    name: 'Time reminders',
    loses: 'The model is not told the time as the session goes on.',
  }),
  feature('deferred_executor', false, {
    ...CONTEXT,
    name: 'Deferred environments',
    loses: 'A turn waits until its execution environment is ready.',
  }),
  BUNDLED_SKILLS,
  SKILLS_CATALOG,
  feature('omit_skill_descriptions', true, {
    ...SKILLS,
    name: 'Skill descriptions',
    loses: 'The model must choose a skill by its name alone.',
  }),
  feature('compress_skill_paths', true, {
    ...SKILLS,
    name: 'Full skill paths',
    loses: "The model has to work out each skill's path from its name and root.",
  }),
  lever(['approval_policy'], 'never', {
    ...SAFETY,
    name: 'Approval requests',
    loses: 'Codex never asks you for approval. What the sandbox forbids just fails.',
  }),
  switchOff('permissions', {
    ...SAFETY,
    name: 'Permissions text',
    loses: 'The model is not told what the sandbox allows, or how to ask for more.',
    layer: /^permissions\./,
  }),
  switchOff('environment', {
    ...SAFETY,
    family: 'context',
    name: 'Environment context',
    loses: 'The model is not told the folder, shell and date, or what it may read and write.',
    layer: /^environments\./,
  }),
  feature('defer_environment_context', true, {
    ...SAFETY,
    family: 'context',
    name: 'Environment up front',
    loses: 'The model learns the folder and what it may write only if it asks.',
    layer: /^environments\./,
  }),
  feature('exec_permission_approvals', true, {
    ...SAFETY,
    name: 'Usual way of approving',
    loses: 'The model is told to ask for extra permissions with each command instead.',
  }),
  feature('request_permissions_tool', false, {
    ...SAFETY,
    name: 'Permission requests',
    loses: 'The tool that asks you for wider permissions.',
  }),
  feature('shell_tool', false, {
    ...SAFETY,
    family: 'tools',
    name: 'Shell',
    loses: 'Codex cannot run commands, so it cannot build, test or search.',
  }),
]

export function serverLever(name: string): LeverSpec {
  return lever(['mcp_servers', name, 'enabled'], false, {
    group: 'mcp',
    family: 'tools',
    name: `MCP server ${name}`,
    loses: 'Its tools and resources: Codex no longer starts it.',
    concernsServers: true,
  })
}

export function pluginLever(id: string): LeverSpec {
  return lever(['plugins', id, 'enabled'], false, {
    group: 'plugins',
    family: 'skills',
    name: `Plugin ${id}`,
    loses: 'All that the plugin brings: its skills, and any MCP servers, hooks and apps.',
    concernsServers: true,
  })
}

export const UNUSED_SKILLS = 'unused-skills'
export const TRIMMED_SKILLS = 'trimmed-skills'

/** The skills that sessions show to be unused, or those that an earlier trim disabled as such. */
export function skillsLever(
  id: typeof UNUSED_SKILLS | typeof TRIMMED_SKILLS,
  skillPaths: readonly string[],
): LeverSpec {
  const names = skillPaths.slice(0, NAMED_SKILLS).map((path) => basename(dirname(path)))
  const rest = skillPaths.length - names.length
  const entries = skillPaths.map((path) => ({ path, enabled: false }))
  const details = {
    group: 'skills',
    family: 'skills',
    name: counted(skillPaths.length, id === UNUSED_SKILLS ? 'unused skill' : 'trimmed skill'),
    loses: `Codex no longer loads ${names.join(', ')}${rest > 0 ? ` and ${rest} more` : ''}. The files stay.`,
    skillPaths,
  } as const
  return { ...lever(RULES_KEY, entries, details), id }
}

export function flagOfLever({ key }: LeverSpec): string | null {
  return key.length === 2 && key[0] === 'features' ? key[1]! : null
}

/** Where a lever's value lives in this config. */
export function keyIn(spec: LeverSpec, table: TomlTable): KeyPath {
  const flag = flagOfLever(spec)
  return flag === null ? spec.key : keyOf(featureToggleId(flag), table)
}

/** What we can say about the labels that we have met. Sizes, order and text come from Codex. */
import type { SwitchId } from './toggles.ts'
import type { Family } from './types.ts'

export interface KnownLayer {
  readonly name: string
  readonly description: string
  readonly family: Family
  readonly governedBy:
    | { readonly switch: SwitchId }
    | { readonly feature: string }
    | {
        readonly kind: 'always-on' | 'on-change' | 'extension' | 'account' | 'your-text'
        readonly key?: string
      }
  /** Too rare, or too much like another row, to deserve one of its own while it is not sent. */
  readonly onlyWhenSent?: true
}

const subAgentRole = {
  name: 'Sub-agent role',
  description:
    'Tells the model that it leads a team of agents, and how to work with them. Its switch also takes away the sub-agent mode and tools.',
  family: 'agents',
  governedBy: { switch: 'agents' },
} as const

const modelSwitch = {
  name: 'Model switch',
  description: "Gives the new model's instructions when you change model within a session.",
  family: 'context',
  governedBy: { kind: 'on-change' },
} as const

export const KNOWN_LAYERS: Readonly<Record<string, KnownLayer>> = {
  tools: {
    name: 'Tool definitions',
    description: 'The name, description and parameters of every tool that the model may call.',
    family: 'tools',
    governedBy: { kind: 'always-on' },
  },
  'model.base_instructions': {
    name: 'Base instructions',
    description: "The model's own prompt: how it works, edits files and writes its answers.",
    family: 'base',
    governedBy: { kind: 'always-on', key: 'model_instructions_file' },
  },
  'generic.developer_instructions': {
    name: 'Developer instructions',
    description: "Your own text, added to Codex's instructions.",
    family: 'custom',
    governedBy: { kind: 'your-text', key: 'developer_instructions' },
  },
  'memories.instructions': {
    name: 'Memories',
    description: 'A summary of earlier sessions, and how to look up more.',
    family: 'context',
    governedBy: { feature: 'memories' },
  },
  'token_budget.context_window_guidance': {
    name: 'Context window guidance',
    description: 'How to carry work over when the context window fills.',
    family: 'context',
    governedBy: { feature: 'token_budget' },
  },
  'host_skills.instructions': {
    name: 'Skills',
    description: 'The catalog of skills that the model may open.',
    family: 'skills',
    governedBy: { switch: 'skills' },
  },
  'permissions.instructions': {
    name: 'Permissions',
    description:
      'What the sandbox allows and how to ask for more. Switching it off leaves the sandbox as it is; the model just is not told.',
    family: 'rules',
    governedBy: { switch: 'permissions' },
  },
  'collaboration_mode.instructions': {
    name: 'Collaboration mode',
    description: 'How to behave in the current mode, such as Default or Plan.',
    family: 'rules',
    governedBy: { switch: 'collaboration' },
  },
  'environments.instructions': {
    name: 'Execution environments',
    description: 'How to use environments that are still starting.',
    family: 'context',
    governedBy: { feature: 'deferred_executor' },
    onlyWhenSent: true,
  },
  'apps.instructions': {
    name: 'Apps',
    description: 'How to use the connectors of your ChatGPT account.',
    family: 'skills',
    governedBy: { switch: 'apps' },
  },
  'plugins.usage_instructions': {
    name: 'Plugins',
    description: 'How to use the plugins that you have installed.',
    family: 'skills',
    governedBy: { feature: 'plugins' },
  },
  'tools.deferred_namespaces': {
    name: 'Deferred tools',
    description:
      'Names the groups of tools, MCP servers among them, that load only when asked for.',
    family: 'tools',
    governedBy: { feature: 'deferred_tool_world_state' },
  },
  'token_budget.context_window': {
    name: 'Context window',
    description: 'Which context window the session is in.',
    family: 'context',
    governedBy: { feature: 'token_budget' },
    onlyWhenSent: true,
  },
  'current_time.reminder': {
    name: 'Current time',
    description: 'The time of day, repeated as the session goes on.',
    family: 'context',
    governedBy: { feature: 'current_time_reminder' },
    onlyWhenSent: true,
  },
  'multi_agent.role_instructions': subAgentRole,
  'multi_agent.usage_hint': { ...subAgentRole, onlyWhenSent: true },
  'multi_agent.mode_instructions': {
    name: 'Sub-agent mode',
    description:
      'When the model may start sub-agents. Its switch also takes away the sub-agent role and tools.',
    family: 'agents',
    governedBy: { switch: 'agents' },
  },
  'multi_agent.model_catalog': {
    name: 'Sub-agent models',
    description: 'The models that a sub-agent may run on.',
    family: 'agents',
    governedBy: { feature: 'hide_model_catalog_in_context' },
    onlyWhenSent: true,
  },
  'agents_md.instructions': {
    name: 'AGENTS.md',
    description: "Your global AGENTS.md, then the project's, from its root down to the folder.",
    family: 'project',
    governedBy: { kind: 'always-on' },
  },
  'environments.environment_context': {
    name: 'Environment context',
    description: 'The working folder, shell, date and time zone.',
    family: 'context',
    governedBy: { switch: 'environment' },
  },
  'model.instructions': modelSwitch,
  'model_switch.instructions': { ...modelSwitch, onlyWhenSent: true },
  'realtime_conversation.start_instructions': {
    name: 'Voice conversation',
    description: 'Says that a voice conversation has started or ended.',
    family: 'context',
    governedBy: { kind: 'on-change' },
  },
  'generic.turn_aborted': {
    name: 'Interruption',
    description: 'Tells the model that you stopped its last turn.',
    family: 'context',
    governedBy: { kind: 'on-change' },
    onlyWhenSent: true,
  },
  'notice.skills': {
    name: 'Skills update',
    description: 'Repeats the whole catalog when a skill is added or removed within a session.',
    family: 'skills',
    governedBy: { kind: 'on-change' },
  },
  'git_attribution.instructions': {
    name: 'Commit attribution',
    description:
      'Asks for a "Co-authored-by: Codex" trailer on commits and a "Generated with Codex." line on pull requests.',
    family: 'rules',
    governedBy: { kind: 'account' },
  },
  'account.tools': {
    name: 'Account tools',
    description: 'Tools that come with a ChatGPT sign-in, such as image generation and connectors.',
    family: 'tools',
    governedBy: { kind: 'account' },
  },
  'skills.selected_skill_instructions': {
    name: 'Selected skill',
    description: 'The whole SKILL.md of a skill that you name in a prompt.',
    family: 'skills',
    governedBy: { kind: 'extension' },
    onlyWhenSent: true,
  },
  'hooks.additional_context': {
    name: 'Hook context',
    description: 'Text that your hooks add when a session starts or a prompt is sent.',
    family: 'other',
    governedBy: { kind: 'extension' },
  },
}

/** A label that we have not met goes by its own name. */
export function describeLayer(id: string): KnownLayer {
  const known = Object.hasOwn(KNOWN_LAYERS, id) ? KNOWN_LAYERS[id] : undefined
  return (
    known ?? {
      name: id,
      description: 'A layer that Codex or one of its extensions added under this label.',
      family: 'other',
      governedBy: { kind: 'extension' },
    }
  )
}

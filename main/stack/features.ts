import type { Look } from './stack.ts'
import { featureToggleId, readToggle } from './toggles.ts'
import type { Family, Feature, FeatureList } from './types.ts'

type Description = readonly [name: string, family: Family, description: string]

/** The flags that were seen to change a first request. Codex has some 200 more that do not. */
export const PROMPT_FLAGS: Readonly<Record<string, Description>> = {
  shell_tool: [
    'Shell',
    'tools',
    'The tools that run commands. Without them Codex can edit files, but not build, test or search.',
  ],
  unified_exec_tty: [
    'Terminal for commands',
    'tools',
    'Lets the model ask for a terminal when it runs a command.',
  ],
  view_image: [
    'View images',
    'tools',
    'The tool that opens an image file for the model to look at.',
  ],
  sleep_tool: ['Sleep', 'tools', 'The tool that waits for a given time.'],
  goals: ['Goals', 'tools', 'The tools that set and track a long-running goal.'],
  defer_goal_tools: [
    'Defer the goal tools',
    'tools',
    'Names the goal tools in the prompt, and sends their definitions only when asked for.',
  ],
  deferred_tool_world_state: [
    'List deferred tools',
    'tools',
    'The list of tool groups, MCP servers among them, that load on demand.',
  ],
  omit_tool_namespace_descriptions: [
    'Deferred tools by name only',
    'tools',
    'Leaves the descriptions out of that list.',
  ],
  image_generation: [
    'Image generation',
    'tools',
    'The tool that makes images. It needs a ChatGPT sign-in, so a measurement shows no change.',
  ],
  omit_skill_descriptions: [
    'Skills by name only',
    'skills',
    'Lists skills without their descriptions, so the model must choose by name.',
  ],
  compress_skill_paths: [
    'Short skill paths',
    'skills',
    "Shortens each skill's path in the catalog.",
  ],
  plugins: ['Plugins', 'skills', 'Installed plugins, with their skills and MCP servers.'],
  apps: [
    'Apps',
    'skills',
    'The connectors of your ChatGPT account. They need a sign-in, so a measurement shows no change.',
  ],
  multi_agent: [
    'Sub-agents on older models',
    'agents',
    'The sub-agent tools of models that do not bring their own. For the others, use the switch in the Prompt view.',
  ],
  model_catalog_lookup: [
    'Look up sub-agent models',
    'agents',
    'The tool that lists the models a sub-agent may run on.',
  ],
  hide_model_catalog_in_context: [
    'Hide sub-agent models',
    'agents',
    'Keeps the list of models for sub-agents out of the prompt.',
  ],
  model_catalog_in_context: [
    'Sub-agent models outside the tools',
    'agents',
    'Keeps that list out of the definition of the tool that starts a sub-agent.',
  ],
  exec_permission_approvals: [
    'Permissions for one command',
    'rules',
    'Lets the model ask for extra permissions with a single command. This changes how approvals work.',
  ],
  request_permissions_tool: [
    'Ask for permissions',
    'rules',
    'A tool that asks you for wider permissions. This changes how approvals work.',
  ],
  memories: [
    'Memories',
    'context',
    'Codex keeps notes on earlier sessions, and sends their summary.',
  ],
  token_budget: [
    'Context window budget',
    'context',
    'Tells the model how much of its window is left, and how to carry work over.',
  ],
  current_time_reminder: [
    'Time reminders',
    'context',
    'Tells the model the time as the session goes on.',
  ],
  deferred_executor: [
    'Deferred environments',
    'context',
    'Lets a turn start before its execution environment is ready.',
  ],
  defer_environment_context: [
    'Environment on demand',
    'context',
    'Sends most of the environment context only when the model asks for it.',
  ],
}

const STAGES: Readonly<Record<string, Feature['stage']>> = {
  stable: 'stable',
  deprecated: 'deprecated',
  underDevelopment: 'under development',
}

export function featureName(flag: string): string {
  return (Object.hasOwn(PROMPT_FLAGS, flag) && PROMPT_FLAGS[flag]?.[0]) || flag
}

export function featuresOf({ config, measurement, problem, revision }: Look): FeatureList {
  const features = Object.entries(PROMPT_FLAGS).flatMap(([flag, [name, family, description]]) => {
    const known = measurement?.features.find((feature) => feature.name === flag)
    if (known === undefined) return []
    const toggle = readToggle(featureToggleId(flag), config, measurement)
    return [
      { flag, name, description, family, stage: STAGES[known.stage] ?? 'experimental', toggle },
    ]
  })
  return { revision, features, problem }
}

/** What the demo's sessions say. All of it is invented; none of it is Codex's own prompt. */
import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { BASE_PROMPT } from '../../codex/request.ts'
import { parseToml } from '../../platform/toml.ts'
import type { Layer } from './rollout.ts'

const BASE = `This text stands in for a model's base instructions.

# Working

Look at the code before changing it, and prefer the smallest change that settles the matter.
Leave alone whatever the task does not touch.

# Reporting

Say what changed and how it was checked. Name files by their path.
`
const BASE_ADDITION =
  '\n# Long tasks\n\nEvery few minutes, say in one line where the work stands.\n'

export const STATIONS = ['gull-rock', 'north-quay', 'saltmarsh', 'long-sand', 'ferry-steps']

export const ATTRIBUTION: Layer = [
  'git_attribution.instructions',
  'This stands in for the request to credit the agent at the end of each commit message.',
]

export const hookContext = (text: string): Layer => ['hooks.additional_context', text]

export function toolsOf(isUpdated: boolean): object[] {
  const tool = (name: string, description: string, ...fields: string[]): object => {
    const properties = Object.fromEntries(fields.map((field) => [field, { type: 'string' }]))
    return { type: 'function', name, description, parameters: { type: 'object', properties } }
  }
  const tools = [
    tool('exec', 'Runs a script, which may run commands and apply patches.', 'script'),
    tool('wait', 'Collects more output from a script.', 'cell', ...(isUpdated ? ['limit'] : [])),
    ...(isUpdated ? [tool('view_image', 'Shows the model a picture from disk.', 'path')] : []),
  ]
  return [{ type: 'namespace', name: 'functions', tools }]
}

export function layersOf(home: string, project: string, isUpdated: boolean): Layer[] {
  const config = parseToml(textOf(home, '.codex/config.toml'), 'config.toml')
  return [
    [BASE_PROMPT, BASE + (isUpdated ? BASE_ADDITION : '')],
    ['generic.developer_instructions', config.developer_instructions as string],
    catalogOf(home, project),
    [
      'permissions.instructions',
      'Files in the project may be changed. For the network, ask first.',
    ],
    agentsOf(home, project),
    [
      'environments.environment_context',
      `<environment_context>\n  <cwd>${project}</cwd>\n  <shell>bash</shell>\n</environment_context>`,
    ],
  ]
}

export function agentsOf(home: string, project: string, addition = ''): Layer {
  const text = `${textOf(home, '.codex/AGENTS.md')}\n${textOf(project, 'AGENTS.md')}${addition}`
  return ['agents_md.instructions', `# AGENTS.md instructions for ${project}\n\n${text}`]
}

export function catalogOf(home: string, project: string, heading = 'Skills'): Layer {
  const lines = [join(project, '.agents'), join(home, '.codex'), join(home, '.agents')]
    .map((root) => join(root, 'skills'))
    .filter((folder) => existsSync(folder))
    .flatMap((folder) =>
      readdirSync(folder).map((name) => `- ${name} (file: ${join(folder, name, 'SKILL.md')})`),
    )
  const text = `<skills_instructions>\n## ${heading}\n${lines.join('\n')}\n</skills_instructions>`
  return ['host_skills.instructions', text]
}

export function selectedSkill(root: string, name: string): Layer {
  const path = join(root, 'skills', name, 'SKILL.md')
  const text = `<skill>\n<name>${name}</name>\n<path>${path}</path>\n${textOf(path)}\n</skill>`
  return ['skills.selected_skill_instructions', text]
}

/** Predicted against published heights, every ten minutes. */
export function comparison(station: string, rows: number): string {
  const lines = Array.from({ length: rows }, (_row, index) => {
    const height = 2.6 + 1.9 * Math.sin(index / 11.86 + station.length)
    const error = 0.03 * Math.sin(index * 1.7)
    const figures = [height, height + error, error].map((value) => value.toFixed(3).padStart(11))
    return `${station}  +${String(index * 10).padStart(5, '0')} min${figures.join('')}`
  })
  return `station  time  predicted  published  difference\n${lines.join('\n')}\n`
}

export function testLog(count: number): string {
  const lines = Array.from({ length: count }, (_test, index) => `test_week[${index + 1}] PASSED`)
  return `${lines.join('\n')}\n${count} passed\n`
}

function textOf(...path: string[]): string {
  return readFileSync(join(...path), 'utf8')
}

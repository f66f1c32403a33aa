/** What the config files of one folder say about skills, and where Codex looks for them. */
import { dirname, join } from 'node:path'
import { readConfigFile, systemFolder } from '../codex/config-files.ts'
import { EffectiveConfigs, layerSetting, type ProjectLayer } from '../codex/effective-config.ts'
import { realFolder } from '../codex/project.ts'
import type { Subject, Surroundings } from '../codex/survey.ts'
import type { Homes } from '../platform/homes.ts'
import { valueAt, type TomlTable } from '../platform/toml.ts'
import { enabledPlugins } from './discovery/plugins.ts'
import { canonical } from '../changes/target.ts'
import { RULES_KEY, rulesIn, type Rule } from './rules.ts'
import type { Root } from './discovery/scan.ts'
import type { SkillNotice, Skills, SkillScope } from './types.ts'

export const BUDGET_KEY = ['skills', 'max_context_tokens']

const AGENTS_SKILLS = join('.agents', 'skills')

export interface SkillsConfig {
  readonly table: TomlTable
  readonly projectRoot: string | null
  /** In the order of Codex's scan. */
  readonly roots: readonly Root[]
  readonly rules: readonly Rule[]
  readonly isSwitchedOff: boolean
  /** Some plugins load only when signed in, which a measurement never is. */
  readonly needsAccount: boolean
  readonly budget: {
    readonly configured: number | null
    readonly file: string | null
    readonly inFile: number | null
  }
  readonly places: Skills['places']
  readonly notices: readonly SkillNotice[]
}

export async function readSkillsConfig(
  { project, profile }: Subject,
  surroundings: Surroundings,
): Promise<SkillsConfig> {
  const { env, homes } = surroundings
  const configs = await EffectiveConfigs.load(surroundings, { profile })
  const cwd = project === null ? null : await realFolder(project)
  const here = cwd === null ? null : await configs.at(cwd)
  const { table, layers } = here ?? configs.personal
  const projectLayers = here?.projectLayers ?? []

  const plugins = await enabledPlugins(table, homes)

  const at = (scope: SkillScope, ...path: string[]): Root => ({ scope, path: join(...path) })
  const hasBundled = valueAt(table, ['skills', 'bundled', 'enabled']) !== false
  const named = [
    ...projectLayers.toReversed().map(({ path }) => at('repo', dirname(path), 'skills')),
    at('user', homes.codex, 'skills'),
    at('user', homes.user, AGENTS_SKILLS),
    ...(hasBundled ? [at('system', homes.codex, 'skills', '.system')] : []),
    at('admin', systemFolder(env), 'skills'),
    ...plugins.roots,
    ...(here && cwd ? foldersDownTo(cwd, here.root) : []).map((folder) =>
      at('repo', folder, AGENTS_SKILLS),
    ),
  ]
  const roots = named.map((root) => ({ ...root, path: canonical(root.path) }))
  const user = canonical(join(homes.user, AGENTS_SKILLS))
  const repo = here && canonical(join(here.root, AGENTS_SKILLS))
  const [rules, notices] = await Promise.all([
    Promise.all(
      layers
        .filter(({ scope }) => scope === 'user' || scope === 'profile')
        .map((layer) => rulesIn(layer.path, layer.table, homes.user)),
    ),
    Promise.all(projectLayers.map((layer) => ignoredRulesIn(layer, homes))),
  ])
  return {
    table,
    projectRoot: here?.root ?? null,
    roots: roots.filter(
      (root, index) => roots.findIndex(({ path }) => path === root.path) === index,
    ),
    rules: rules.flat(),
    isSwitchedOff: valueAt(table, ['skills', 'include_instructions']) === false,
    budget: {
      configured: budgetIn(table),
      file: layerSetting(layers, BUDGET_KEY)?.path ?? null,
      inFile: budgetIn(layers.find(({ scope }) => scope === 'user')?.table ?? {}),
    },
    places: { user, repo },
    needsAccount: plugins.needsAccount,
    notices: [...notices.flat(), ...plugins.notices],
  }
}

function budgetIn(table: TomlTable): number | null {
  const value = valueAt(table, BUDGET_KEY)
  return typeof value === 'number' || typeof value === 'bigint' ? Number(value) : null
}

function foldersDownTo(folder: string, root: string): string[] {
  return folder === root ? [root] : [...foldersDownTo(dirname(folder), root), folder]
}

async function ignoredRulesIn(
  { path, problem }: ProjectLayer,
  homes: Homes,
): Promise<SkillNotice[]> {
  if (problem !== null) return []
  const { table } = await readConfigFile(path, homes)
  if (valueAt(table, RULES_KEY) === undefined) return []
  const message =
    "Codex ignores [[skills.config]] in a project's config. Put these entries in your own config.toml."
  return [{ rule: 'project-config-ignored', path, message }]
}

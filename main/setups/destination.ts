/** The config file that a setup is written into, and what Codex reads beneath it. */
import { dirname, join, sep } from 'node:path'
import { resolveTarget } from '../changes/target.ts'
import { EffectiveConfigs, projectConfigPath } from '../codex/effective-config.ts'
import { realFolder } from '../codex/project.ts'
import type { Surroundings } from '../codex/survey.ts'
import { Failure } from '../platform/failure.ts'
import { realPathOf } from '../platform/files.ts'
import type { TomlTable } from '../platform/toml.ts'
import type { Target } from '../stack/types.ts'

export interface Destination {
  readonly kind: 'profile' | 'project'
  readonly path: string
  /** The file beside it that can hold a base prompt. */
  readonly basePath: string
  readonly below: TomlTable
  /** A prompt that the file is part of. */
  readonly target: Target
  /** Codex reads no config from a project that is not trusted. */
  readonly isRead: boolean
}

export async function profileDestination(
  profile: string,
  { model }: Target,
  surroundings: Surroundings,
): Promise<Destination> {
  const { personal } = await EffectiveConfigs.load(surroundings, { profile: null })
  const stem = join(surroundings.homes.codex, profile)
  return {
    kind: 'profile',
    path: `${stem}.config.toml`,
    basePath: `${stem}.base-prompt.md`,
    below: personal.table,
    target: { project: null, model, profile },
    isRead: true,
  }
}

export async function projectDestination(
  target: Target,
  surroundings: Surroundings,
): Promise<Destination> {
  if (target.project === null) throw new Failure('bad-project', 'Choose a project first.')
  const { profile } = target
  const configs = await EffectiveConfigs.load(surroundings, { profile })
  const { configRoot } = await configs.at(await realFolder(target.project))
  const path = projectConfigPath(configRoot)
  const basePath = join(dirname(path), 'base-prompt.md')
  if (realPathOf(dirname(path)) === realPathOf(surroundings.homes.codex)) {
    throw new Failure(
      'bad-project',
      `${path} is your own config, not a project's. Choose a project, or use the setup.`,
    )
  }
  for (const file of [path, basePath]) {
    if (!resolveTarget(file).startsWith(join(configRoot, sep)))
      throw new Failure('bad-project', `${file} is a link that leaves the project. Remove it.`)
  }
  const planned = await EffectiveConfigs.load(surroundings, {
    profile,
    overlay: new Map([[path, '']]),
  })
  const { projectLayers } = await planned.at(configRoot)
  const isRead = projectLayers.some((layer) => layer.path === path && layer.isTrusted)
  return { kind: 'project', path, basePath, below: configs.personal.table, target, isRead }
}

import { resolve } from 'node:path'
import { Predictor, type Chain } from '../agents-md/predictor.ts'
import { EffectiveConfigs, type ConfigOptions, type Trust } from '../codex/effective-config.ts'
import { realFolder } from '../codex/project.ts'
import type { Surroundings } from '../codex/survey.ts'

/** Plain data, so that it can be sent to a worker. */
export interface ProjectRequest extends Surroundings, ConfigOptions {
  readonly project: string
  readonly codexVersion: string | null
}

export interface Project {
  readonly predictor: Predictor
  readonly start: string
  readonly root: string
  readonly trust: Trust
  /** For a folder as the audit names it. */
  chainAt(folder: string): Promise<Chain>
}

export async function openProject(request: ProjectRequest): Promise<Project> {
  const [start, configs] = await Promise.all([
    realFolder(request.project),
    EffectiveConfigs.load(request, request),
  ])
  const { root, trust } = await configs.at(start)
  const predictor = new Predictor(configs, request.homes.codex, request.codexVersion)
  const chainAt = async (folder: string): Promise<Chain> =>
    predictor.chainAt(await realFolder(resolve(root, folder)))
  return { predictor, start, root, trust, chainAt }
}

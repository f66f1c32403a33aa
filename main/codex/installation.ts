import * as z from 'zod/mini'
import type { Environment } from '../platform/homes.ts'
import { containedEnvironment } from './containment.ts'
import type { Codex } from './find.ts'
import { ModelCatalog, type Model } from './models.ts'
import { garbled, outputOf, parseAnswer } from './process.ts'
import { Scratch } from './scratch.ts'

const TIMEOUT_MS = 10_000

/** Runs a Codex command that needs no config, in a home of its own. */
export async function askCodex(
  codex: Codex,
  env: Environment,
  args: readonly string[],
  signal: AbortSignal,
  prepare?: (home: string) => Promise<void>,
): Promise<string> {
  const scratch = await Scratch.create(env)
  try {
    const home = scratch.root
    await prepare?.(home)
    const launch = { command: codex.command, args, cwd: home }
    return await outputOf(
      { ...launch, env: containedEnvironment(env, codex, home) },
      signal,
      TIMEOUT_MS,
    )
  } finally {
    await scratch.remove()
  }
}

export async function readVersion(
  codex: Codex,
  env: Environment,
  signal: AbortSignal,
): Promise<string> {
  const output = await askCodex(codex, env, ['--version'], signal)
  // The first releases print the number alone.
  const version = /^(?:codex\S* |(?=0\.1\.))(\d+\.\d+\.\d+\S*)/m.exec(output)?.[1]
  if (version === undefined) throw garbled('no version number')
  return version
}

export async function readBundledModels(
  codex: Codex,
  env: Environment,
  signal: AbortSignal,
): Promise<Model[]> {
  const output = await askCodex(codex, env, ['debug', 'models', '--bundled'], signal)
  return parseAnswer(output, z.pick(ModelCatalog, { models: true }), 'a model catalog').models
}

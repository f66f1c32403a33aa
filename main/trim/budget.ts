/** Holds a repository's prompt against a limit, as the people who work in it get that prompt. */
import { readConfigFile, userConfigPath, type Overlay } from '../codex/config-files.ts'
import { EffectiveConfigs } from '../codex/effective-config.ts'
import { realFolder } from '../codex/project.ts'
import type { Subject, Surroundings } from '../codex/survey.ts'
import { Failure } from '../platform/failure.ts'
import type { Measurer } from '../stack/measurer.ts'
import { configAfter } from './changes.ts'
import { promptSizeOf } from './size.ts'
import type { BudgetCheck } from './types.ts'

const NAMED_LAYERS = 5

interface Trust {
  /** A config.toml that trusts the project, where the user's has no word on it. */
  readonly overlay?: Overlay
  readonly notes: readonly string[]
}

export async function checkBudget(
  subject: Subject,
  maxTokens: number,
  services: Surroundings & { readonly measurer: Measurer },
  signal: AbortSignal,
  { fresh = false } = {},
): Promise<BudgetCheck> {
  const { overlay, notes } = await trustFor(subject, services)
  const { measurement } = await services.measurer.measure({ ...subject, overlay }, signal, {
    fresh: fresh || subject.startMcp,
  })
  const { tokens, layers } = promptSizeOf(measurement)
  const { dryRunFailure, mcpServers, codex, model } = measurement
  const isOver = tokens > maxTokens
  // The fallback can prove that a prompt is over its budget, but never that it fits.
  if (dryRunFailure !== null && !isOver) {
    throw new Failure(
      'lower-bound',
      `The check cannot pass, as some layers and tools were hidden. ${dryRunFailure}`,
    )
  }
  const unstarted = subject.startMcp ? [] : mcpServers
  const servers = `Not counted: the MCP servers ${unstarted.join(', ')}, which start only with --start-mcp.`
  return {
    verdict: isOver ? 'over' : 'within',
    maxTokens,
    tokens,
    codexVersion: codex.version,
    model: model.slug,
    largest: layers.toSorted((a, b) => b.tokens - a.tokens).slice(0, NAMED_LAYERS),
    notes: [...notes, ...(unstarted.length > 0 ? [servers] : []), ...measurement.notes],
  }
}

/** A fresh checkout is never trusted, while those of its developers are. */
async function trustFor(
  { project, profile, startMcp }: Subject,
  surroundings: Surroundings,
): Promise<Trust> {
  if (project === null) return { notes: [] }
  const folder = await realFolder(project)
  const configAt = async (assumeTrusted: boolean) =>
    (await EffectiveConfigs.load(surroundings, { profile, assumeTrusted })).at(folder)
  const { projectLayers, configRoot } = await configAt(false)
  const { projectLayers: ifTrusted } = await configAt(true)
  const notes = ifTrusted
    .filter(({ isTrusted }) => !isTrusted)
    .map(({ path }) => `Not counted: ${path}, as your config marks the project untrusted.`)
  if (projectLayers.every(({ isTrusted }, index) => isTrusted === ifTrusted[index]?.isTrusted))
    return { notes }

  const path = userConfigPath(surroundings.homes)
  if (startMcp) {
    throw new Failure(
      'bad-project',
      `--start-mcp would run the servers of a project that you have not trusted. Leave it out, or set trust_level = "trusted" for ${configRoot} in ${path}.`,
    )
  }
  const key = ['projects', configRoot, 'trust_level']
  const text = await configAfter(
    { summary: '', edits: [{ kind: 'key', path, key, value: 'trusted' }] },
    await readConfigFile(path, surroundings.homes),
  )
  const note = `${configRoot} was measured as a trusted project, so that its .codex folder counts.`
  return { overlay: new Map([[path, text]]), notes: [note, ...notes] }
}

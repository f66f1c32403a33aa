import { readFile, stat, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import * as z from 'zod/mini'
import { Failure } from '../platform/failure.ts'
import { assertWithinSize } from '../platform/files.ts'
import type { TomlTable } from '../platform/toml.ts'
import { AppServer } from './app-server.ts'
import { hasManagedConfig, mergeTables } from './config-files.ts'
import {
  assertContained,
  canRedirect,
  containedConfig,
  containedEnvironment,
  containingArguments,
  environmentForMcp,
  providerOf,
} from './containment.ts'
import { placeDatabases, type EmptyDatabases } from './databases.ts'
import { dryRun, type ConfigReport, type FeatureFlag } from './dry-run.ts'
import type { Codex } from './find.ts'
import { hiddenFault } from './hidden-faults.ts'
import { listen, type Listener } from './listener.ts'
import { bounded, outputOf, parseAnswer, type Launch } from './process.ts'
import { AGENTS_FILES } from './project.ts'
import { complaintAbout, configRefused, refusalIn, withKeyForPosition } from './refusal.ts'
import { FIRST_WORD, InputItem, partsOf, TOOLS, type Part } from './request.ts'
import { assertSandboxWritesNothing } from './sandbox.ts'
import { cannotPrepare, Scratch } from './scratch.ts'
import { buildShadow, type Shadow } from './shadow-home.ts'
import type { Surroundings, Survey } from './survey.ts'

const TIMEOUT_MS = 10_000
const MCP_TIMEOUT_MS = 60_000

export interface Probe {
  readonly parts: readonly Part[]
  /** Null when Codex did not say: `prompt-input` names no model. */
  readonly model: string | null
  readonly configLayers: ConfigReport['layers']
  readonly features: readonly FeatureFlag[]
  readonly isSkillsRootExact: boolean
  /** Why the dry run failed, when the parts come from `codex debug prompt-input` instead. */
  readonly dryRunFailure: string | null
}

export interface ProbeOptions extends Surroundings {
  readonly codex: Codex
  readonly survey: Survey
  /** A model catalog to use in place of the bundled one. */
  readonly catalog: string | null
  readonly databases?: EmptyDatabases
  readonly isGuess?: boolean
  readonly signal: AbortSignal
}

/** Everything needed to start Codex so that it touches nothing of the user's. */
interface Contained {
  readonly shadow: Shadow
  readonly launch: Launch
  readonly listener: Listener
  readonly config: TomlTable
}

/** Builds a shadow home for `work`, and removes it afterwards. Failures name the real files. */
export async function inShadow<Result>(
  options: ProbeOptions,
  work: (contained: Contained) => Promise<Result>,
): Promise<Result> {
  const { codex, survey, env, homes } = options
  if (!canRedirect(survey)) throw await unknownProvider(options)
  const fault = await hiddenFault(survey, options)
  if (fault !== null) throw refusedIn(survey, fault)
  const scratch = await Scratch.create(env)
  const listener = await listen()
  try {
    const config = containedConfig(survey, listener.url)
    if (options.catalog !== null) {
      config.model_catalog_json = join(scratch.root, 'catalog.json')
      await writeFile(config.model_catalog_json, options.catalog).catch(cannotPrepare)
    }
    const shadow = await buildShadow(scratch, survey, homes, config).catch(cannotPrepare)
    await placeDatabases(options.databases ?? {}, shadow.home).catch(cannotPrepare)
    const launch = {
      command: codex.command,
      args: containingArguments(survey, shadow.home),
      cwd: shadow.cwd,
      isGuess: options.isGuess,
      env: survey.subject.startMcp
        ? environmentForMcp(env, codex, shadow.home, listener, survey)
        : containedEnvironment(env, codex, shadow.home, listener),
    }
    return await work({ shadow, launch, listener, config }).catch(async (error: unknown) => {
      throw await explain(error, shadow, survey)
    })
  } finally {
    listener.close()
    await scratch.remove()
  }
}

/**
 * Has Codex build its first request in a shadow home, and returns what it holds. That does not wait
 * for Codex to end and the shadow to go, so `keep` is given the whole run.
 */
export async function probe(
  options: ProbeOptions,
  keep: (run: Promise<void>) => void,
): Promise<Probe> {
  // Codex sends the global file whole, however large it is.
  for (const path of AGENTS_FILES.map((name) => join(options.homes.codex, name)))
    assertWithinSize(path, (await stat(path).catch(() => null))?.size ?? 0)
  const answer = Promise.withResolvers<readonly [Found, Shadow]>()
  const run = inShadow(options, async (contained) => {
    const tell = (found: Found): void => answer.resolve([found, contained.shadow])
    await byDryRun(contained, options, tell).catch(async (error: unknown) =>
      tell(await byPromptInput(contained.launch, error, options)),
    )
  })
  keep(run.catch(answer.reject))
  const [found, shadow] = await answer.promise
  return {
    ...found,
    parts: found.parts.map((part) => withRealPaths(part, shadow)),
    configLayers: JSON.parse(shadow.restore(JSON.stringify(found.configLayers), asJson)) as [],
    isSkillsRootExact: shadow.isSkillsRootExact,
  }
}

type Found = Omit<Probe, 'isSkillsRootExact'>

async function byDryRun(
  { launch, listener, config }: Contained,
  { survey, signal }: ProbeOptions,
  tell: (found: Found) => void,
): Promise<void> {
  const server = new AppServer(launch)
  try {
    const run = dryRun(server, listener, {
      cwd: launch.cwd,
      model: survey.subject.model,
      approve: (effective) => {
        assertContained(effective, config, survey)
        assertSandboxWritesNothing(effective)
      },
    })
    const timeoutMs = survey.subject.startMcp ? MCP_TIMEOUT_MS : TIMEOUT_MS
    const { report, ...found } = await bounded(run, signal, timeoutMs)
    tell({ ...found, configLayers: report.layers, dryRunFailure: null })
  } finally {
    await server.kill()
  }
}

/** For a Codex whose app-server cannot do the dry run. It shows less than is sent. */
async function byPromptInput(
  launch: Launch,
  error: unknown,
  options: ProbeOptions,
): Promise<Found> {
  const isWorthTrying =
    error instanceof Failure &&
    ['probe-crashed', 'probe-garbled', 'codex-error'].includes(error.code) &&
    refusalIn(error) === null &&
    // Only the dry run can check that a managed config leaves our containment in place.
    !hasManagedConfig(options.env)
  if (!isWorthTrying) throw error
  const { personal, project, subject } = options.survey
  // Here Codex does not say whether it trusts the project, so both cases must be safe.
  const trusted = mergeTables(personal, ...(project?.configs ?? []).map(({ table }) => table))
  for (const config of [personal, trusted]) assertSandboxWritesNothing(config)
  const { model } = subject
  const args = [
    ...launch.args,
    ...(model ? [`--model=${model}`] : []),
    'debug',
    'prompt-input',
    FIRST_WORD,
  ]
  try {
    const output = await outputOf({ ...launch, args }, options.signal, TIMEOUT_MS)
    const input = parseAnswer(output, z.array(InputItem).check(z.minLength(1)), 'a prompt')
    return {
      parts: partsOf({ input }),
      model,
      configLayers: [],
      features: [],
      dryRunFailure: error.message,
    }
  } catch (fallbackError) {
    throw options.signal.aborted ? fallbackError : error
  }
}

async function explain(error: unknown, shadow: Shadow, survey: Survey): Promise<unknown> {
  if (!(error instanceof Failure) || error.code === 'cancelled') return error
  const reason = refusalIn(error)
  if (reason === null) {
    const code = error.code === 'codex-error' ? 'probe-crashed' : error.code
    return new Failure(code, shadow.restore(error.message))
  }
  const path = join(shadow.home, 'config.toml')
  const cause = shadow.restore(withKeyForPosition(reason, path, await readFile(path, 'utf8')))
  // After a refusal Codex tries our command line alone, where a disabled server has no transport.
  return refusedIn(survey, cause.replace(/\s*Caused by:\s+invalid transport[^]*/, ''))
}

/** Codex judges the layers together, and often does not say which of them is at fault. */
export function refusedIn(survey: Survey, cause: string): Failure {
  const files = [survey.user, survey.profile, ...(survey.project?.configs ?? [])].flatMap((file) =>
    file?.text ? file.path : [],
  )
  return configRefused(files.length > 0 ? `${cause} (see ${files.join(', ')})` : cause)
}

/** A mistyped provider stops Codex. One that is built in, and new to us, might read credentials. */
async function unknownProvider(options: ProbeOptions): Promise<Failure> {
  const provider = providerOf(options.survey)
  const complaint = await complaintAbout({ model_provider: provider }, options)
  if (complaint !== null) return configRefused(complaint)
  return new Failure(
    'unsupported-provider',
    `The built-in provider "${provider}" cannot be measured without its credentials.`,
  )
}

function withRealPaths(part: Part, shadow: Shadow): Part {
  const isXml = part.text.startsWith('<environment_context>')
  const encode = part.id === TOOLS ? asJson : isXml ? asXml : undefined
  return { ...part, text: shadow.restore(part.text, encode) }
}

function asJson(path: string): string {
  return JSON.stringify(path).slice(1, -1)
}

const XML_ENTITIES: Record<string, string> = {
  '&': 'amp',
  '<': 'lt',
  '>': 'gt',
  '"': 'quot',
  "'": 'apos',
}

function asXml(path: string): string {
  return path.replace(/[&<>"']/g, (character) => `&${XML_ENTITIES[character]};`)
}

/** What only the installed Codex can tell: how it words its catalog, and what it bundles. */
import { mkdir, writeFile } from 'node:fs/promises'
import { join, relative } from 'node:path'
import { stringify } from 'smol-toml'
import * as z from 'zod/mini'
import { containedEnvironment } from '../../codex/containment.ts'
import type { Codex } from '../../codex/find.ts'
import { garbled, outputOf, parseAnswer } from '../../codex/process.ts'
import { InputItem, partsOf } from '../../codex/request.ts'
import { cannotPrepare, Scratch } from '../../codex/scratch.ts'
import type { Environment } from '../../platform/homes.ts'
import { valueAt, type TomlTable } from '../../platform/toml.ts'
import type { Style } from './catalog.ts'
import { scan, type FoundSkill, type Root } from '../discovery/scan.ts'
import { readCatalog, SKILLS_LAYER, type SentCatalog } from './sent-catalog.ts'

export const OMIT_DESCRIPTIONS = 'omit_skill_descriptions'

const COMPRESS_PATHS = 'compress_skill_paths'
const TIMEOUT_MS = 10_000
/** Enough for aliases to be shorter than absolute paths. */
const SAMPLE_SKILLS = 12

/** A provider that is never called, and nothing that runs or fetches. */
const OFFLINE = {
  model_provider: 'none',
  model_providers: { none: { name: 'OpenAI', base_url: 'http://127.0.0.1:9/v1' } },
  cli_auth_credentials_store: 'ephemeral',
  project_root_markers: [],
}
const QUIET = { shell_snapshot: false, hooks: false, plugins: false }

/** The settings that change a catalog's wording. */
export interface StyleSettings {
  readonly model: string | null
  readonly features: Readonly<Record<string, boolean>>
}

export interface Asking {
  readonly codex: Codex
  readonly env: Environment
  readonly signal: AbortSignal
}

export function styleSettings(table: TomlTable, model: string | null): StyleSettings {
  const features = [OMIT_DESCRIPTIONS, COMPRESS_PATHS].flatMap((flag) => {
    const value = valueAt(table, ['features', flag])
    return typeof value === 'boolean' ? [[flag, value] as const] : []
  })
  return { model, features: Object.fromEntries(features) }
}

/** With no Codex to ask, the sizes of 0.177.4's wording stand in for it. The text is never shown. */
export function assumedStyle({ features }: StyleSettings): Style {
  const sendsDescriptions = features[OMIT_DESCRIPTIONS] === false
  const frameOf = (bytes: number) => ({ before: ' '.repeat(bytes), after: '' })
  return {
    sendsDescriptions,
    compact: null,
    aliased: frameOf(sendsDescriptions ? 294 : 280),
    absolute: frameOf(sendsDescriptions ? 451 : 437),
  }
}

export async function learnStyle(settings: StyleSettings, asking: Asking): Promise<Style> {
  const catalogWith = (skills: TomlTable, more = {}): Promise<SentCatalog> =>
    inScratchHome(asking, async (home) => {
      await writeSamples(home).catch(cannotPrepare)
      const config = { ...skills, bundled: { enabled: false } }
      const features = { ...settings.features, ...more }
      const catalog = readCatalog(
        await skillsLayer(home, { ...settings, features }, config, asking),
      )
      if (catalog === null) throw garbled('no skills catalog')
      return catalog
    })
  // With no room for a table of roots, Codex uses its wording for absolute paths.
  const [aliased, absolute] = await Promise.all([
    catalogWith({}),
    catalogWith({ max_context_tokens: 1 }),
  ])
  const isCompact = aliased.entries.some(({ line }) => !line.includes('(file: '))
  const plain = isCompact ? await catalogWith({}, { [COMPRESS_PATHS]: false }) : aliased
  return {
    sendsDescriptions: aliased.entries.some(({ shown }) => shown !== ''),
    compact: isCompact ? aliased.frame : null,
    aliased: plain.frame,
    absolute: absolute.frame,
  }
}

/** Has Codex unpack its skills, since another version may have written the user's `.system`. */
export function withBundledSkills<Result>(
  asking: Asking,
  use: (folder: string) => Promise<Result>,
): Promise<Result> {
  return inScratchHome(asking, async (home) => {
    await skillsLayer(home, { model: null, features: {} }, {}, asking)
    return use(join(home, 'skills', '.system'))
  })
}

/** The bundled skills, as they will be once this Codex has written them to `root`. */
export function learnBundled(root: Root, asking: Asking): Promise<FoundSkill[]> {
  return withBundledSkills(asking, async (folder) => {
    const { skills } = await scan([{ ...root, path: folder }])
    return skills.map((skill) => {
      const path = join(root.path, relative(folder, skill.path))
      return { ...skill, path, shownPath: path, root }
    })
  })
}

async function inScratchHome<Result>(
  { env }: Asking,
  use: (home: string) => Promise<Result>,
): Promise<Result> {
  const scratch = await Scratch.create(env)
  try {
    return await use(scratch.root)
  } finally {
    await scratch.remove()
  }
}

async function writeSamples(home: string): Promise<void> {
  for (let index = 0; index < SAMPLE_SKILLS; index++) {
    const folder = join(home, 'skills', `sample-${index}`)
    await mkdir(folder, { recursive: true })
    await writeFile(join(folder, 'SKILL.md'), '---\ndescription: A sample.\n---\n')
  }
}

async function skillsLayer(
  home: string,
  { model, features }: StyleSettings,
  skills: TomlTable,
  { codex, env, signal }: Asking,
): Promise<string> {
  const config = {
    ...OFFLINE,
    ...(model && { model }),
    features: { ...QUIET, ...features },
    skills,
  }
  await writeFile(join(home, 'config.toml'), stringify(config)).catch(cannotPrepare)
  const launch = {
    command: codex.command,
    args: ['debug', 'prompt-input'],
    cwd: home,
    // This hides the user's skills, but would hide Codex itself from a version manager's shim.
    env: { ...containedEnvironment(env, codex, home), ...(!codex.searchPath && { HOME: home }) },
  }
  const output = await outputOf(launch, signal, TIMEOUT_MS)
  const input = parseAnswer(output, z.array(InputItem), 'a prompt')
  return partsOf({ input }).find(({ id }) => id === SKILLS_LAYER)?.text ?? ''
}

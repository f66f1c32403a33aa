import { realpath, stat } from 'node:fs/promises'
import { join } from 'node:path'
import { realPathOf, revisionOf } from '../platform/files.ts'
import type { Environment, Homes } from '../platform/homes.ts'
import { valueAt, type TomlTable } from '../platform/toml.ts'
import type { WatchList } from '../platform/watch.ts'
import {
  listProfiles,
  mergeTables,
  readConfigFile,
  readOverlaid,
  readProfile,
  stringsOf,
  systemFolder,
  tableOf,
  userConfigPath,
  type ConfigFile,
  type Overlay,
} from './config-files.ts'
import { Footprint } from './footprint.ts'
import { surveyPlugin } from './plugins.ts'
import { AGENTS_FILES, projectFolders, realFolder, rootMarkers } from './project.ts'

export const MEMORY_SUMMARIES = ['memories', 'memories_v2'].map((folder) =>
  join(folder, 'memory_summary.md'),
)

/** Whose prompt to measure. */
export interface Subject {
  readonly project: string | null
  readonly model: string | null
  readonly profile: string | null
  readonly startMcp?: boolean
  readonly overlay?: Overlay
}

export interface Surroundings {
  readonly env: Environment
  readonly homes: Homes
}

export interface ProjectSurvey {
  readonly cwd: string
  /** From the root down to `cwd`. */
  readonly folders: readonly string[]
  /** Every one on the way, whether or not Codex trusts it. */
  readonly configs: readonly ConfigFile[]
  /** The folder whose `.codex` is the Codex home itself, as when Codex starts in `~`. */
  readonly homeHolder: string | null
  /** The names that Codex looks for in each folder. */
  readonly names: readonly string[]
}

/** Everything that feeds one prompt, as it is on disk now. */
export interface Survey {
  readonly subject: Subject
  readonly system: ConfigFile
  readonly user: ConfigFile
  readonly profile: ConfigFile | null
  /** System, user and profile together: all that holds without a project. */
  readonly personal: TomlTable
  readonly project: ProjectSurvey | null
  /** MCP server names by plugin id. */
  readonly pluginServers: ReadonlyMap<string, readonly string[]>
  /** The model catalog that Codex last fetched for the account, when it would use one. */
  readonly accountCatalog: string | null
  readonly fingerprint: string
}

/**
 * Reads config files and looks at, but does not read, the rest. Pass a footprint to learn what to
 * watch, even when a config file is broken and this throws.
 */
export async function survey(
  subject: Subject,
  { env, homes }: Surroundings,
  footprint = new Footprint(),
): Promise<Survey> {
  const { overlay } = subject
  const systemConfig = join(systemFolder(env), 'config.toml')
  footprint.watch(userConfigPath(homes))
  // The folder itself may be missing for now, or a link that is pointed elsewhere later.
  if (subject.project) footprint.watch(subject.project)
  footprint.watch(join(homes.codex, '*.toml'))
  if (subject.profile) footprint.watch(join(homes.codex, `${subject.profile}.config.toml`))
  const [system, user, profile, cwd] = await Promise.all([
    readLeniently(systemConfig, homes),
    readConfigFile(userConfigPath(homes), homes, overlay),
    subject.profile === null ? null : readProfile(subject.profile, homes, overlay),
    subject.project === null ? null : realFolder(subject.project),
  ])
  const personal = mergeTables(system.table, user.table, profile?.table ?? {})
  const [project, accountCatalog] = await Promise.all([
    cwd === null ? null : surveyProject(cwd, personal, homes, footprint, overlay),
    findAccountCatalog(personal, homes, footprint),
    surveyHome(homes, footprint),
    surveySystem(systemFolder(env), footprint),
  ])

  const tables = [personal, ...(project?.configs ?? []).map((config) => config.table)]
  const pluginIds = new Set(tables.flatMap((table) => Object.keys(tableOf(table.plugins))))
  const [plugins] = await Promise.all([
    Promise.all(
      [...pluginIds].map(
        async (id) => [id, await surveyPlugin(id, homes.codex, footprint)] as const,
      ),
    ),
    ...tables.map((table) => surveyNamedFiles(table, footprint, overlay)),
  ])

  // Values, not bytes: a comment changes nothing, and a planned file equals the written one.
  footprint.value('config', [user.table, profile?.table])
  footprint.value('subject', [cwd, subject.model, subject.profile, subject.startMcp ?? false])
  footprint.value('places', [homes.codex, homes.user, env.TMPDIR])
  // The prompt holds the date, local or in UTC.
  footprint.value('today', [env.TZ, new Date().toDateString(), new Date().getUTCDate()])
  return {
    subject,
    system,
    user,
    profile,
    personal,
    project,
    pluginServers: new Map(plugins),
    accountCatalog,
    fingerprint: footprint.fingerprint,
  }
}

/** What to watch for a subject, and a value that changes whenever its view should. */
export async function watchPoints(
  subject: Subject,
  surroundings: Surroundings,
): Promise<{ list: WatchList; state: string }> {
  const footprint = new Footprint()
  const state = await survey(subject, surroundings, footprint).then(
    (found) => found.fingerprint + revisionOf(found.user.text),
    String,
  )
  const profiles = await listProfiles(surroundings.homes)
  return { list: footprint.watchList, state: [state, ...profiles].join('/') }
}

/** Whether a broken system or project file matters is for Codex to say. */
function readLeniently(path: string, homes: Homes, overlay?: Overlay): Promise<ConfigFile> {
  return readConfigFile(path, homes, overlay).catch((error: unknown) => ({
    path,
    text: String(error),
    table: {},
  }))
}

function surveyConfigFolder(folder: string, footprint: Footprint): Promise<unknown> {
  return Promise.all([
    footprint.skills(join(folder, 'skills')),
    footprint.tree(join(folder, 'rules')),
    footprint.tree(join(folder, 'agents')),
  ])
}

function surveyHome(homes: Homes, footprint: Footprint): Promise<unknown> {
  footprint.files(...[...AGENTS_FILES, ...MEMORY_SUMMARIES].map((name) => join(homes.codex, name)))
  return Promise.all([
    surveyConfigFolder(homes.codex, footprint),
    footprint.skills(join(homes.user, '.agents', 'skills')),
  ])
}

async function surveySystem(folder: string, footprint: Footprint): Promise<void> {
  if (!(await stat(folder).catch(() => null))) return
  const names = ['config.toml', 'managed_config.toml', 'requirements.toml']
  footprint.files(...names.map((name) => join(folder, name)))
  await surveyConfigFolder(folder, footprint)
}

async function surveyProject(
  cwd: string,
  personal: TomlTable,
  homes: Homes,
  footprint: Footprint,
  overlay?: Overlay,
): Promise<ProjectSurvey> {
  const markers = rootMarkers(personal)
  const folders = projectFolders(cwd, markers)
  const realHome = realPathOf(homes.codex)
  let homeHolder: string | null = null
  const found = await Promise.all(
    folders.map(async (folder) => {
      const dotCodex = join(folder, '.codex')
      const path = join(dotCodex, 'config.toml')
      const isThere = footprint.watch(dotCodex)
      if (!isThere && !overlay?.has(path)) return []
      if ((await realpath(dotCodex).catch(() => null)) === realHome) {
        homeHolder = folder
        return []
      }
      footprint.watch(path)
      await surveyConfigFolder(dotCodex, footprint)
      const config = await readLeniently(path, homes, overlay)
      return config.text === null ? [] : [config]
    }),
  )
  const configs = found.flat()
  const fallbacks = [personal, ...configs.map((config) => config.table)].flatMap(
    (table) => stringsOf(table.project_doc_fallback_filenames) ?? [],
  )
  const documents = [...AGENTS_FILES, ...fallbacks.map((name) => name.trim()).filter(Boolean)]
  for (const folder of folders) {
    footprint.files(...[...documents, ...markers].map((name) => join(folder, name)))
    await footprint.skills(join(folder, '.agents', 'skills'))
  }
  footprint.value('project', [folders, configs.map(({ path, text }) => [path, text])])
  return { cwd, folders, configs, homeHolder, names: [...documents, ...markers, '.git', '.agents'] }
}

async function surveyNamedFiles(
  table: TomlTable,
  footprint: Footprint,
  overlay?: Overlay,
): Promise<void> {
  const instructions = table.model_instructions_file
  if (typeof instructions === 'string') {
    footprint.watch(instructions)
    const revision = await readOverlaid(instructions, overlay).then(revisionOf, String)
    footprint.value(`text ${instructions}`, revision)
  }
  const roles = Object.values(tableOf(table.agents)).map((role) => tableOf(role).config_file)
  const others = [table.model_catalog_json, table.experimental_compact_prompt_file, ...roles]
  footprint.files(...others.filter((path) => typeof path === 'string'))
}

/** Signed in, Codex uses the catalog that it fetched. That auth.json exists is all we ask of it. */
async function findAccountCatalog(
  personal: TomlTable,
  homes: Homes,
  footprint: Footprint,
): Promise<string | null> {
  const provider = valueAt(personal, ['model_provider']) ?? 'openai'
  if (provider !== 'openai' || personal.model_catalog_json !== undefined) return null
  const path = join(homes.codex, 'models_cache.json')
  const usesKeyring = (personal.cli_auth_credentials_store ?? 'file') !== 'file'
  const isSignedIn = usesKeyring || (await stat(join(homes.codex, 'auth.json')).catch(() => null))
  if (!isSignedIn || !footprint.watch(path)) return null
  const catalog = await readOverlaid(path).catch(() => null)
  // Codex renews the time stamp every few minutes, which changes nothing in the prompt.
  const timeless = catalog?.replace(/"fetched_at":\s*"[^"]*"/, '') ?? null
  footprint.value('account catalog', revisionOf(timeless))
  return catalog
}

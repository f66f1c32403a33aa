import {
  copyFile,
  cp,
  lstat,
  mkdir,
  readdir,
  realpath,
  stat,
  symlink,
  writeFile,
} from 'node:fs/promises'
import { dirname, join, relative, sep } from 'node:path'
import { stringify } from 'smol-toml'
import { isAbsent } from '../platform/files.ts'
import type { Homes } from '../platform/homes.ts'
import type { TomlTable } from '../platform/toml.ts'
import { mapPaths, tableOf } from './config-files.ts'
import { AGENTS_FILES } from './project.ts'
import type { Scratch } from './scratch.ts'
import { MEMORY_SUMMARIES, type ProjectSurvey, type Survey } from './survey.ts'

// Codex only reads these. What it also writes (rules, memories, bundled skills) is never linked.
const LINKED = [...AGENTS_FILES, 'agents', join('plugins', 'cache')]
const COPIED = ['rules', '.sandbox_migration', ...MEMORY_SUMMARIES]

/** A stand-in for the Codex home, so that Codex writes nothing in the real one. */
export interface Shadow {
  readonly home: string
  readonly cwd: string
  /** Whether the skills catalog has the same path lengths, and so the same budget, as for real. */
  readonly isSkillsRootExact: boolean
  /** Puts the real paths back into what Codex said. `encode` is how that text spells a path. */
  restore(text: string, encode?: (path: string) => string): string
}

export async function buildShadow(
  scratch: Scratch,
  survey: Survey,
  homes: Homes,
  config: TomlTable,
): Promise<Shadow> {
  const home = join(scratch.root, 'home')
  const realHome = await realpath(homes.codex).catch(() => homes.codex)
  const realSkills = await realpath(join(realHome, 'skills')).catch(() => join(realHome, 'skills'))
  // The catalog's budget counts the bytes of each root's path.
  const skills = await scratch.folderOfLength(Buffer.byteLength(realSkills))
  await mkdir(join(home, 'plugins'), { recursive: true })

  const standIns = new Map([
    [skills, realSkills],
    [home, realHome],
  ])
  const [cwd] = await Promise.all([
    placeToStart(scratch, survey, realHome, standIns),
    symlink(skills, join(home, 'skills'), 'junction'),
    mirrorSkills(realSkills, skills),
    ...LINKED.map((name) => link(join(realHome, name), join(home, name))),
    ...COPIED.map((name) => copy(join(realHome, name), join(home, name))),
  ])

  const moved = await writePlannedFiles(scratch, survey, config, standIns)
  const bundled = [join(homes.codex, 'skills', '.system'), join(realSkills, '.system')]
  const relocate = (path: string): string => {
    const root = bundled.find((folder) => path.startsWith(folder + sep))
    return root ? join(skills, '.system', relative(root, path)) : (moved.get(path) ?? path)
  }
  const table = withTrustInStandIn(mapPaths(config, relocate), survey.project, cwd)
  await writeFile(join(home, 'config.toml'), stringify(table), { mode: 0o600 })

  return {
    home,
    cwd,
    isSkillsRootExact: Buffer.byteLength(skills) === Buffer.byteLength(realSkills),
    restore: (text, encode = (path) => path) =>
      [...standIns].reduce(
        (restored, [standIn, real]) => restored.replaceAll(encode(standIn), () => encode(real)),
        text,
      ),
  }
}

/** One link for each skill. A link to the whole folder would let Codex rewrite `.system` in it. */
async function mirrorSkills(real: string, mirror: string): Promise<void> {
  const entries = await readdir(real, { withFileTypes: true }).catch(() => [])
  await Promise.all(
    entries.map(async (entry) => {
      const [from, to] = [join(real, entry.name), join(mirror, entry.name)]
      if (entry.name === '.system') return
      // Codex ignores a SKILL.md that is a link.
      if (entry.isFile()) await (entry.name === 'SKILL.md' ? copy(from, to) : undefined)
      else await link(from, to)
    }),
  )
}

async function placeToStart(
  scratch: Scratch,
  { project, subject }: Survey,
  realHome: string,
  standIns: Map<string, string>,
): Promise<string> {
  if (project === null) {
    // Starting in the Codex home itself would count the global AGENTS.md twice.
    const empty = join(scratch.root, 'empty')
    await mkdir(empty)
    standIns.set(empty, realHome)
    return empty
  }
  const plannedConfigs = project.folders
    .map((folder) => join(folder, '.codex', 'config.toml'))
    .filter((path) => subject.overlay?.has(path) && dirname(dirname(path)) !== project.homeHolder)
  if (project.homeHolder === null && plannedConfigs.length === 0) return project.cwd

  // Codex must see other files than the project has: a planned config, or no `.codex` where that
  // is the real Codex home, which it would now take for a project's.
  const root = project.folders[0] ?? project.cwd
  const standInRoot = join(scratch.root, 'project')
  const standInFor = (path: string): string => join(standInRoot, relative(root, path))
  standIns.set(standInRoot, root)
  await mkdir(standInFor(project.cwd), { recursive: true })
  for (const folder of project.folders) {
    const dotCodex = join(folder, '.codex')
    const inDotCodex = folder === project.homeHolder ? [] : await readdir(dotCodex).catch(() => [])
    const names = new Set([...project.names, ...inDotCodex.map((name) => join('.codex', name))])
    for (const path of [...names].map((name) => join(folder, name))) {
      const isPlain = path.startsWith(join(folder, sep)) && !plannedConfigs.includes(path)
      if (isPlain) await link(path, standInFor(path))
    }
  }
  for (const { path, table } of project.configs.filter(({ path }) =>
    plannedConfigs.includes(path),
  )) {
    await mkdir(dirname(standInFor(path)), { recursive: true })
    await writeFile(standInFor(path), stringify(table))
  }
  return standInFor(project.cwd)
}

/** Trust is recorded by path, so a stand-in needs the entries of the folders that it stands for. */
function withTrustInStandIn(
  config: TomlTable,
  project: ProjectSurvey | null,
  cwd: string,
): TomlTable {
  if (project === null || project.cwd === cwd) return config
  const projects = { ...tableOf(config.projects) }
  for (const folder of project.folders) {
    const entry = projects[folder]
    if (entry !== undefined) projects[join(cwd, relative(project.cwd, folder))] = entry
  }
  return { ...config, projects }
}

/** A base prompt that a change would write or delete. Returns where Codex finds it instead. */
async function writePlannedFiles(
  scratch: Scratch,
  { subject }: Survey,
  config: TomlTable,
  standIns: Map<string, string>,
): Promise<Map<string, string>> {
  const path = config.model_instructions_file
  const text = typeof path === 'string' ? subject.overlay?.get(path) : undefined
  if (typeof path !== 'string' || text === undefined) return new Map()
  const planned = join(scratch.root, 'base-prompt.md')
  if (text !== null) await writeFile(planned, text)
  standIns.set(planned, path)
  return new Map([[path, planned]])
}

async function link(from: string, to: string): Promise<void> {
  if (!(await lstat(from).catch(() => null))) return
  await mkdir(dirname(to), { recursive: true })
  // Windows links folders without privileges, but not files.
  const needsCopy = process.platform === 'win32' && (await stat(from).catch(() => null))?.isFile()
  await (needsCopy ? copyFile(from, to) : symlink(from, to, 'junction')).catch((error: unknown) => {
    // The name is also a folder on the way to the project's cwd.
    if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error
  })
}

async function copy(from: string, to: string): Promise<void> {
  await cp(from, to, { recursive: true, dereference: true }).catch((error: unknown) => {
    if (!isAbsent(error)) throw error
  })
}

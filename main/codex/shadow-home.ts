import { symlinkSync } from 'node:fs'
import {
  constants,
  copyFile,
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
import { errorCode } from '../platform/failure.ts'
import { realPathOf } from '../platform/files.ts'
import type { Homes } from '../platform/homes.ts'
import { forwardSlashes } from '../platform/spelling.ts'
import type { TomlTable } from '../platform/toml.ts'
import { inSlices } from '../platform/turns.ts'
import { mapPaths, tableOf } from './config-files.ts'
import { AGENTS_FILES } from './project.ts'
import type { Scratch } from './scratch.ts'
import { MEMORY_SUMMARIES, type ProjectSurvey, type Subject, type Survey } from './survey.ts'
import { trustEntry, trustKey } from './trust.ts'

// Codex only reads these. What it also writes (rules, memories, bundled skills) is never linked.
const LINKED = [...AGENTS_FILES, 'agents', join('plugins', 'cache')]
const COPIED = ['.sandbox_migration', ...MEMORY_SUMMARIES]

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
  // Codex shows its home as it is named, and its skills folder by the real path.
  const realHome = homes.codex
  const realSkills = await realpath(join(realHome, 'skills')).catch(() =>
    join(realPathOf(realHome), 'skills'),
  )
  // The catalog's budget counts the bytes of each root's path.
  const skills = await scratch.folderOfLength(Buffer.byteLength(realSkills))
  await mkdir(join(home, 'plugins'), { recursive: true })

  const standIns = new Map([
    [skills, realSkills],
    [home, realHome],
  ])
  const start = placeToStart(scratch, survey, realHome, standIns)
  const tasks = [
    start,
    copyRules(join(realHome, 'rules'), join(home, 'rules')),
    symlink(skills, join(home, 'skills'), 'junction'),
    mirrorSkills(realSkills, skills),
    ...LINKED.map((name) => link(join(realHome, name), join(home, name))),
    ...COPIED.map((name) => copy(join(realHome, name), join(home, name))),
  ]
  // Nothing may still be writing when an error has the shadow removed.
  await Promise.allSettled(tasks)
  await Promise.all(tasks)
  const cwd = await start

  const moved = await writePlannedFiles(scratch, survey.subject, config, standIns)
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
    restore: (text, encode) => withoutStandIns(text, standIns, encode),
  }
}

/** On Windows, the skills catalog has forward slashes and all else has backslashes. */
export function withoutStandIns(
  text: string,
  standIns: ReadonlyMap<string, string>,
  encode = (path: string): string => path,
): string {
  for (const [standIn, real] of standIns) {
    text = text.replaceAll(encode(standIn), () => encode(real))
    if (standIn.includes('\\'))
      text = text.replaceAll(encode(forwardSlashes(standIn)), () => encode(forwardSlashes(real)))
  }
  return text
}

/** One link for each skill. A link to the whole folder would let Codex rewrite `.system` in it. */
async function mirrorSkills(real: string, mirror: string): Promise<void> {
  const entries = await readdir(real, { withFileTypes: true }).catch(() => [])
  const skills = entries.filter(({ name }) => name !== '.system')
  await inSlices(
    skills.filter((entry) => entry.isDirectory()),
    ({ name }) => symlinkSync(join(real, name), join(mirror, name), linkTypeFor(real)),
  )
  await Promise.all(
    skills.map(async (entry) => {
      const [from, to] = [join(real, entry.name), join(mirror, entry.name)]
      if (entry.isSymbolicLink()) await link(from, to)
      // Codex ignores a SKILL.md that is a link.
      else if (entry.isFile() && entry.name === 'SKILL.md') await copy(from, to)
    }),
  )
}

/** Codex reads only the regular files here: a rule file that is a link does nothing. */
async function copyRules(real: string, copies: string): Promise<void> {
  for (const entry of await readdir(real, { withFileTypes: true }).catch(() => [])) {
    if (entry.isFile() && entry.name.endsWith('.rules'))
      await copy(join(real, entry.name), join(copies, entry.name))
  }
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
  // A linked config's relative paths would start in the stand-in, where their files are not.
  const rewritten = project.configs.filter(
    ({ path, table }) => plannedConfigs.includes(path) || Object.keys(table).length > 0,
  )
  for (const { path, table } of rewritten) {
    // Before any link is made, so that none can lead this write into the project.
    await mkdir(dirname(standInFor(path)), { recursive: true })
    const moved = await writePlannedFiles(scratch, subject, table, standIns)
    await writeFile(standInFor(path), stringify(mapPaths(table, (file) => moved.get(file) ?? file)))
  }
  for (const folder of project.folders) {
    const dotCodex = join(folder, '.codex')
    const inDotCodex = await readdir(dotCodex).catch(() => null)
    // A folder of its own even when empty, since `.codex` can be a root marker.
    if (inDotCodex) await mkdir(standInFor(dotCodex), { recursive: true })
    const shown = folder === project.homeHolder ? [] : (inDotCodex ?? [])
    const names = new Set([...project.names, ...shown.map((name) => join('.codex', name))])
    for (const path of [...names].map((name) => join(folder, name))) {
      const isPlain = path.startsWith(join(folder, sep)) && !plannedConfigs.includes(path)
      if (isPlain) await link(path, standInFor(path))
    }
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
    const entry = trustEntry(config, folder)
    if (entry) projects[trustKey(join(cwd, relative(project.cwd, folder)))] = entry
  }
  return { ...config, projects }
}

/** A base prompt that a change would write or delete. Returns where Codex finds it instead. */
async function writePlannedFiles(
  scratch: Scratch,
  subject: Subject,
  config: TomlTable,
  standIns: Map<string, string>,
): Promise<Map<string, string>> {
  const path = config.model_instructions_file
  const text = typeof path === 'string' ? subject.overlay?.get(path) : undefined
  if (typeof path !== 'string' || text === undefined) return new Map()
  const planned = join(scratch.root, `base-prompt-${standIns.size}.md`)
  if (text !== null) await writeFile(planned, text)
  standIns.set(planned, path)
  return new Map([[path, planned]])
}

export async function link(from: string, to: string): Promise<void> {
  if (!(await lstat(from).catch(() => null))) return
  await mkdir(dirname(to), { recursive: true })
  // Windows links folders without privileges, but not files.
  const needsCopy = process.platform === 'win32' && (await stat(from).catch(() => null))?.isFile()
  const made = needsCopy
    ? copyFile(from, to, constants.COPYFILE_EXCL)
    : symlink(from, to, linkTypeFor(from))
  await made.catch((error: unknown) => {
    // The stand-in has its own: a config, `.codex`, or a folder on the way to the project's cwd.
    if (errorCode(error) !== 'EEXIST') throw error
  })
}

/** Only Windows asks. A junction needs no privilege, but cannot lead to a network folder. */
function linkTypeFor(target: string): 'dir' | 'junction' {
  return target.startsWith('\\\\') ? 'dir' : 'junction'
}

async function copy(from: string, to: string): Promise<void> {
  if (!(await stat(from).catch(() => null))?.isFile()) return
  await mkdir(dirname(to), { recursive: true })
  await copyFile(from, to)
}

import {
  chmodSync,
  existsSync,
  lstatSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join, resolve } from 'node:path'

export const repository = resolve(import.meta.dirname, '../..')

/** Other people's files, which are kept beside the checkout and never in it. */
export const outsideFixtures = resolve(repository, '../shared/fixtures')
export const hasOutsideFixtures = existsSync(outsideFixtures)

export function writeTree(root, files) {
  for (const [name, content] of Object.entries(files)) {
    const path = join(root, name)
    mkdirSync(dirname(path), { recursive: true })
    writeFileSync(path, content)
  }
}

/**
 * A throwaway user: home, Codex home, data folder and a git project.
 * `files` are relative to the root, as in `home/.codex/config.toml` or `project/AGENTS.md`.
 */
export function createScratch(files = {}) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'layers-test-')))
  const home = join(root, 'home')
  const codexHome = join(home, '.codex')
  const dataHome = join(root, 'data')
  const project = join(root, 'project')
  mkdirSync(codexHome, { recursive: true })
  writeTree(root, { 'project/.git/HEAD': 'ref: refs/heads/main\n', ...files })
  return {
    root,
    home,
    codexHome,
    dataHome,
    project,
    configPath: join(codexHome, 'config.toml'),
    env: {
      PATH: process.env.PATH,
      HOME: home,
      USERPROFILE: home,
      CODEX_HOME: codexHome,
      CODEX_LAYERS_HOME: dataHome,
      OPENCODEX_HOME: join(home, '.opencodex'),
    },
    write: (more) => writeTree(root, more),
    remove: () => rmSync(root, { recursive: true, force: true, maxRetries: 3 }),
  }
}

export const skill = (name, description = `Use for ${name}.`) =>
  `---\nname: ${name}\ndescription: ${description}\n---\nBody of ${name}.\n`

export function writeScript(scratch, name, body) {
  scratch.write({ [name]: `#!/bin/sh\n${body}\n` })
  chmodSync(join(scratch.root, name), 0o755)
  return join(scratch.root, name)
}

/** Every entry below a folder with its content and time, to prove that nothing was touched. */
export function snapshotOf(folder) {
  return readdirSync(folder, { withFileTypes: true }).flatMap(({ name }) => {
    const path = join(folder, name)
    const stats = lstatSync(path)
    if (stats.isDirectory()) return [[path, stats.mtimeMs], ...snapshotOf(path)]
    if (stats.isFIFO()) return [[path, 'pipe']]
    const content = stats.isSymbolicLink() ? readlinkSync(path) : readFileSync(path, 'latin1')
    return [[path, stats.mtimeMs, content]]
  })
}

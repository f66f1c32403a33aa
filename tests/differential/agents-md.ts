import { execFileSync } from 'node:child_process'
import { hash } from 'node:crypto'
import { mkdirSync, rmSync, symlinkSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { stringify } from 'smol-toml'
import { renderLayer } from '../../main/agents-md/budget.ts'
import { openProject } from '../../main/audit/project.ts'
import { findHomes } from '../../main/platform/homes.ts'
import { createScratch, writeTree } from '../support/scratch.ts'
import { promptInput } from './prompt-input.ts'

const NAMES = [
  'AGENTS.md',
  'AGENTS.override.md',
  'CLAUDE.md',
  'TEAM.md',
  'agents.md',
  'docs/RULES.md',
]
const FALLBACKS = [
  'CLAUDE.md',
  'TEAM.md',
  ' TEAM.md\n',
  '',
  'AGENTS.md',
  'docs/RULES.md',
  'agents.md',
]
const SPACES = [' ', '\n', '\r\n', '\t', '\u0085', '\u00a0', '\u3000', '\u2028']
const WORDS = [
  'rule',
  '# Head\n',
  'é',
  '漢字',
  '🌊',
  '\uFEFF',
  '\0',
  '\uFFFD',
  '</INSTRUCTIONS>',
  '\u200b',
]
const NOT_UTF8 = [[0xff], [0xe6, 0xbc], [0xed, 0xa0, 0x80], [0xc0, 0x80], [0xf0, 0x9f]]
const versions = new Map()

function randomOf(seed) {
  let drawn = 0
  const next = () => hash('sha256', `${seed} ${drawn++}`, 'buffer').readUInt32BE() / 2 ** 32
  const below = (limit) => Math.floor(next() * limit)
  const pick = (items) => items[below(items.length)]
  const some = (items, most) => Array.from({ length: below(most + 1) }, () => pick(items))
  return { below, pick, some, chance: (share) => next() < share }
}

function content({ chance, some, below }) {
  if (chance(0.12)) return some(SPACES, 4).join('')
  if (chance(0.06)) return '漢 rule\n'.repeat(1000 + below(3000))
  const parts = [
    ...some(SPACES, chance(0.3) ? 8 : 0),
    ...some([...WORDS, ...SPACES], 14),
    ...some(NOT_UTF8, chance(0.15) ? 2 : 0),
    ...some(SPACES, 2),
  ]
  return Buffer.concat(parts.map((part) => Buffer.from(part)))
}

function placeFile(random, path, store) {
  mkdirSync(dirname(path), { recursive: true })
  const roll = random.below(100)
  if (roll < 3) mkdirSync(path)
  else if (roll < 6) symlinkSync('nowhere', path)
  else if (roll < 8) symlinkSync(basename(path), path)
  else if (roll < 9) execFileSync('mkfifo', [path])
  else if (roll < 18) {
    const name = `linked-${random.below(3)}`
    writeTree(store, { [name]: content(random) })
    symlinkSync(join(store, name), path)
  } else writeTree(dirname(path), { [basename(path)]: content(random) })
}

function placeMarker(random, folder, main) {
  const kind = random.pick([
    'repository',
    'repository',
    'repository',
    'empty',
    'worktree',
    'half-worktree',
    'submodule',
    'dangling',
    'other',
  ])
  if (kind === 'repository') writeTree(folder, { '.git/HEAD': 'ref: refs/heads/main\n' })
  if (kind === 'empty') mkdirSync(join(folder, '.git'))
  if (kind === 'dangling') symlinkSync('nowhere', join(folder, '.git'))
  if (kind === 'other') writeTree(folder, { '.root': '' })
  if (kind === 'submodule') writeTree(folder, { '.git': `gitdir: ${main}/.git/modules/m\n` })
  if (!kind.endsWith('worktree')) return
  const gitFolder = join(main, '.git/worktrees', basename(folder))
  writeTree(folder, { '.git': `gitdir: ${gitFolder}\n` })
  writeTree(gitFolder, { HEAD: 'ref: refs/heads/other\n', commondir: '../..\n' })
  if (kind === 'worktree') writeTree(gitFolder, { gitdir: `${folder}/.git\n` })
}

function config(random, trustable, trustShare) {
  const { chance, below, pick, some } = random
  const level = () =>
    pick([...Array(4).fill({ trust_level: 'trusted' }), { trust_level: 'untrusted' }, {}])
  const projects = trustable
    .filter(() => chance(trustShare))
    .map((folder) => [folder + (chance(0.05) ? '/' : ''), level()])
  return stringify({
    ...(chance(0.55) && {
      project_doc_max_bytes: pick([below(12), below(60), below(160), below(160), 40_000]),
    }),
    ...(chance(0.4) && { project_doc_fallback_filenames: some(FALLBACKS, 3) }),
    ...(chance(0.15) && { project_root_markers: some(['.git', '.root', 'TEAM.md'], 2) }),
    ...(projects.length > 0 && { projects: Object.fromEntries(projects) }),
  })
}

function generate(random, scratch) {
  const { chance, below, pick } = random
  const main = join(scratch.root, 'main')
  writeTree(main, { '.git/HEAD': 'ref: refs/heads/main\n', '.git/modules/m/HEAD': '' })
  rmSync(scratch.project, { recursive: true })
  const folders = [chance(0.1) ? scratch.home : scratch.project]
  for (let depth = below(5); depth > 0; depth--)
    folders.push(join(folders.at(-1), `${pick(['src', 'a b', '文'])}${depth}`))
  const trustable = [...folders, main]
  // Trust shows only where roots, configs and entries meet, so some cases are thick with them.
  const isAboutTrust = chance(0.4)

  for (const [depth, folder] of folders.entries()) {
    mkdirSync(folder, { recursive: true })
    if (chance(depth === 0 ? 0.85 : isAboutTrust ? 0.4 : 0.15)) placeMarker(random, folder, main)
    if (isAboutTrust) writeTree(folder, { 'AGENTS.md': `Rule at depth ${depth}.\n`.repeat(3) })
    for (const name of isAboutTrust ? [] : NAMES) {
      if (chance(name === 'AGENTS.md' ? 0.7 : 0.2))
        placeFile(random, join(folder, name), scratch.root)
    }
    if (chance(isAboutTrust ? 0.7 : 0.35))
      writeTree(folder, {
        '.codex/config.toml': chance(0.03) ? 'not toml' : config(random, trustable, 0.1),
      })
  }
  for (const name of NAMES.slice(0, 3)) {
    if (chance(0.3)) placeFile(random, join(scratch.codexHome, name), scratch.root)
  }
  const profile = chance(0.15) ? 'other' : null
  writeTree(scratch.codexHome, {
    'config.toml': `${config(random, trustable, 0.45)}\n[skills.bundled]\nenabled = false\n`,
    'other.config.toml': config(random, trustable, 0.2),
  })
  return {
    cwd: chance(0.02) ? scratch.codexHome : chance(0.8) ? folders.at(-1) : pick(folders),
    profile,
  }
}

function versionOf(binary, env) {
  if (!versions.has(binary)) {
    const output = execFileSync(binary, ['--version'], { env, stdio: 'pipe', encoding: 'utf8' })
    versions.set(binary, output.trim().split(' ')[1])
  }
  return versions.get(binary)
}

/** Builds the tree and configs of one seed; says how the prediction differs from Codex, or null. */
export async function runCase(seed, codexBinary) {
  const scratch = createScratch()
  try {
    const { cwd, profile } = generate(randomOf(seed), scratch)
    const { env } = scratch
    const codexVersion = versionOf(codexBinary, env)
    const project = await openProject({
      env,
      homes: findHomes(env),
      project: cwd,
      profile,
      codexVersion,
    })
    const chain = await project.chainAt(cwd)
    const predicted =
      chain.block?.cause === 'broken-config'
        ? null
        : renderLayer(cwd, project.predictor.global, chain.links)
    let complaint = ''
    const sent = await promptInput(codexBinary, 'agents_md.instructions', {
      env,
      cwd,
      profile,
    }).catch((error) => {
      if (error.code !== 1) throw error
      complaint = error.stderr
      return null
    })
    if (predicted === sent) return null
    const brief = (text) =>
      text === null
        ? 'no start'
        : `${text.length} characters, ${JSON.stringify(text.slice(0, 400))}`
    return `in ${cwd}\n  predicted: ${brief(predicted)}\n  Codex:     ${brief(sent)} ${complaint}`
  } finally {
    scratch.remove()
  }
}

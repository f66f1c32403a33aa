/** Compares the predicted skills catalog with real Codex's, for a generated user. */
import { existsSync, mkdirSync, symlinkSync } from 'node:fs'
import { dirname, join, relative } from 'node:path'
import { stringify } from 'smol-toml'
import { readBundledModels } from '../../main/codex/installation.ts'
import { modelFor, windowOf } from '../../main/codex/models.ts'
import { findHomes } from '../../main/platform/homes.ts'
import { learnBundled, learnStyle, styleSettings } from '../../main/skills/catalog/installed.ts'
import { predict } from '../../main/skills/catalog/predict.ts'
import { scan } from '../../main/skills/discovery/scan.ts'
import { readSkillsConfig } from '../../main/skills/skills-config.ts'
import { realCatalog } from '../skills/oracle.ts'
import { createScratch } from '../support/scratch.ts'
import { NAMES, POLICIES, skillText } from './skill-files.ts'

const START_FOLDERS = ['project', 'project/app', 'project/app/web']
const OWN_ROOTS = [
  'home/.codex/skills',
  'home/.agents/skills',
  ...START_FOLDERS.flatMap((folder) => [`${folder}/.agents/skills`, `${folder}/.codex/skills`]),
]
const NESTS = [
  '',
  '',
  '',
  '',
  'kit/',
  'kit/',
  '.hidden/',
  'node_modules/x/',
  'a/b/c/d/e/',
  'a/b/c/d/e/f/',
]
const MANIFESTS = ['.codex-plugin', '.codex-plugin', '.claude-plugin', '.cursor-plugin']
const MARKETS = ['shop', 'shop', 'mall', 'mall', 'openai-curated', 'openai-api-curated']
const VERSIONS = ['1.9.0', '1.10.0', '1.10.0-rc.1', '0.2.0']

function seeded(seed) {
  let state = Math.imul(seed + 1, 0x9e3779b1)
  const next = () => {
    state = (state + 0x6d2b79f5) | 0
    let mixed = Math.imul(state ^ (state >>> 15), state | 1)
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61)
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32
  }
  const below = (limit) => Math.floor(next() * limit)
  return { below, chance: (share) => next() < share, pick: (items) => items[below(items.length)] }
}

function generate(random, scratch) {
  const files = {}
  const folders = []
  const oddness = random.pick([0, 0.15, 0.4])
  const addSkills = (root, count) => {
    for (let index = 0; index < count; index++) {
      const name = random.pick(NAMES) + random.pick(['', '', index])
      const own = random.chance(0.03)
        ? ''
        : random.pick(NESTS) + random.pick([name, name, `s ${index}`])
      const folder = join(root, own)
      files[`${folder}/${random.chance(0.03) ? 'skill.md' : 'SKILL.md'}`] = skillText(
        random,
        name,
        oddness,
      )
      if (random.chance(0.15)) files[`${folder}/agents/openai.yaml`] = random.pick(POLICIES)
      folders.push({ folder, name })
    }
  }
  const addManifest = (folder, more = {}) => {
    const name = random.pick([
      'kit',
      'tools',
      'tools',
      '',
      undefined,
      7,
      'p'.repeat(64),
      'p'.repeat(65),
    ])
    const text = random.chance(0.05) ? '{' : JSON.stringify({ name, ...more })
    files[`${folder}/${random.pick(MANIFESTS)}/plugin.json`] = text
  }

  for (const root of [...OWN_ROOTS, 'elsewhere']) {
    if (random.chance(0.5)) addSkills(root, random.pick([1, 2, 5, 12, 30]))
    if (random.chance(0.1)) addManifest(random.pick([`${root}/kit`, `${root}/kit`, 'project/app']))
  }
  const plugins = {}
  for (let count = random.pick([0, 1, 3, 6]); count > 0; count--) {
    const [name, market] = [random.pick(['one', 'one-b', 'two']), random.pick(MARKETS)]
    plugins[`${name}@${market}`] = random.pick([
      { enabled: true },
      { enabled: true },
      {},
      { enabled: false },
    ])
    for (const version of [random.pick(VERSIONS), random.pick([...VERSIONS, 'local'])]) {
      const folder = `home/.codex/plugins/cache/${market}/${name}/${version}`
      const skills = random.pick([
        undefined,
        './skills/',
        './extra',
        ['./skills', './extra'],
        'extra',
      ])
      if (random.chance(0.9)) addManifest(folder, { skills })
      addSkills(`${folder}/skills`, random.pick([1, 1, 4]))
      addSkills(`${folder}/extra`, random.pick([0, 1]))
      addSkills(`${folder}/.codex-plugin/migrated-command-skills`, random.pick([0, 0, 2]))
    }
  }
  if (random.chance(0.1)) files['project/app/.git/empty'] = ''
  scratch.write(files)
  if (folders.length > 0) addLinks(random, scratch, folders)
  return { plugins, folders }
}

function addLinks(random, scratch, folders) {
  for (let count = random.pick([0, 1, 4]); count > 0; count--) {
    const [{ folder }, root] = [random.pick(folders), random.pick(OWN_ROOTS)]
    const [from, to] = random
      .pick([
        [`${root}/${random.pick(['0', 'z'])}-link${count}`, folder],
        [`${root}/kit/link${count}`, dirname(folder)],
        [`${root}/file-link${count}/SKILL.md`, `${folder}/SKILL.md`],
        [`${root}/loop${count}`, root],
        [`${root}/dangling${count}`, 'nowhere'],
        [root, 'elsewhere'],
      ])
      .map((path) => join(scratch.root, path))
    if (existsSync(from) || (from.endsWith('skills') && !existsSync(to))) continue
    mkdirSync(dirname(from), { recursive: true })
    symlinkSync(to, from)
  }
}

function configure(random, scratch, { plugins, folders }) {
  const sometimes = (share, table) => (random.chance(share) ? table : {})
  const rule = () => {
    const bundled = { folder: 'home/.codex/skills/.system/imagegen', name: 'imagegen' }
    const { folder, name } = random.pick([...folders, bundled])
    const path = join(scratch.root, folder, 'SKILL.md')
    const selector = random.pick([
      { path },
      { path: relative(scratch.codexHome, path) },
      { path: `~/${relative(scratch.home, path)}` },
      { path: dirname(path) },
      { name },
      { name: ` ${name} ` },
      { name: `tools:${name}` },
      { name, path },
    ])
    return { ...selector, enabled: random.chance(0.25) }
  }
  const skills = (share) => ({
    ...sometimes(share, {
      max_context_tokens: 1 + random.below(random.pick([60, 400, 2000, 14_000])),
    }),
    ...sometimes(0.5, { config: Array.from({ length: 1 + random.below(6) }, rule) }),
    ...sometimes(0.15, { bundled: { enabled: false } }),
  })
  const user = {
    skills: skills(0.6),
    plugins,
    features: {
      ...sometimes(0.6, { omit_skill_descriptions: false }),
      ...sometimes(0.15, { compress_skill_paths: true }),
      ...sometimes(0.05, { plugins: false }),
    },
    ...sometimes(0.2, { model_context_window: 1000 + random.below(400_000) }),
    ...sometimes(0.5, { projects: { [scratch.project]: { trust_level: 'trusted' } } }),
  }
  scratch.write({
    'home/.codex/config.toml': stringify(user),
    'home/.codex/work.config.toml': stringify({ skills: skills(0.3) }),
    ...sometimes(0.3, { 'project/.codex/config.toml': stringify({ skills: skills(0.5) }) }),
  })
  const project = join(scratch.root, random.pick(START_FOLDERS))
  mkdirSync(project, { recursive: true })
  const model = random.pick(['gpt-6-astra', 'gpt-6-astra', 'gpt-5.5', 'unheard-of'])
  return { project, model, profile: random.chance(0.2) ? 'work' : null }
}

const answers = new Map()

/** The app keeps these in its cache; here they last for the run. */
function once(key, ask) {
  const json = JSON.stringify(key)
  if (!answers.has(json)) answers.set(json, ask())
  return answers.get(json)
}

async function predictedCatalog(target, { env }, command) {
  const asking = { codex: { command }, env, signal: new AbortController().signal }
  const config = await readSkillsConfig(target, { env, homes: findHomes(env) })
  const settings = styleSettings(config.table, target.model)
  const style = await once([command, settings], () => learnStyle(settings, asking))
  const models = await once([command], () => readBundledModels(asking.codex, env, asking.signal))
  const unplaced = await once([command, 'bundled'], () =>
    learnBundled({ path: '', scope: 'system' }, asking),
  )
  const bundled = config.roots
    .filter(({ scope }) => scope === 'system')
    .flatMap((root) =>
      unplaced.map((skill) => {
        const path = join(root.path, skill.path)
        return { ...skill, root, path, shownPath: path }
      }),
    )
  const { skills } = await scan(config.roots.filter(({ scope }) => scope !== 'system'))
  const windowTokens = windowOf(modelFor(models, target.model), config.table.model_context_window)
  return (await predict({ config, found: [...bundled, ...skills], style, windowTokens })).text
}

/** A description of the mismatch, or null. */
export async function runCase(seed, codexBinary) {
  const random = seeded(seed)
  const scratch = createScratch()
  try {
    const target = configure(random, scratch, generate(random, scratch))
    const predicted = await predictedCatalog(target, scratch, codexBinary)
    const args = ['-m', target.model, ...(target.profile ? ['-p', target.profile] : [])]
    const real = await realCatalog(codexBinary, scratch, { cwd: target.project, args })
    if (predicted === real) return null
    const [ours, theirs] = [predicted.split('\n'), real.split('\n')]
    const only = (lines, others) => lines.filter((line) => !others.includes(line)).slice(0, 3)
    const lines = [
      ...only(ours, theirs).map((line) => `predicted: ${line}`),
      ...only(theirs, ours).map((line) => `Codex:     ${line}`),
    ]
    return lines.join('\n') || 'The same lines in another order.'
  } finally {
    scratch.remove()
  }
}

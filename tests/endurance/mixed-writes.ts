/** Random writes of every kind. Each is `{ name, input, holds }`, and `holds` tells if it landed. */
import { join } from 'node:path'
import { parse } from 'smol-toml'
import { CONFIG, GLOBAL, skillPath, STORE } from './support.ts'

export const SKILLS = ['deploy', 'review', 'triage']
export const SETUPS = ['first', 'second']

const VARIANTS = 'home/.codex/opencodex-prompt-base/'
const MAX_LAYERS = 6
const MAX_VARIANTS = 3
const SWITCH_KEYS = {
  permissions: 'include_permissions_instructions',
  environment: 'include_environment_context',
  apps: 'include_apps_instructions',
}

export const configOf = (files) => parse(files[CONFIG])
export const layersOf = (files) => JSON.parse(files[STORE] ?? '{"layers":[]}').layers
const variantsOf = (files) => Object.keys(files).filter((path) => path.startsWith(VARIANTS))
const isSkillOff = (files, path) =>
  configOf(files).skills?.config?.some((entry) => entry.path === path && !entry.enabled) ?? false

const write = (name, input, holds) => ({ name, input: { target: GLOBAL, ...input }, holds })
const prose = (random) => `Rule ${random.word()}: "é" \\ 한.\n`.repeat(1 + random.below(40))

/** Always changes something. */
export function flipSwitch({ random, files }) {
  const [id, key] = random.pick(Object.entries(SWITCH_KEYS))
  const wanted = random.pick([true, false, undefined].filter((to) => to !== configOf(files)[key]))
  const value = { true: 'on', false: 'off', undefined: 'default' }[wanted]
  return write('toggle.set', { id, value }, (now) => configOf(now)[key] === wanted)
}

function changeLayers({ random, files }) {
  const layers = layersOf(files)
  if (random.below(MAX_LAYERS) >= layers.length) {
    const layer = { title: random.word(), body: prose(random), enabled: true }
    const holds = (now) => configOf(now).developer_instructions.includes(layer.body.trim())
    return write('layers.add', { layers: [layer] }, holds)
  }
  const { id, enabled } = random.pick(layers)
  const found = (now) => layersOf(now).find((layer) => layer.id === id)
  return random.pick([
    write('layer.enable', { id, enabled: !enabled }, (now) => found(now).enabled !== enabled),
    write('layer.move', { id, to: 0 }, (now) => layersOf(now)[0].id === id),
    write('layer.delete', { id }, (now) => !found(now)),
  ])
}

function changeVariants({ random, files, root }) {
  const variants = variantsOf(files)
  if (random.below(MAX_VARIANTS) >= variants.length) {
    const variant = { title: random.word(), body: prose(random), use: true, fromModel: null }
    const holds = (now) => variantsOf(now).some((path) => now[path].includes(variant.title))
    return write('base.add', variant, holds)
  }
  // Their ids are random, so the order comes from their texts.
  const path = random.pick(variants.sort((a, b) => files[a].localeCompare(files[b])))
  const id = path.slice(VARIANTS.length, -'.md'.length)
  return random.pick([
    write('base.use', { id }, (now) => configOf(now).model_instructions_file === join(root, path)),
    write('base.delete', { id }, (now) => !(path in now)),
  ])
}

function useSetup({ random, saved }) {
  const name = random.pick(SETUPS)
  const holds = (now) =>
    [...Object.values(SWITCH_KEYS), 'developer_instructions'].every(
      (key) => configOf(now)[key] === configOf(saved[name])[key],
    )
  return write('setup.use', { name }, holds)
}

function undo({ random, entries }) {
  const id = entries.at(-1 - random.below(Math.min(entries.length, 3))).id
  return { name: 'history.undo', input: { id }, holds: (_now, entry) => entry?.undoes === id }
}

function trim({ files }) {
  const isTrimmed = (now) => configOf(now).web_search === 'disabled'
  return isTrimmed(files)
    ? write('trim.release', { id: 'web_search' }, (now) => !isTrimmed(now))
    : write('trim.apply', { ids: ['web_search', 'personality'] }, isTrimmed)
}

function changeSkills({ random, files, root }) {
  const path = join(root, skillPath(random.pick(SKILLS)))
  const enabled = isSkillOff(files, path)
  const name = `made-${random.word()}`
  const made = { name, description: 'Use when asked.', place: 'user' }
  const isMade = (now) => Object.keys(now).some((path) => path.endsWith(`${name}/SKILL.md`))
  return random.oneIn(3)
    ? write('skills.create', made, isMade)
    : write('skills.enable', { paths: [path], enabled }, (now) => isSkillOff(now, path) !== enabled)
}

const WITHOUT_CODEX = [flipSwitch, changeLayers, changeLayers, changeVariants, useSetup, undo]
const WITH_CODEX = [...WITHOUT_CODEX, trim, trim, trim, changeSkills, changeSkills, changeSkills]

export function anyWrite(state, hasCodex) {
  return state.random.pick(hasCodex ? WITH_CODEX : WITHOUT_CODEX)(state)
}

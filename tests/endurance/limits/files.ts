/** The files in a Codex home and a project. */
import assert from 'node:assert/strict'
import { rmSync, statSync, symlinkSync, truncateSync, utimesSync } from 'node:fs'
import { join } from 'node:path'
import { CONFIG, NO_CODEX, numbered, skillPath, skillText, STORE } from '../support.ts'
import { linesOf, makePipe, MIB, refuses, textOf, works } from './harness.ts'

const SET = ['set', 'apps', 'off']
const HOOKS = 'home/.codex/hooks.json'
const GUARD = ['provenance', 'guard', 'on', '--hook']
const nested = (depth) => `${'['.repeat(depth)}${']'.repeat(depth)}`
const project = (index) => `[projects."/work/${index}"]\ntrust_level = "trusted"`
const prose = (index) => `Line ${index} says what to do.`

/** Sparse, so that it costs the disk nothing. */
function makeHuge(user, name) {
  user.write({ [name]: 'Text\n' })
  truncateSync(join(user.root, name), 1024 * MIB)
}

function makeLink(user, name, target) {
  user.write({ [name]: '' })
  rmSync(join(user.root, name))
  symlinkSync(target, join(user.root, name))
}

const ODD_FILES = [
  [makeHuge, /limit is \d+/],
  [(user, name) => makeLink(user, name, '/dev/zero'), /device|regular file/],
  [(user, name) => makeLink(user, name, join(user.root, name)), /ELOOP|links/],
  [makePipe, /pipe|regular file/],
]

const refusesOddFiles = (name, args) => async (user) => {
  for (const [make, cause] of ODD_FILES) {
    rmSync(join(user.root, name), { force: true })
    make(user, name)
    await refuses(user, args, cause)
  }
}

async function keeps(user, name, text, args, cause) {
  user.write({ [name]: text })
  await refuses(user, args, cause)
  assert.ok(textOf(user, name) === text, `${name} changed`)
}

export const fileCases = {
  'config.toml that is huge or no file, read': refusesOddFiles(CONFIG, ['stack']),
  'config.toml that is huge or no file, written': refusesOddFiles(CONFIG, SET),
  'a layer store that is huge or no file': refusesOddFiles(STORE, [
    ...['layer', 'add', '--preset', 'test-first'],
  ]),
  'hooks.json that is huge or no file, written': refusesOddFiles(HOOKS, GUARD),
  'an import that is huge or no file': refusesOddFiles('project/a.md', ['layer', 'import', 'a.md']),

  async 'hooks.json that is no file, read by Codex'(user) {
    makeLink(user, HOOKS, '/dev/zero')
    makePipe(user, 'project/.codex/hooks.json')
    assert.deepEqual(JSON.parse(await works(user, ['hooks', '--json'])).hooks, [])
  },

  async 'a config.toml at its limits'(user) {
    await keeps(user, CONFIG, linesOf(project, 2_000_001), SET, /2,000,000 characters/)
    const keys = numbered('key', 1001).map((key) => `${key} = 1`)
    await keeps(user, CONFIG, `x = {${keys.join(', ')}}`, SET, /1,000 keys/)
    const long = `x = "${'x'.repeat(14 * MIB)}"\ny = {${keys.slice(1).join(', ')}}\n`
    const text = long + linesOf(project, 1_980_000)
    user.write({ [CONFIG]: text })
    await works(user, SET, { codex: NO_CODEX })
    assert.ok(textOf(user, CONFIG).replace('include_apps_instructions = false\n', '') === text)
    await works(user, ['undo'], { codex: NO_CODEX })
    assert.ok(textOf(user, CONFIG) === text)
  },

  async 'deep TOML'(user) {
    await keeps(user, CONFIG, `x = ${nested(100_000)}`, SET, /nested|deep/)
    await keeps(user, CONFIG, `${'a.'.repeat(100_000)}a = 1`, SET, /nested|deep/)
    await refuses(user, ['audit'], /nested|deep/)
  },

  async 'deep JSON'(user) {
    await keeps(user, HOOKS, `{"a":${nested(100_000)}}`, GUARD, /nested|deep/)
    const store = `{"layers":[],"a":${nested(100_000)}}`
    await keeps(user, STORE, store, ['layer', 'add', '--preset', 'test-first'], /nested|deep/)
  },

  async 'JSON of many values'(user) {
    await keeps(user, HOOKS, `{"a":[${'{},'.repeat(1e6)}0]}`, GUARD, /1,000,000 values/)
  },

  async 'a huge journal'(user) {
    makeHuge(user, 'home/.codex/codex-layers.journal')
    await refuses(user, SET, /limit is 268435456/, { codex: NO_CODEX })
  },

  async 'a huge lock file'(user) {
    makeHuge(user, `${CONFIG}.lock`)
    utimesSync(join(user.root, `${CONFIG}.lock`), 0, 0)
    await works(user, SET)
  },

  async 'an AGENTS.md at and past 4 MiB'(user) {
    user.write({ 'project/AGENTS.md': linesOf(prose, 4 * MIB) })
    assert.doesNotMatch(await works(user, ['audit']), /huge-file/)
    makeHuge(user, 'project/AGENTS.md')
    assert.match(await works(user, ['audit'], { codex: NO_CODEX }), /huge-file[^]*4,194,304/)
  },

  async 'a global AGENTS.md of one long word'(user) {
    user.write({ 'home/.codex/AGENTS.md': Buffer.alloc(16 * MIB, 'é') })
    const { totalBytes } = JSON.parse(await works(user, ['stack', '--json']))
    assert.ok(totalBytes > 16 * MIB)
  },

  async 'a prompt that JSON spells in over 64 MiB'(user) {
    user.write({ 'home/.codex/AGENTS.md': 'a'.padEnd(12 * MIB, '\x01') })
    await refuses(user, ['stack'], /64 MiB/)
  },

  async 'a huge global AGENTS.md'(user) {
    makeHuge(user, 'home/.codex/AGENTS.md')
    await refuses(user, ['stack'], /limit is 16777216/)
  },

  async 'pipes and link loops in a project'(user) {
    for (const name of ['AGENTS.md', '.gitignore', '.git/index', '.agents/skills/a/SKILL.md'])
      makePipe(user, `project/${name}`)
    makeLink(user, 'project/a/AGENTS.md', 'AGENTS.md')
    makeLink(user, 'project/.agents/skills/loop', '..')
    assert.match(await works(user, ['audit']), /not-a-file/)
    await works(user, ['skills'])
  },

  async 'a git index whose names grow without end'(user) {
    const count = 50_000
    const entry = Buffer.concat([Buffer.alloc(63), Buffer.from('name/\0')])
    const header = Buffer.from('DIRC\0\0\0\x04\0\0\0\0')
    header.writeUInt32BE(count, 8)
    user.write({
      'project/.git/index': Buffer.concat([header, ...Array(count).fill(entry)]),
      'project/.gitignore': 'built\n',
      'project/built/AGENTS.md': 'Text\n',
    })
    assert.match(await works(user, ['audit']), /built/)
    makeHuge(user, 'project/.git/index')
    assert.match(await works(user, ['audit']), /built/)
  },

  async 'skills at and past their limits'(user) {
    const withHead = (name, length) =>
      `---\n${`description: ${name} `.padEnd(length - 1, 'x')}\n---\n`
    user.write({
      [skillPath('large')]: skillText('large').padEnd(16 * MIB, 'x'),
      [skillPath('head')]: withHead('head', 262_144),
      [skillPath('over')]: withHead('over', 262_145),
    })
    makeHuge(user, skillPath('huge'))
    makeHuge(user, 'home/.codex/skills/head/agents/openai.yaml')
    const report = await works(user, ['skills', '--json'], { codex: NO_CODEX })
    assert.match(report, /This file is over 256 KiB/)
    const { skills } = JSON.parse(report)
    const invalid = skills.filter(({ status }) => status === 'invalid').map(({ name }) => name)
    assert.deepEqual([skills.length, invalid.sort()], [4, ['huge', 'over']])
    assert.equal(statSync(join(user.root, skillPath('huge'))).size, 1024 * MIB)
  },
}

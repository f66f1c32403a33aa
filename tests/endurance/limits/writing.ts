/** What a person types or imports. */
import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { NO_CODEX, numbered, STORE } from '../support.ts'
import { linesOf, MIB, refuses, textOf, works } from './harness.ts'

const KIB = 1024
const add = (title, ...more) => ['layer', 'add', '--title', title, '--file', '-', ...more]
const typed = (input) => ({ input, codex: NO_CODEX })
const IMPORT = ['setup', 'import', '-', '--yes']
const setupOf = (fields) =>
  JSON.stringify({ format: 'codex-prompt-layers-setup', version: 1, name: 'A', ...fields })

function git({ project, env }, ...args) {
  const identity = ['-c', 'user.name=test', '-c', 'user.email=test@example.invalid']
  execFileSync('git', [...identity, ...args], { cwd: project, env, stdio: 'ignore' })
}

export const writingCases = {
  async 'the sizes of layers'(user) {
    await works(user, add('t'.repeat(80)), typed('a'.repeat(64 * KIB)))
    await works(user, add('Second'), typed('b'.repeat(64 * KIB - 2)))
    const saved = textOf(user, STORE)
    await refuses(user, add('Joined'), /128 KiB/, typed('c'))
    await refuses(user, add('t'.repeat(81), '--off'), /limit is 80/, typed('c'))
    await refuses(user, add('Long', '--off'), /64 KiB/, typed('c'.repeat(64 * KIB + 1)))
    await refuses(user, add('Endless'), /1048576 bytes/, typed(Buffer.alloc(512 * MIB, 'c')))
    const variant = ['base', 'add', '--title', 'Long', '--file', '-']
    await refuses(user, variant, /64 KiB/, typed('c'.repeat(64 * KIB + 1)))
    assert.equal(textOf(user, STORE), saved)
  },

  async 'the number of layers'(user) {
    const names = numbered('layer', 33).map((name) => `${name}.md`)
    user.write(Object.fromEntries(names.map((name) => [`project/${name}`, name])))
    await refuses(user, ['layer', 'import', ...names], /32/, typed(''))
    await works(user, ['layer', 'import', ...names.slice(1)], typed(''))
    await refuses(user, add('More'), /32/, typed('c'))
    assert.equal(JSON.parse(textOf(user, STORE)).layers.length, 32)
  },

  async 'setup files'(user) {
    const full = setupOf({ name: 'n'.repeat(60), skillsOff: numbered('skill', 2000) })
    await works(user, IMPORT, typed(full.padEnd(MIB)))
    await refuses(user, IMPORT, /1048576 bytes/, typed(full.padEnd(MIB + 1)))
    await refuses(user, IMPORT, /60 characters/, typed(setupOf({ name: 'n'.repeat(61) })))
    await refuses(user, IMPORT, /2,000/, typed(setupOf({ skillsOff: numbered('skill', 2001) })))
    const deep = setupOf({ keys: 0 }).replace(':0', `:${'['.repeat(200)}${']'.repeat(200)}`)
    await refuses(user, IMPORT, /200 levels/, typed(deep))
    await refuses(user, IMPORT, /10,000 values/, typed(setupOf({ keys: Array(10_000).fill(0) })))
  },

  async 'the size of a review'(user) {
    git(user, 'init')
    git(user, 'commit', '--allow-empty', '-m', 'Start')
    const note = (index) => `The gauge numbered ${index} is read at dawn and dusk by its keeper.`
    user.write({
      'project/at.md': linesOf(note, 2 * MIB),
      'project/past.md': linesOf(note, 2 * MIB + 1),
    })
    const { files } = JSON.parse(await works(user, ['provenance', '--json']))
    assert.deepEqual(
      files.map(({ skipped }) => skipped),
      [null, 'It is larger than 2 MiB.'],
    )
    user.write({ 'project/past.md': linesOf((index) => note(-index), 2 * MIB) })
    assert.match(await works(user, ['provenance', '--json']), /too much text/)
    const large = numbered('project/large/file', 33).map((name) => [name, 'a'.repeat(2 * MIB)])
    user.write(Object.fromEntries(large))
    await refuses(user, ['provenance'], /64 MiB/)
    rmSync(join(user.project, 'large'), { recursive: true })
    user.write(Object.fromEntries(numbered('project/many/file', 10_000).map((name) => [name, 'a'])))
    await refuses(user, ['provenance'], /10,000 changed files/)
  },

  async "the guard hook's input"(user) {
    const event = { tool_response: 'x'.repeat(300 * MIB) }
    assert.equal(await works(user, ['provenance', 'hook'], typed(JSON.stringify(event))), '')
  },
}

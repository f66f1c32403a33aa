import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { placeOfVersion, SUPPORTED } from '../../main/codex/versions.ts'
import { openApp, scratchUser, writeScript } from '../support/app.ts'
import { codexBinaries } from '../support/codex.ts'

/** The real Codex under another number. `npm run versions` runs the releases themselves. */
function codexCalled(version) {
  const scratch = scratchUser()
  const script = `case "$*" in --version) echo "codex-cli ${version}";; *) echo "$*" >> "$0.log"; exec ${codexBinaries.current} "$@";; esac`
  const codex = writeScript(scratch, 'codex', script)
  const commands = () => new Set(readFileSync(`${codex}.log`, 'utf8').trim().split('\n'))
  return { scratch, commands, ...openApp(scratch, { codex }) }
}

test.each([
  ['0.9.0', 'older'],
  [`${SUPPORTED.oldest}-alpha.1`, 'older'],
  [SUPPORTED.oldest, 'supported'],
  [`${SUPPORTED.newest}-alpha.1`, 'supported'],
  [SUPPORTED.newest, 'supported'],
  ['0.1000.0', 'newer'],
  ['1.0.0', 'newer'],
])('%s is %s', (version, place) => expect(placeOfVersion(version)).toBe(place))

test('an older Codex is never started on a home, and changes still work', async () => {
  const { scratch, commands, call, read, target } = codexCalled('0.140.0')
  const unsupported = { code: 'codex-unsupported' }
  expect(await read()).toMatchObject({ problem: unsupported, totals: null })
  expect(await call('skills.read', { target })).toMatchObject({
    problem: unsupported,
    descriptions: { areSent: true },
  })
  await expect(call('hooks.read', { target })).rejects.toMatchObject(unsupported)
  await call('toggle.set', { target, id: 'permissions', value: 'off' })
  expect(readFileSync(scratch.configPath, 'utf8')).toContain('instructions = false')
  expect([...commands()]).toEqual(['features list'])
})

test('a newer Codex is measured, with a note', async () => {
  const { totals, notes } = await codexCalled('1.0.0').read()
  expect(totals.bytes).toBeGreaterThan(0)
  expect(notes).toContainEqual(expect.stringContaining(`newer than ${SUPPORTED.newest}`))
})

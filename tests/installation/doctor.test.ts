import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { autostartEntry } from '../../main/platform/autostart.ts'
import { cli, GLOBAL, openApp, scratchUser, snapshotOf } from '../support/app.ts'
import { codexBinaries } from '../support/codex.ts'

const idsOf = async (app) => (await app.call('installation.check')).map(({ id }) => id)

test('a sound installation is described, passes the check and is left untouched', async () => {
  const scratch = scratchUser({ 'home/.codex/config.toml': 'model = "gpt-5.5"\n' })
  const before = snapshotOf(scratch.home)
  const { code, stdout } = await cli(scratch, ['doctor', '--check'])
  expect(code).toBe(0)
  expect(stdout).toContain(`0.177.4, ${codexBinaries.current}`)
  expect(stdout).toContain(scratch.codexHome)
  expect(stdout).toMatch(/Proxy +off, Codex is not connected\n\nNothing is wrong\./)
  expect(snapshotOf(scratch.home)).toEqual(before)
})

test('a dead proxy fails the check, and the named command mends it', async () => {
  const config = 'openai_base_url = "http://127.0.0.1:10417/v1"\n'
  const scratch = scratchUser({ 'home/.codex/config.toml': config })
  const found = await cli(scratch, ['doctor', '--check', '--json'])
  const [{ id, remedy }] = found.json().findings
  expect([found.code, id]).toEqual([1, 'proxy-dead'])
  await cli(scratch, remedy.command.split(' '))
  expect(await idsOf(openApp(scratch))).toEqual([])
})

test.each([
  ['invalid-toml', { 'home/.codex/config.toml': 'model = “x”\n' }],
  ['config-refused', { 'home/.codex/config.toml': 'approval_policy = "sometimes"\n' }],
  ['proxy-setting', { 'home/.opencodex/config.json': '{"skills":{"catalog_refresh":"x"}}' }],
  ['layers-drift', { 'home/.codex/opencodex-prompt.json': '{' }],
  ['unreadable', { 'home/.codex/hooks.json': '{' }],
  ['unreadable', { 'home/.codex/opencodex-prompt.json/file': '' }],
  ['journal-pending', { 'home/.codex/codex-layers.journal': 'codex-layers-journal-v1 0\n{}\n' }],
  ['damaged-database', { 'data/settings.db': 'not a database '.repeat(100) }],
])('%s is found, and nothing else', async (id, files) => {
  expect(await idsOf(openApp(scratchUser(files)))).toEqual([id])
})

test('a missing Codex and a missing variant are each named once', async () => {
  const scratch = scratchUser()
  expect(await idsOf(openApp(scratch, { codex: join(scratch.root, 'none') }))).toEqual([
    'codex-missing',
  ])
  const app = openApp(scratch)
  const writing = { title: 'Mine', body: 'Work well.', use: true, fromModel: null }
  const { id } = await app.call('base.add', { target: GLOBAL, ...writing })
  rmSync(join(scratch.codexHome, `opencodex-prompt-base/${id}.md`))
  expect(await idsOf(app)).toEqual(['base-missing'])
})

test('a login item is stale once its program is gone, whatever its path holds', async () => {
  const scratch = scratchUser()
  const program = join(scratch.root, 'my "app" 100% $HOME \\n')
  writeFileSync(program, '')
  const homes = { user: scratch.home, codex: scratch.codexHome, data: scratch.dataHome }
  const entry = autostartEntry({ command: [program, '--hidden'], env: {} }, scratch.env, homes)
  await entry.set(true)
  const path = join(scratch.home, '.config/autostart/codex-prompt-layers.desktop')
  expect(existsSync(path) && readFileSync(path, 'utf8')).toContain('100%%')
  const app = openApp(scratch)
  expect(await idsOf(app)).toEqual([])
  rmSync(program)
  expect(await app.call('installation.check')).toMatchObject([
    { id: 'login-stale', cause: expect.stringContaining(program) },
  ])
})

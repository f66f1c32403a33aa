import { appendFileSync, existsSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { cli, GLOBAL, openApp, scratchUser } from '../support/app.ts'
import { codexBinaries } from '../support/codex.ts'
import { startCommand } from '../support/command.ts'
import { realRequest } from '../support/real-request.ts'

const CONFIG = `# mine
developer_instructions = 'Use tabs.'
openai_base_url = 'http://127.0.0.1:9/v1'
include_apps_instructions = false # by hand

[tui]
theme = "dark"
`
const target = GLOBAL
const configOf = (scratch) => readFileSync(scratch.configPath, 'utf8')
const filesIn = (folder) =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ name }) => name)
    .sort()

/** A user who has used everything, and whose proxy is gone with Codex still pointed at it. */
async function livedIn() {
  const scratch = scratchUser({ 'home/.codex/config.toml': CONFIG })
  const { app, call } = openApp(scratch, { codex: join(scratch.root, 'none') })
  const { title, hash } = await call('layer.previewImport')
  await call('layer.import', { target, title, hash })
  await call('layers.add', {
    target,
    layers: [{ title: 'More', body: 'Be brief.', enabled: true }],
  })
  await call('base.add', { target, title: 'Mine', body: 'Work.', use: true, fromModel: null })
  for (const [id, value] of Object.entries({ apps: 'on', skills: 'off', permissions: 'off' }))
    await call('toggle.set', { target, id, value })
  await call('guard.set', { target, part: 'hook', isOn: true })
  await call('setup.save', { name: 'Mine' })
  const { url } = await call('proxy.start', { port: 0 })
  await call('proxy.connect', {})
  const connected = configOf(scratch)
  await app.close()
  expect(connected).toContain(url)
  scratch.write({ 'home/.codex/config.toml': connected })
  return scratch
}

test('it asks first, then unhooks Codex, deletes its own files and keeps the prompt', async () => {
  const scratch = await livedIn()
  scratch.write({ 'data/notes.db': 'mine', 'data/electron/README.md': 'mine' })
  const connected = configOf(scratch)
  const asked = await cli(scratch, ['uninstall'])
  expect([asked.code, configOf(scratch)]).toEqual([2, connected])
  expect(asked.stdout).toContain(`Would delete ${join(scratch.dataHome, 'history.db')}`)

  expect((await cli(scratch, ['uninstall', '--yes'])).code).toBe(0)
  expect(configOf(scratch)).toContain(`openai_base_url = 'http://127.0.0.1:9/v1'`)
  expect(filesIn(scratch.dataHome)).toEqual(['README.md', 'notes.db'])
  expect(filesIn(scratch.home).join(' ')).toMatch(/^(?!.*(hooks|desktop|lock|journal))/)
  const sent = Object.fromEntries(await realRequest(codexBinaries.current, scratch))
  expect(Object.values(sent)).toContain('Use tabs.\n\nBe brief.')
})

test('--revert takes its keys back, but keeps later edits and every text', async () => {
  const scratch = await livedIn()
  const edited = configOf(scratch).replace(/(permissions_instructions = )false/, '$1true')
  scratch.write({ 'home/.codex/config.toml': edited })
  appendFileSync(scratch.configPath, '# later\n')
  expect((await cli(scratch, ['uninstall', '--yes', '--revert'])).stderr).toBe('')
  const lines = (text) => text.split('\n').filter(Boolean).sort()
  expect(lines(configOf(scratch))).toEqual(
    lines(`${CONFIG}include_permissions_instructions = true\n# later\n`),
  )
  const store = readFileSync(join(scratch.codexHome, 'opencodex-prompt.json'), 'utf8')
  expect(JSON.parse(store).layers).toMatchObject([
    { body: 'Use tabs.', enabled: false },
    { body: 'Be brief.', enabled: false },
  ])
  expect(filesIn(join(scratch.codexHome, 'opencodex-prompt-base'))).toHaveLength(1)
  expect(existsSync(scratch.dataHome)).toBe(false)
})

test('with nothing of ours there, it leaves nothing behind', async () => {
  const scratch = scratchUser()
  const { code, json } = await cli(scratch, ['uninstall', '--yes', '--json'])
  expect([code, json().diff, filesIn(scratch.home)]).toEqual([0, '', []])
  expect(existsSync(scratch.dataHome)).toBe(false)
})

test('it is refused while a proxy runs, or another Codex home depends on one', async () => {
  const scratch = scratchUser({ 'other/config.toml': '' })
  const env = { CODEX_HOME: join(scratch.root, 'other') }
  const proxy = startCommand(['proxy', '--port', '0'], { env: { ...scratch.env, ...env } })
  onTestFinished(() => proxy.stop())
  await proxy.firstLine()
  await cli(scratch, ['proxy', 'connect'], { env })
  const [same, other] = await Promise.all(
    [env, {}].map((env) => cli(scratch, ['uninstall', '--yes'], { env })),
  )
  expect(same.stderr).toContain(`running, as process ${proxy.pid}`)
  expect(other.stderr).toContain(`${env.CODEX_HOME} still points at the proxy`)
  expect(existsSync(join(scratch.dataHome, 'settings.db'))).toBe(true)
})

test('it is refused while the app is served, but not once that has been killed', async () => {
  const scratch = scratchUser()
  const server = startCommand(['serve', '--codex', '/no/codex'], { env: scratch.env })
  onTestFinished(() => server.stop())
  await server.firstLine()
  const uninstall = () => cli(scratch, ['uninstall', '--yes'])
  expect((await uninstall()).stderr).toContain(`running, as process ${server.pid}`)
  process.kill(server.pid, 'SIGKILL')
  await server.ended
  expect((await uninstall()).code).toBe(0)
  expect(existsSync(scratch.dataHome)).toBe(false)
})

test("it is refused while another Codex home has the guard's hook", async () => {
  const scratch = scratchUser({ 'other/config.toml': '' })
  const [env, codex] = [{ CODEX_HOME: join(scratch.root, 'other') }, '/no/codex']
  await openApp(scratch, { env, codex }).call('guard.set', { target, part: 'hook', isOn: true })
  await expect(
    openApp(scratch, { codex }).call('installation.remove', { revert: false }),
  ).rejects.toThrow(`${env.CODEX_HOME} still has the guard's hook`)
})

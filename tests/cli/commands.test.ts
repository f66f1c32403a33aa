import { existsSync, readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { cli, scratchUser } from '../support/app.ts'
import { codexBinaries } from '../support/codex.ts'
import { realRequest } from '../support/real-request.ts'

test('stack --json is the request that Codex sends', async () => {
  const scratch = scratchUser({ 'project/AGENTS.md': 'Rules.' })
  const { layers, totalBytes, totalTokens } = (await cli(scratch, ['stack', '--json'])).json()
  expect(layers.map(({ id, text }) => [id, text])).toEqual(
    await realRequest(codexBinaries.current, scratch),
  )
  expect(layers.map(({ bytes }) => bytes)).toEqual(
    layers.map(({ text }) => Buffer.byteLength(text)),
  )
  expect(totalBytes).toBe(layers.reduce((sum, { bytes }) => sum + bytes, 0))
  expect(totalTokens).toBe(layers.reduce((sum, { tokens }) => sum + tokens, 0))
})

test('stack is readable, and keeps escape codes in a name from the terminal', async () => {
  const scratch = scratchUser({ 'bad\u001b[31m/AGENTS.md': 'Exact\r\ntext.' })
  const { stdout } = await cli(scratch, [
    'stack',
    '../bad\u001b[31m',
    '--tools',
    '--model',
    'gpt-5.5',
  ])
  expect(stdout).toMatch(/^[\d,]+ tokens before your first word, \d\.\d% of the window\n.*gpt-5\.5/)
  expect(stdout).toMatch(/Permissions .* permissions: on \(not set\)/)
  expect(stdout).toContain('exec_command')
  expect(stdout).not.toContain('\u001b')
  const shown = await cli(scratch, [
    'stack',
    '../bad\u001b[31m',
    '--show',
    'agents_md.instructions',
  ])
  expect(shown.stdout).toContain('Exact\r\ntext.')
})

test('in the Codex home, or with --global, the global AGENTS.md counts once', async () => {
  const scratch = scratchUser({ 'home/.codex/AGENTS.md': 'Once.', 'project/AGENTS.md': 'Project.' })
  const show = ['stack', '--show', 'agents_md.instructions']
  const inHome = await cli(scratch, show, { cwd: scratch.codexHome })
  expect(inHome.stdout.match(/Once\.|Project\./g)).toEqual(['Once.'])
  expect((await cli(scratch, [...show, '--global'])).stdout).toBe(inHome.stdout)
})

test("set, history and undo, around someone else's edit", async () => {
  const scratch = scratchUser({ 'home/.codex/config.toml': 'model = "gpt-5.5" # mine\n' })
  const config = () => readFileSync(scratch.configPath, 'utf8')
  const preview = await cli(scratch, ['set', 'environment', 'off', '--dry-run'])
  expect(preview.stdout).toMatch(
    /\+include_environment_context = false\n[^]*Each request: -\d+ tokens/,
  )
  expect(config()).toBe('model = "gpt-5.5" # mine\n')

  expect((await cli(scratch, ['set', 'environment', 'off', '--json'])).json()).toMatchObject({
    changeId: 1,
  })
  expect((await cli(scratch, ['set', 'environment', 'off'])).stdout).toBe('Nothing to change.\n')
  scratch.write({ 'home/.codex/config.toml': `${config()}[tui]\nanimations = false\n` })
  expect((await cli(scratch, ['undo', '--dry-run'])).stdout).toContain(
    '-include_environment_context',
  )
  expect((await cli(scratch, ['undo'])).code).toBe(0)
  expect(config()).toBe('model = "gpt-5.5" # mine\n[tui]\nanimations = false\n')

  const { changes } = (await cli(scratch, ['history', '--json'])).json()
  expect(changes).toMatchObject([
    { id: 2, undoes: 1 },
    { id: 1, undoneBy: 2, diffs: [{ path: scratch.configPath }] },
  ])
  expect((await cli(scratch, ['history'])).stdout).toMatch(
    /1 .* Switch Environment context off +undone by 2/,
  )
  expect((await cli(scratch, ['history', '1'])).stdout).toContain(
    '+include_environment_context = false',
  )
})

test('commands that run at once lose no update', async () => {
  const scratch = scratchUser()
  const ids = ['permissions', 'collaboration', 'environment', 'apps', 'skills', 'agents']
  const results = await Promise.all(ids.map((id) => cli(scratch, ['set', id, 'off'])))
  expect(results.map(({ code, stderr }) => code + stderr)).toEqual(ids.map(() => '0'))
  expect(readFileSync(scratch.configPath, 'utf8').match(/= false/g)).toHaveLength(ids.length)
})

test('features lists the flags that set takes', async () => {
  expect((await cli(scratchUser(), ['features'])).stdout).toMatch(
    /features\.memories +Memories +stable +off \(not set\)/,
  )
})

test.each([
  [['set', 'skills', 'maybe'], /on, off, default/],
  [['set', 'skils', 'off'], /no switch "skils"/],
  [['set', 'skills', 'off', 'missing'], /does not exist/],
  [['set', 'skills', 'off', '--profile', 'nope'], /no profile/],
  [['stack', 'missing'], /does not exist/],
  [['stack', '--profile', 'nope'], /no profile "nope"/],
  [['stack', '--show', 'apps'], /does not send this to/],
  [['stack', '--frobnicate'], /unknown option/],
  [['stak'], /neither a command nor a folder/],
  [['undo'], /no change left/],
  [['history', '7'], /no change 7/],
])('%j exits with 2 and its cause', async (args, cause) => {
  const scratch = scratchUser()
  expect(await cli(scratch, args)).toMatchObject({
    code: 2,
    stdout: '',
    stderr: expect.stringMatching(cause),
  })
  expect(existsSync(scratch.configPath)).toBe(false)
})

test('every command has --help, --json and --codex', async () => {
  const scratch = scratchUser()
  const overview = (await cli(scratch, ['--help'])).stdout.split('Commands:')[1]
  const commands = [...overview.matchAll(/^ {2}(?!help)(\w+)/gm)].map((match) => match[1])
  expect(commands).toEqual(expect.arrayContaining(['stack', 'set', 'history', 'undo', 'serve']))
  for (const command of commands) {
    expect(await cli(scratch, [command, '--help'])).toMatchObject({
      code: 0,
      stdout: expect.stringMatching(/--json[^]*--codex/),
    })
  }
})

import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { cli, scratchUser } from '../support/app.ts'
import { codexBinaries } from '../support/codex.ts'
import { CONFIG, layer, owned, STORE, storeOf } from '../support/layers.ts'
import { realRequest } from '../support/real-request.ts'

/** Runs commands that must succeed. Codex's check of each write is tested elsewhere. */
function user(files, codex = '/no/codex') {
  const scratch = scratchUser(files)
  const run = async (...args) => {
    const result = await cli(scratch, args, { codex })
    expect(result).toMatchObject({ code: 0, stderr: '' })
    return result
  }
  const layers = async () =>
    (await run('layer', 'list', '--json'))
      .json()
      .layers.map(({ title, body, enabled }) => [title, body, enabled])
  return { scratch, run, layers }
}

test('layer add reaches Codex, and warns without blocking or echoing a credential', async () => {
  const secret = `ghp_${'aB3dE6gH9jK2mN5pQ8sT1vW4yZ7cF0iL3oR6'}`
  const { scratch, run } = user(
    { 'project/mine.md': `\uFEFFYou are Cursor.\r\nUse ${secret}\r\n` },
    codexBinaries.current,
  )
  const preview = await run(
    'layer',
    'add',
    '--title',
    'Mine',
    '--file',
    'mine.md',
    '--dry-run',
    '--json',
  )
  const { stdout } = await run('layer', 'add', '--title', 'Mine', '--file', 'mine.md')
  expect(stdout).toMatch(/Each request: \+\d+ tokens[^]*Warning, line 1:[^]*Warning, line 2:/)
  expect(stdout + preview.stdout + (await run('history', '--json')).stdout).not.toContain(
    secret.slice(4, 20),
  )
  const sent = new Map(await realRequest(codexBinaries.current, scratch))
  expect(sent.get('generic.developer_instructions')).toBe(`You are Cursor.\nUse ${secret}\n`)
})

test('layers are arranged by id or title, and go through Markdown files unchanged', async () => {
  const { scratch, run, layers } = user({ 'project/a.md': '# Not a title\n\n\tIndented.\n\n' })
  await run('layer', 'add', '--title', '한글 A/B', '--file', 'a.md')
  const { presets } = (await run('layer', 'presets', '--json')).json()
  const { id } = (await run('layer', 'add', '--preset', presets[0].id, '--json')).json()
  await run('layer', 'move', id, '1')
  await run('layer', 'disable', '한글 a/b')
  await run('layer', 'edit', id, '--title', 'First')
  const arranged = [
    ['First', presets[0].body, true],
    ['한글 A/B', '# Not a title\n\n\tIndented.\n\n', false],
  ]
  expect(await layers()).toEqual(arranged)
  expect((await run('layer', 'show')).stdout).toBe(presets[0].body)

  await run('layer', 'export', '--out', 'out')
  expect((await cli(scratch, ['layer', 'export', '--out', 'out'])).stderr).toContain(
    'exists already',
  )
  const exported = readdirSync(join(scratch.project, 'out')).map((name) =>
    join(scratch.project, 'out', name),
  )
  const other = user()
  await other.run('layer', 'import', ...exported)
  expect(await other.layers()).toEqual(arranged)

  await run('layer', 'delete', 'First')
  await run('undo')
  expect(await layers()).toEqual(arranged)
})

test('layer import shows foreign text, and takes it only with --yes', async () => {
  const { run, layers } = user({ [CONFIG]: "developer_instructions = '''\nUse C#.'''" })
  expect((await run('layer', 'import')).stdout).toMatch(/^Use C#\.[^]*Not written/)
  expect(await layers()).toEqual([])
  await run('layer', 'import', '--yes')
  expect(await layers()).toEqual([['Imported from config.toml', 'Use C#.', true]])
})

test('repair shows both sides, and needs a choice between them', async () => {
  const { scratch, run, layers } = user({
    [CONFIG]: owned('Be very brief.'),
    [STORE]: storeOf(layer('a', 'Be brief.')),
  })
  expect((await run('repair')).stdout).toMatch(
    /--keep config[^]*--keep layers[^]*Nothing was written/,
  )
  expect(await cli(scratch, ['repair', '--yes'])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('--keep config or --keep layers'),
  })
  expect((await run('repair', '--keep', 'config')).stdout).toContain('Backed up to')
  expect(await layers()).toEqual([['A', 'Be very brief.', true]])
  expect((await run('repair')).stdout).toBe('Nothing to repair.\n')
})

test("base imports, starts from Codex's own, compares, chooses and deletes", async () => {
  const { scratch, run } = user(
    { [CONFIG]: 'model_instructions_file = "old.md"\n', 'home/.codex/old.md': 'Old base.' },
    codexBinaries.current,
  )
  const { hash } = (await run('base', 'import', '--title', 'Old', '--json')).json()
  expect((await cli(scratch, ['base', 'import', '--yes', '--hash', hash])).stderr).toContain(
    'changed since the preview',
  )
  await run('base', 'import', '--title', 'Old', '--yes', '--hash', hash)
  expect((await run('base', 'add', '--title', 'Copy', '--from-codex')).stdout).toContain(
    'does not add',
  )
  expect((await run('base', 'diff', 'Copy')).stdout).toBe('No difference.\n')
  expect((await run('base', 'diff', 'Old')).stdout).toContain('+Old base.')
  expect((await run('base', 'list')).stdout).toMatch(/\* +\w{6} +Old/)
  await run('base', 'use', 'Copy')
  await run('base', 'delete', 'Copy')
  expect(readFileSync(scratch.configPath, 'utf8')).toBe('')
})

test('repair never keeps the other side when the chosen one cannot be kept', async () => {
  const config = owned('Be brief. \u001B[1m')
  const { scratch, run } = user({ [CONFIG]: config, [STORE]: storeOf(layer('a', 'Be brief.')) })
  expect((await run('repair')).stdout).toMatch(/repair --keep layers[^]*--hash \w{64}/)
  expect(await cli(scratch, ['repair', '--keep', 'config'])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('U+001B'),
  })
  expect(readFileSync(scratch.configPath, 'utf8')).toBe(config)
})

test('previews hide a credential in JSON too', async () => {
  const secret = `ghp_${'aB3dE6gH9jK2mN5pQ8sT1vW4yZ7cF0iL3oR6'}`
  const { run } = user({
    [CONFIG]: `developer_instructions = "Use ${secret}"\nmodel_instructions_file = "old.md"\n`,
    'home/.codex/old.md': `Use ${secret}`,
  })
  for (const command of ['layer', 'base']) {
    const { stdout, json } = await run(command, 'import', '--json')
    expect([json().body, stdout.includes(secret)]).toEqual(['Use [hidden]', false])
  }
})

test.each([
  [['layer', 'export', '--out', 'out'], 'not valid JSON'],
  [['layer', 'show'], 'not valid JSON'],
  [['base', 'show', 'abcdef'], 'is empty'],
  [['layer', 'import', 'good.md', 'blank.md'], 'In “blank”: There is no text'],
])('%j names the file that cannot be used', async (args, cause) => {
  const { scratch } = user({
    [STORE]: '{,',
    'home/.codex/opencodex-prompt-base/abcdef.md': '',
    'project/good.md': 'Text.',
    'project/blank.md': '\n',
  })
  expect(await cli(scratch, args, { codex: '/no/codex' })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining(cause),
  })
})

test('layer add names a profile that replaces the layers', async () => {
  const { run } = user({ 'home/.codex/quiet.config.toml': 'developer_instructions = ""' })
  expect((await run('layer', 'add', '--preset', 'Test first')).stdout).toContain(
    'quiet.config.toml sets developer_instructions too',
  )
})

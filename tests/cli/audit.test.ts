import { hash } from 'node:crypto'
import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { cli, scratchUser, snapshotOf, writeScript } from '../support/app.ts'

const ROOT_TEXT = '# Private heading\nPrivate words.\n'.padEnd(32_000, 'x')
const overCap = (folder = 'a') => ({
  'project/AGENTS.md': ROOT_TEXT,
  [`project/${folder}/AGENTS.md`]: `${'y'.repeat(900)}\n# Private heading, lost\n`,
})

test('--check needs no Codex and no login shell, and changes nothing', async () => {
  const scratch = scratchUser(overCap())
  const shell = writeScript(scratch, 'shell', `: > ${join(scratch.root, 'asked')}`)
  const run = (...args) =>
    cli(scratch, ['audit', ...args], { codex: null, env: { PATH: '', SHELL: shell } })
  const before = [scratch.project, scratch.home].map(snapshotOf)
  const checked = await run('a', '--check', '--json')
  expect(checked.code).toBe(1)
  expect(checked.json()).toMatchObject({
    source: 'predicted',
    codexVersion: null,
    folders: [
      {
        path: 'a',
        files: [
          { path: 'AGENTS.md', diskBytes: 32_000, deliveredBytes: 32_000 },
          { path: 'a/AGENTS.md', diskBytes: 925, deliveredBytes: 768 },
        ],
      },
    ],
    findings: [{ rule: 'cut', line: 1, column: 769 }],
  })
  expect((await run()).code).toBe(0)
  expect((await run('--check', '--ignore', 'cut')).code).toBe(0)
  expect((await run('--ignore', 'cutt')).stderr).toContain('no rule "cutt"')
  expect(await run('missing')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('does not exist'),
  })
  expect(existsSync(join(scratch.root, 'asked'))).toBe(false)
  expect([scratch.project, scratch.home].map(snapshotOf)).toEqual(before)
})

test('headroom, strictness and assumed trust decide the exit code', async () => {
  const scratch = scratchUser({
    'project/AGENTS.md': ROOT_TEXT,
    'project/.codex/config.toml': 'project_doc_max_bytes = 40000',
  })
  const codeOf = async (...args) => (await cli(scratch, ['audit', '--check', ...args])).code
  expect(await codeOf('--headroom', '768')).toBe(0)
  expect(await codeOf('--headroom', '769')).toBe(1)
  expect(await codeOf('--strict')).toBe(1)
  expect(await codeOf('--strict', '--headroom', '769', '--assume-trusted')).toBe(0)
})

test("reports hold no instruction's text, and a folder's name stays text", async () => {
  const folder = '\u001b[31m\u009b`|<b>[x](y){0}\n# \u202e'
  const scratch = scratchUser(overCap(folder))
  const reports = {}
  for (const format of ['text', 'json', 'sarif', 'markdown']) {
    const { stdout } = await cli(scratch, ['audit', '--format', format])
    expect(stdout).not.toMatch(/Private|[^\P{Cc}\n]|\u202e/u)
    expect(stdout).toMatch(/\b0\.\d{3}\.\d/)
    if (format !== 'text') expect(stdout).toContain(hash('sha256', ROOT_TEXT))
    reports[format] = stdout
  }
  expect(JSON.parse(reports.json).folders[1].path).toBe(folder)
  expect(reports.markdown.replace(/`[^`|\n]*`/g, '')).not.toMatch(/[`<[]/)
  const [{ message, locations }] = JSON.parse(reports.sarif).runs[0].results
  expect(message.text).toContain('\\[x\\](y){{0}}')
  expect(decodeURIComponent(locations[0].physicalLocation.artifactLocation.uri)).toBe(
    `${folder}/AGENTS.md`,
  )
})

test('the fixes make the check pass, and Codex confirms it', async () => {
  const scratch = scratchUser({ ...overCap(), 'project/b/CLAUDE.md': 'Only here.\n' })
  const preview = await cli(scratch, ['audit', '--raise-cap', '--dry-run'])
  expect(preview.stdout).toMatch(/\+project_doc_max_bytes = 32925[^]*\+157 bytes/)
  expect(existsSync(scratch.configPath)).toBe(false)
  await cli(scratch, ['audit', '--raise-cap', '--headroom', '75'])
  await cli(scratch, ['audit', '--add-fallback', 'CLAUDE.md'])
  expect(readFileSync(scratch.configPath, 'utf8')).toContain('project_doc_max_bytes = 33000')
  const confirmed = await cli(scratch, ['audit', '--check', '--confirm', '--json'])
  expect(confirmed.json()).toMatchObject({
    source: 'measured',
    findings: [],
    folders: [{}, {}, { path: 'b' }],
  })
})

test('stack tells of a file that is cut in its folder, and of none that fits', async () => {
  const user = scratchUser({
    'project/AGENTS.md': 'A rule.\n'.repeat(5000),
    'project/app/AGENTS.md': 'Another.\n',
  })
  expect((await cli(user, ['stack', 'app'])).stdout).toContain(
    'AGENTS.md is cut short, and the file after it left out. "codex-layers audit" says why.',
  )
  user.write({ 'project/AGENTS.md': 'A rule.\n' })
  expect((await cli(user, ['stack', 'app', '--json'])).json().notes.join()).not.toContain('audit')
})

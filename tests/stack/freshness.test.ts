import {
  existsSync,
  mkdirSync,
  readFileSync,
  renameSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs'
import { join } from 'node:path'
import { expect, test, vi } from 'vitest'
import { openApp, scratchUser, sentLayers, skill, writeScript } from '../support/app.ts'
import { codexBinaries } from '../support/codex.ts'

function countingCodex(scratch) {
  const log = join(scratch.root, 'runs')
  const codex = writeScript(
    scratch,
    'codex',
    `case "$*" in *sqlite_home*app-server*) printf . >> ${log};; esac; exec ${codexBinaries.current} "$@"`,
  )
  return { codex, runs: () => (existsSync(log) ? readFileSync(log, 'utf8').length : 0) }
}

const CODEX_OWN_FILES = {
  'home/.codex/log/codex-tui.log': 'a line',
  'home/.codex/state_5.sqlite-wal': 'pages',
  'home/.codex/history.jsonl': '{}',
  'home/.codex/sessions/2027/01/02/rollout.jsonl': '{}',
  'home/.codex/skills/.system/imagegen/SKILL.md': skill('imagegen'),
  'project/src/main.c': 'int main;',
}

test('a measurement is reused, across launches, until an input changes', async () => {
  const scratch = scratchUser({ 'home/.codex/config.toml': 'model_verbosity = "low"\n' })
  const { codex, runs } = countingCodex(scratch)
  const first = openApp(scratch, { codex })
  expect((await first.read({}, { accept: 'last' })).totals).toBeNull()
  const { totals } = await first.read()
  scratch.write({
    ...CODEX_OWN_FILES,
    'home/.codex/config.toml': '# a comment\nmodel_verbosity = "low"\n',
  })

  const { read } = openApp(scratch, { codex })
  expect((await read()).totals).toEqual(totals)
  expect(runs()).toBe(1)

  scratch.write({ 'project/AGENTS.md': 'New rules.' })
  expect((await read({}, { accept: 'last' })).totals).toEqual({ ...totals, outdated: true })
  expect(runs()).toBe(1)
  expect((await read()).totals.bytes).toBeGreaterThan(totals.bytes)
  await read({}, { accept: 'fresh' })
  expect(runs()).toBe(3)
})

test('the cache holds no secret from any config', async () => {
  const secret = '[mcp_servers.NAME]\ncommand = "x"\nenv = { TOKEN = "hunter2-secret" }\n'
  const scratch = scratchUser({ 'project/.codex/config.toml': secret.replace('NAME', 'a') })
  scratch.write({
    'home/.codex/config.toml': `${secret.replace('NAME', 'b')}[projects."${scratch.project}"]\ntrust_level = "trusted"`,
  })
  const { app, read } = openApp(scratch)
  const stack = await read()
  await app.close()
  const cache = readFileSync(join(scratch.dataHome, 'cache.db'), 'latin1')
  expect(stack.mcp.servers).toHaveLength(2)
  expect(cache).toContain('permissions.instructions')
  expect(cache + JSON.stringify(stack)).not.toContain('hunter2')
})

test('every kind of outside edit is announced and then measured', async () => {
  const scratch = scratchUser({ 'dotfiles/AGENTS.md': 'Linked.', 'project/deep/base.md': 'Base.' })
  symlinkSync(join(scratch.root, 'dotfiles/AGENTS.md'), join(scratch.codexHome, 'AGENTS.md'))
  const { call, read, target, announcements } = openApp(scratch)
  await call('stack.watch', { target })
  const saveByRename = (name, text) => {
    writeFileSync(join(scratch.root, `${name}~`), text)
    renameSync(join(scratch.root, `${name}~`), join(scratch.root, name))
  }
  const trusted = `[projects."${scratch.project}"]\ntrust_level = "trusted"`
  const edits = {
    'mark-1': () => scratch.write({ 'project/AGENTS.md': 'mark-1' }),
    'mark-2': () => saveByRename('project/AGENTS.md', 'mark-2'),
    'mark-3': () => saveByRename('project/AGENTS.md', 'mark-3'),
    'mark-4': () => saveByRename('dotfiles/AGENTS.md', 'mark-4'),
    'mark-5': () => scratch.write({ 'home/.codex/skills/a/b/SKILL.md': skill('mark-5') }),
    'mark-6': () => scratch.write({ 'home/.codex/skills/a/b/SKILL.md': skill('mark-6') }),
    'mark-7': () => {
      rmSync(join(scratch.codexHome, 'skills'), { recursive: true })
      mkdirSync(join(scratch.codexHome, 'skills/a/b'), { recursive: true })
      scratch.write({ 'home/.codex/skills/a/b/SKILL.md': skill('mark-7') })
    },
    'mark-8': () => scratch.write({ 'home/.codex/skills/a/b/SKILL.md': skill('mark-8') }),
    'mark-9': () => scratch.write({ 'home/.agents/skills/c/SKILL.md': skill('mark-9') }),
    'mark-a': () =>
      saveByRename('home/.codex/config.toml', `developer_instructions = "mark-a"\n${trusted}`),
    'Base.': () =>
      scratch.write({
        'project/.codex/config.toml': 'model_instructions_file = "../deep/base.md"',
      }),
    'mark-b': () => scratch.write({ 'project/deep/base.md': 'mark-b' }),
    'mark-c': () =>
      scratch.write({
        'home/.codex/rules/a.rules': 'prefix_rule(pattern=["mark-c"], decision="allow")',
      }),
  }
  for (const [mark, edit] of Object.entries(edits)) {
    announcements.length = 0
    edit()
    await vi.waitFor(() => expect(announcements, mark).toContain('prompt'), { timeout: 10_000 })
    expect(sentLayers(await read()).join('\n')).toContain(mark)
  }
})

test('a new profile is announced', async () => {
  const scratch = scratchUser()
  const { call, target, announcements } = openApp(scratch)
  await call('stack.watch', { target })
  scratch.write({ 'home/.codex/lean.config.toml': '' })
  await vi.waitFor(
    () => expect(announcements).toEqual(expect.arrayContaining(['prompt', 'instructions'])),
    { timeout: 10_000 },
  )
})

test("Codex's own files and the project's code are not announced", async () => {
  const scratch = scratchUser({ 'home/.codex/skills/a/SKILL.md': skill('a') })
  const { call, target, announcements } = openApp(scratch)
  await call('stack.watch', { target })
  scratch.write(CODEX_OWN_FILES)
  // A whole measurement gives a wrong announcement time to arrive.
  await openApp(scratch).read()
  expect(announcements).toEqual([])
  scratch.write({ 'home/.codex/config.toml': 'not toml' })
  await vi.waitFor(() => expect(announcements).toContain('prompt'), { timeout: 10_000 })
})

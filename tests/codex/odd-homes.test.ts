import { FSWatcher } from 'chokidar'
import { chownSync, existsSync, mkdirSync, renameSync, symlinkSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { Services } from '../../main/api/services.ts'
import { FolderWatcher } from '../../main/platform/watch.ts'
import {
  GLOBAL,
  openApp,
  rowOf,
  scratchUser,
  sentLayers,
  skill,
  snapshotOf,
} from '../support/app.ts'
import { codexBinaries } from '../support/codex.ts'
import { realRequest } from '../support/real-request.ts'

const CONFIG = 'home/.codex/config.toml'
const trust = (folder) => `\n[projects."${folder}"]\ntrust_level = "trusted"\n`
const rule = (command) => `prefix_rule(pattern=["${command}"], decision="allow")\n`
const link = ({ root }, target, name) => symlinkSync(join(root, target), join(root, name))

describe.each(Object.entries(codexBinaries))('with %s Codex,', (_version, codex) => {
  async function expectSame(scratch, cwd = scratch.project, env = {}) {
    const stack = await openApp(scratch, { codex, env }).read({ project: cwd })
    expect(stack.problem).toBeNull()
    expect(sentLayers(stack)).toEqual(await realRequest(codex, scratch, { cwd, env }))
  }

  test('a ~/.codex that is a link keeps its name', async () => {
    const scratch = scratchUser({
      [CONFIG]: 'features.memories = true',
      'home/.codex/memories/memory_summary.md': 'v1\nA memory.',
    })
    renameSync(scratch.codexHome, join(scratch.root, 'dotfiles'))
    link(scratch, 'dotfiles', 'home/.codex')
    await expectSame(scratch, scratch.project, { CODEX_HOME: undefined })
  })

  test('rule files that are links count for nothing', async () => {
    const scratch = scratchUser({
      'a.rules': rule('linked'),
      'home/.codex/rules/z.rules': rule('z'),
    })
    link(scratch, 'a.rules', 'home/.codex/rules/a.rules')
    link(scratch, 'home/.codex/rules/loop.rules', 'home/.codex/rules/loop.rules')
    await expectSame(scratch)
  })

  test('a project config below a home that is a repository keeps its relative paths', async () => {
    const scratch = scratchUser({
      'home/.git/HEAD': 'ref: refs/heads/main\n',
      'home/work/.codex/config.toml': 'model_instructions_file = "../base.md"',
      'home/work/base.md': 'Base.',
    })
    scratch.write({ [CONFIG]: `sandbox_mode = "read-only"${trust(scratch.home)}` })
    await expectSame(scratch, join(scratch.home, 'work'))
  })

  test("the Codex home is no project's when .codex is a root marker", async () => {
    const scratch = scratchUser({
      [CONFIG]: 'project_root_markers = [".codex"]',
      'home/AGENTS.md': 'At the root.',
      'home/work/AGENTS.md': 'Below.',
      'home/.codex/skills/zebra/SKILL.md': skill('zebra'),
      'home/.agents/skills/ant/SKILL.md': skill('ant'),
    })
    await expectSame(scratch, join(scratch.home, 'work'), { TMPDIR: tmpdir() })
  })

  test.runIf(process.platform === 'linux').each([
    ['extends = ":workspace"\nfilesystem."~/.ssh" = "deny"', 'absent'],
    [
      'filesystem = { ":minimal" = "read", ":workspace_roots"."." = "write", "CODEX" = "read" }',
      'absent',
    ],
    ['extends = ":workspace"\nfilesystem."~/notes" = "write"', 'sent'],
  ])('the permission profile %j leaves no mount point behind', async (profile, state) => {
    const scratch = scratchUser({
      [CONFIG]: `default_permissions = "mine"\n[permissions.mine]\n${profile.replace('CODEX', join(codex, '../..'))}`,
      'project/AGENTS.md': 'Rules.',
    })
    const files = () =>
      snapshotOf(scratch.root).filter(([path]) => !path.startsWith(scratch.dataHome))
    const before = files()
    const stack = await openApp(scratch, { codex }).read()
    expect(stack.problem).toBeNull()
    expect(rowOf(stack, 'permissions.instructions').content.state).toBe(state)
    expect(rowOf(stack, 'agents_md.instructions').content.text).toContain('Rules.')
    expect(files()).toEqual(before)
  })
})

test("a project's own profile that would leave mount points is not measured", async () => {
  const profile =
    'default_permissions = "mine"\n[permissions.mine]\nextends = ":workspace"\nfilesystem."~/.ssh" = "deny"'
  const scratch = scratchUser({ 'project/.codex/config.toml': profile })
  scratch.write({ [CONFIG]: trust(scratch.project) })
  expect((await openApp(scratch).read()).problem.code).toBe('sandbox-writes')
})

test('a planned project config is not written through a .codex root marker', async () => {
  const scratch = scratchUser({ 'project/.codex/config.toml': '# Mine.\n' })
  scratch.write({ [CONFIG]: `project_root_markers = [".codex"]${trust(scratch.project)}` })
  const services = new Services({ env: scratch.env, codexPath: codexBinaries.current })
  onTestFinished(() => services.close())
  const before = snapshotOf(scratch.project)
  const overlay = new Map([
    [join(scratch.project, '.codex/config.toml'), 'developer_instructions = "Planned."'],
  ])
  const subject = { ...GLOBAL, project: scratch.project, overlay }
  const { measurement } = await services.measurer.measure(subject, new AbortController().signal)
  expect(measurement.layers.map(({ text }) => text)).toContain('Planned.')
  expect(snapshotOf(scratch.project)).toEqual(before)
})

test("a null in a plugin's list of servers is no server", async () => {
  const scratch = scratchUser({
    [CONFIG]: '[plugins."p@shop"]\nenabled = true',
    'home/.codex/plugins/cache/shop/p/1/.codex-plugin/plugin.json': '{"name":"p"}',
    'home/.codex/plugins/cache/shop/p/1/.mcp.json': '{"mcpServers":null}',
  })
  expect(await openApp(scratch).read()).toMatchObject({ problem: null, mcp: { servers: [] } })
})

test('a missing temporary folder is named', async () => {
  const scratch = scratchUser()
  const TMPDIR = join(scratch.root, 'gone')
  expect((await openApp(scratch, { env: { TMPDIR } }).read()).problem).toEqual({
    code: 'shadow-failed',
    message: expect.stringContaining(TMPDIR),
  })
})

// Only root can make a folder that belongs to someone else.
test.runIf(process.getuid?.() === 0)("another user's leftovers are not followed", async () => {
  const scratch = scratchUser({ 'home/cplusplus/main.cpp': '' })
  const leftover = 'tmp/codex-layers-99999999-abcdef'
  mkdirSync(join(scratch.root, leftover, 'home'), { recursive: true })
  link(scratch, 'home/cplusplus', `${leftover}/home/skills`)
  chownSync(join(scratch.root, leftover), 1234, 1234)
  const { app, read } = openApp(scratch, { env: { TMPDIR: join(scratch.root, 'tmp') } })
  await read()
  await app.close()
  expect(existsSync(join(scratch.home, 'cplusplus/main.cpp'))).toBe(true)
})

test('a project folder that comes back is announced', async () => {
  const scratch = scratchUser()
  const { call, announcements } = openApp(scratch)
  await call('stack.watch', { target: { ...GLOBAL, project: join(scratch.root, 'later') } })
  await openApp(scratch).read()
  scratch.write({ 'later/AGENTS.md': 'Back.' })
  await vi.waitFor(() => expect(announcements).toContain('prompt'), { timeout: 10_000 })
})

test('a watch that is closed while it starts still answers', async () => {
  const scratch = scratchUser()
  const watcher = new FolderWatcher(() => undefined)
  let closing
  // This stands for a start that has not finished: chokidar never says that it is ready.
  vi.spyOn(FSWatcher.prototype, 'add').mockImplementationOnce(function () {
    closing = Promise.resolve().then(() => watcher.close())
    return this
  })
  await watcher.watch(new Map([[scratch.project, true]]))
  expect(closing).toBeDefined()
})

import { existsSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import { compare, overrule } from '../../main/audit/confirm.ts'
import { openProject } from '../../main/audit/project.ts'
import { Cache } from '../../main/platform/storage/cache.ts'
import { findHomes } from '../../main/platform/homes.ts'
import { TokenCounter } from '../../main/platform/tokens/tokens.ts'
import { openApp, scratchUser, writeScript } from '../support/app.ts'

const CONFIG = '# mine\nproject_doc_max_bytes = 30 # small\n'
const WAIT = { timeout: 30_000 }

function overCap(more = {}) {
  const scratch = scratchUser({
    'home/.codex/config.toml': CONFIG,
    'project/AGENTS.md': 'Root rule.\n'.repeat(2),
    'project/a/AGENTS.md': 'Near rule.\n'.repeat(3),
    ...more,
  })
  return { scratch, ...openApp(scratch) }
}

test('the cap is raised just enough, with a preview, a measured cost and an undo', async () => {
  const { scratch, call, target } = overCap()
  const [fix] = (await call('audit.read', { target })).findings[0].fixes
  const preview = await call('audit.fix', { target, fix, dryRun: true })
  expect(preview).toMatchObject({
    changeId: null,
    scope: 'user',
    takesEffect: true,
    difference: { bytes: 25 },
    stack: { target },
  })
  expect(preview.difference.tokens).toBeGreaterThan(0)
  expect(readFileSync(scratch.configPath, 'utf8')).toBe(CONFIG)

  const { changeId } = await call('audit.fix', { target, fix })
  expect(readFileSync(scratch.configPath, 'utf8')).toBe(CONFIG.replace('30', '55'))
  expect((await call('audit.read', { target })).findings).toEqual([])
  expect((await call('audit.fix', { target, fix: { ...fix, bytes: 40 } })).diff).toBe('')
  await call('history.undo', { id: changeId })
  expect(readFileSync(scratch.configPath, 'utf8')).toBe(CONFIG)
})

test('a fix says when its config is ignored, overrides or is outranked', async () => {
  const { scratch, call, target } = overCap()
  const fix = { kind: 'raise-cap', folder: 'a', bytes: 55 }
  const ignored = await call('audit.fix', { target, fix, scope: 'project', dryRun: true })
  expect(ignored).toMatchObject({ takesEffect: false, difference: { bytes: 0 } })
  expect(ignored.remarks[0]).toMatch(/until you trust/)

  scratch.write({
    'home/.codex/config.toml': `${CONFIG}[projects."${scratch.project}"]\ntrust_level = "trusted"\n`,
  })
  const written = await call('audit.fix', { target, fix, scope: 'project' })
  expect(written).toMatchObject({
    takesEffect: true,
    difference: { bytes: 25 },
    remarks: [expect.stringContaining('overrides')],
  })
  const outranked = await call('audit.fix', { target, fix, scope: 'user', dryRun: true })
  expect([outranked.takesEffect, outranked.remarks[0]]).toEqual([
    false,
    expect.stringContaining('outranks'),
  ])
})

test("a fallback in the project keeps the user's names, which its list replaces", async () => {
  const { scratch, call, target } = overCap({
    'home/.codex/config.toml': 'project_doc_fallback_filenames = ["TEAM.md"]\n',
    'project/b/CLAUDE.md': 'Only here.\n',
  })
  const [fix] = (await call('audit.read', { target })).findings[0].fixes
  const { path } = await call('audit.fix', { target, fix, scope: 'project' })
  expect(path).toBe(join(scratch.project, '.codex/config.toml'))
  expect(readFileSync(path, 'utf8')).toMatch(/= \[\s*"TEAM.md", "CLAUDE.md"\s*\]/)
})

test("a project's link does not steer a fix to another file", async () => {
  const { scratch, call, target } = overCap({ 'elsewhere.toml': '' })
  mkdirSync(join(scratch.project, '.codex'))
  symlinkSync('../../elsewhere.toml', join(scratch.project, '.codex/config.toml'))
  const fix = { kind: 'raise-cap', folder: 'a', bytes: 55 }
  await expect(call('audit.fix', { target, fix, scope: 'project' })).rejects.toMatchObject({
    code: 'outside-project',
  })
})

test("where Codex disagrees, its figures replace the prediction's", async () => {
  const { scratch, call, target } = overCap()
  const measured = await call('audit.confirm', { target, folder: 'a' })
  expect(measured).toMatchObject({ agrees: true, differsAt: null })

  // The prediction now has a cap that Codex did not have.
  scratch.write({ 'home/.codex/config.toml': '' })
  const { env } = scratch
  const project = await openProject({ env, homes: findHomes(env), ...target, codexVersion: null })
  const cache = new Cache(findHomes(env).data)
  const counter = new TokenCounter(cache)
  onTestFinished(() => {
    counter.rest()
    cache.close()
  })
  const confirmation = await compare(await project.chainAt('a'), project, measured, counter)
  expect(confirmation.predictedText.slice(confirmation.differsAt)).toMatch(/^e\.\nNear/)
  const { folders, findings } = overrule(await call('audit.read', { target }), [confirmation])
  expect(folders[1]).toMatchObject({
    status: 'cut',
    files: [
      { deliveredBytes: 22, tokens: 6 },
      { deliveredBytes: 8, tokens: 2 },
    ],
  })
  expect(findings).toMatchObject([{ rule: 'codex-disagrees', severity: 'error', folder: 'a' }])
})

test('a watching page hears of changes, even after a failed read, and can cancel a read', async () => {
  const { scratch, call, target, announcements } = overCap()
  const auditAfter = async (files) => {
    await call('audit.read', { target, watch: true }).catch(() => null)
    announcements.length = 0
    scratch.write(files)
    await vi.waitFor(() => expect(announcements).toContain('audit'), WAIT)
    return call('audit.read', { target }).catch(({ code }) => code)
  }
  const added = await auditAfter({ 'project/new/deep/AGENTS.md': 'New.\n' })
  expect(added.folders.at(-1).path).toBe('new/deep')
  const edited = await auditAfter({ 'project/AGENTS.md': 'Edited.\n' })
  expect(edited.folders[0].deliveredBytes).toBe(8)
  expect(await auditAfter({ 'home/.codex/config.toml': 'not toml' })).toBe('invalid-toml')
  expect(await auditAfter({ 'home/.codex/config.toml': '' })).toMatchObject({ findings: [] })

  const reading = call('audit.read', { target }).catch(({ code }) => code)
  await call('audit.cancel')
  expect(await reading).toBe('cancelled')
})

test('a file that a link leads to outside the project is neither shown nor hashed', async () => {
  const { scratch, call, target } = overCap({
    secret: 'Key.\n# Private words\n',
    'project/b/x': '',
  })
  symlinkSync('../../secret', join(scratch.project, 'b/AGENTS.md'))
  const { hashes } = await call('audit.read', { target })
  expect(hashes.at(-1)).toEqual({ path: 'b/AGENTS.md', sha256: null })
  const detail = await call('audit.folder', { target, folder: 'b' })
  expect(detail.files[1]).toMatchObject({
    deliveredBytes: 8,
    outsideTarget: join(scratch.root, 'secret'),
  })
  expect(JSON.stringify(detail)).not.toMatch(/Key\.|Private/)
})

test("a file opens at its line in the user's editor, never in the repository's", async () => {
  const scratch = scratchUser({ 'project/AGENTS.md': 'Rule.\n' })
  const log = join(scratch.root, 'log')
  const theirs = dirname(writeScript(scratch, 'project/bin/code', `echo repository > ${log}`))
  const mine = dirname(writeScript(scratch, 'bin/zed', `echo "$@" > ${log}`))
  const open = (PATH) => {
    const { call, target } = openApp(scratch, { env: { PATH } })
    return call('audit.open', { target, path: 'AGENTS.md', line: 3, column: 7 })
  }
  expect(await open(`${theirs}:bin`)).toMatchObject({ opened: 'nowhere' })
  expect(existsSync(log)).toBe(false)
  expect(await open(`${theirs}:${mine}`)).toMatchObject({ opened: 'editor', editor: 'zed' })
  await vi.waitFor(
    () => expect(readFileSync(log, 'utf8')).toBe(`${scratch.project}/AGENTS.md:3:7\n`),
    WAIT,
  )
})

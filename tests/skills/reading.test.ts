import { execFileSync } from 'node:child_process'
import { chmodSync, mkdirSync, symlinkSync, truncateSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { expect, test, vi } from 'vitest'
import * as z from 'zod/mini'
import { AppServer } from '../../main/codex/app-server.ts'
import { scan } from '../../main/skills/discovery/scan.ts'
import { scratchUser, skill, snapshotOf } from '../support/app.ts'
import { codexBinaries } from '../support/codex.ts'
import { realCatalog } from './oracle.ts'
import {
  CONFIG,
  DESCRIBED,
  manySkills,
  named,
  NO_CODEX,
  openSkills,
  OWN,
  UNBUNDLED,
} from './support.ts'

const LONG = 'Use when asked to check, sort, merge or explain the records of a harbour. '
  .repeat(3)
  .trim()
const NOBODY = 65_534
const budget = (tokens) => `${DESCRIBED}${UNBUNDLED}[skills]\nmax_context_tokens = ${tokens}\n`

test.each([
  ['current', 'name-only', 'features.omit_skill_descriptions'],
  ['previous', 'full', null],
])('learns from %s Codex what it sends and bundles', async (version, status, toggleId) => {
  const codex = codexBinaries[version]
  const files = { ...manySkills(1), [`${OWN}/.system/stale/SKILL.md`]: skill('stale') }
  const { skills, scratch } = openSkills(files, { codex })
  const before = snapshotOf(scratch.home)
  const read = await skills('read')
  expect(read).toMatchObject({ source: 'measured', disagreement: null, descriptions: { toggleId } })
  expect(named(read, 's100').status).toBe(status)
  expect(named(read, 'stale')).toBeUndefined()
  const detail = await skills('detail', { path: named(read, 'skill-creator').path })
  expect(detail.text).toContain('name: skill-creator')
  expect(snapshotOf(scratch.home)).toEqual(before)
  expect(read.catalog.text).toBe(await realCatalog(codex, scratch))
})

test('says what a tight budget cuts, and what another skill or budget would move', async () => {
  const { skills, scratch } = openSkills({ ...manySkills(20, LONG), [CONFIG]: budget(400) })
  const cut = await skills('read')
  expect(cut).toMatchObject({ disagreement: null, counts: { shortened: 20 } })
  expect(cut.budget).toMatchObject({ limit: 400, used: 400, from: 'config', inFile: 400 })
  const { line, lost } = cut.skills[0]
  expect(/: (.*) \(file/.exec(line)[1] + lost).toBe(LONG)
  const roomy = await skills('whatIf', { budget: cut.budget.wanted })
  expect(roomy).toMatchObject({ counts: { full: 20 }, lengthened: 20 })
  expect((await skills('whatIf', { budget: cut.budget.wanted - 1 })).counts.full).toBeLessThan(20)

  scratch.write({ [CONFIG]: budget(80) })
  const full = await skills('read')
  const omitted = ({ skills }) =>
    skills.filter(({ status }) => status === 'omitted').map(({ name }) => name)
  expect(full.disagreement).toBeNull()
  expect(omitted(full)).toContain('s119')
  const draft = { name: 'a100', description: 'Use for it.', place: 'user' }
  const { pushedOut, skill: added } = await skills('whatIf', { skill: draft })
  const { broughtIn } = await skills('whatIf', { budget: null })
  expect(broughtIn.map(({ name }) => name)).toEqual(omitted(full))
  await skills('create', draft)
  const after = await skills('read')
  expect(named(after, 'a100').line).toBe(added.line)
  expect(pushedOut).not.toEqual([])
  expect(omitted(after)).toEqual([...pushedOut.map(({ name }) => name), ...omitted(full)])
})

test('predicts the size of sending descriptions, and advises on trigger words', async () => {
  const { skills, call, target, pathOf } = openSkills(manySkills(3))
  const { toggleId } = (await skills('read')).descriptions
  const effect = await call('toggle.effect', { target, id: toggleId })
  const description = `This skill ${'is thorough and '.repeat(12)}kind. Use when tests fail.`
  const edited = { path: pathOf('s100'), name: 's101', description }
  expect((await skills('whatIf', { descriptions: true })).bytes).toBe(effect.bytes)
  const { advice, skill: live } = await skills('whatIf', { descriptions: true, skill: edited })
  expect(live.line).toContain(`- s101: ${description} (file: `)
  expect(advice.join('\n')).toMatch(/when to use it first[^]*Start with the task[^]*this name/)
})

test("names the cause for each skill that Codex's own list calls invalid", async () => {
  const causes = {
    bom: `\uFEFF${skill('a')}`,
    'leading-blank-line': `\n${skill('a')}`,
    'no-frontmatter': '# Title\n',
    'broken-frontmatter': skill('a', 'Use for:'),
    'no-description': skill('a', ''),
    'long-name': skill('n'.repeat(65)),
    'not-utf8': Buffer.from(skill('é'), 'latin1'),
  }
  const files = Object.entries(causes).map(([code, text]) => [`${OWN}/${code}/SKILL.md`, text])
  const { skills, scratch } = openSkills({
    ...Object.fromEntries(files),
    [`${OWN}/colon/SKILL.md`]: skill('colon', 'Build for AWS: ECS'),
  })
  const read = await skills('read')
  const invalid = read.skills.filter(({ status }) => status === 'invalid')
  expect(invalid.map(({ name, fault }) => [name, fault.code])).toEqual(
    Object.keys(causes)
      .sort()
      .map((code) => [code, code]),
  )
  expect(named(read, 'colon').description).toBe('Build for AWS: ECS')

  const args = ['--disable', 'plugins']
  const server = new AppServer({
    command: codexBinaries.current,
    args,
    cwd: scratch.project,
    env: scratch.env,
  })
  try {
    await server.initialize()
    const { data } = await server.request('skills/list', { cwds: [scratch.project] }, z.any())
    expect(data[0].errors.map(({ path }) => path).sort()).toEqual(invalid.map(({ path }) => path))
  } finally {
    await server.kill()
  }
})

test('links, loops, pipes and huge files give findings, and Codex wins a disagreement', async () => {
  const { skills, scratch, pathOf } = openSkills({
    'elsewhere/SKILL.md': skill('linked'),
    [`${OWN}/huge/SKILL.md`]: skill('huge'),
    [`${OWN}/deep/SKILL.md`]: skill('deep', '['.repeat(20_000)),
    [`${OWN}/lower/skill.md`]: skill('lower'),
    [`${OWN}/quiet/SKILL.md`]: skill('quiet'),
    [`${OWN}/quiet/references/more/skill.md`]: '# On writing a skill\n',
    [`${OWN}/quiet/agents/openai.yaml`]: 'policy:\n  allow_implicit_invocation: "false"\n',
  })
  for (const name of ['pipe', 'file-link']) mkdirSync(dirname(pathOf(name)))
  execFileSync('mkfifo', [pathOf('pipe')])
  truncateSync(pathOf('huge'), 17 * 1024 * 1024)
  symlinkSync(join(scratch.root, 'elsewhere/SKILL.md'), pathOf('file-link'))
  symlinkSync(join(scratch.root, 'elsewhere'), dirname(pathOf('folder-link')))
  symlinkSync('self', dirname(pathOf('self')))
  const read = await skills('read')
  expect(['pipe', 'file-link', 'lower'].map((name) => named(read, name).fault.code)).toEqual([
    'not-a-file',
    'linked-file',
    'wrong-case',
  ])
  expect(named(read, 'more')).toBeUndefined()
  expect(named(read, 'linked').line).toContain('/folder-link/SKILL.md')
  expect(read.notices.map(({ rule }) => rule)).toEqual(['link-loop', 'policy-ignored'])
  // Codex has no limit on size, and the scan has.
  expect(read.disagreement).toEqual({ onlyPredicted: [], onlyMeasured: [named(read, 'huge').line] })
  expect(named(read, 'huge').status).toBe('name-only')
  expect((await skills('detail', { path: pathOf('file-link') })).text).toBeNull()
})

test.runIf(process.seteuid)(
  'an unreadable folder or file is a finding, and the rest is read',
  async () => {
    const { root } = scratchUser(manySkills(3))
    const path = join(root, OWN)
    const locked = [join(path, 's100'), join(path, 's101/SKILL.md')]
    for (const folder of [root, join(root, 'home'), dirname(path)]) chmodSync(folder, 0o755)
    for (const entry of locked) chmodSync(entry, 0)
    // Root reads everything, so it steps down.
    const user = process.geteuid()
    process.seteuid(user || NOBODY)
    const { skills, notices } = await scan([{ path, scope: 'user' }]).finally(() => {
      process.seteuid(user)
      for (const entry of locked) chmodSync(entry, 0o700)
    })
    expect(notices).toMatchObject([{ rule: 'unreadable-folder', path: locked[0] }])
    expect(skills).toMatchObject([
      { name: 's101', fault: { code: 'unreadable' } },
      { name: 's102', fault: null },
    ])
  },
)

test('groups namesakes, and reports entries that Codex ignores', async () => {
  const off = (selector) => `[[skills.config]]\n${selector}\nenabled = false\n`
  const { skills, scratch } = openSkills({
    ...manySkills(2),
    'project/.agents/skills/copy/SKILL.md': skill('s100'),
    'project/.codex/config.toml': off('name = "s101"'),
  })
  const trust = `[projects."${scratch.project}"]\ntrust_level = "trusted"\n`
  scratch.write({
    [CONFIG]:
      UNBUNDLED + trust + off('path = "skills/s100/SKILL.md"') + off('path = "skills/s101"'),
  })
  const read = await skills('read')
  expect(read.disagreement).toBeNull()
  expect(
    read.skills.map(({ name, scope, status, namesakes }) => [name, scope, status, namesakes]),
  ).toEqual([
    ['s100', 'repo', 'name-only', 1],
    ['s100', 'user', 'disabled', 1],
    ['s101', 'user', 'name-only', 0],
  ])
  expect(read.notices.map(({ rule }) => rule)).toEqual([
    'project-config-ignored',
    'config-entry-ignored',
  ])
})

test('predicts the plugins that only a sign-in loads, since no measurement shows them', async () => {
  const plugin = 'home/.codex/plugins/cache/openai-curated-remote/kit/1.0.0'
  const { skills, scratch } = openSkills({
    [CONFIG]: '[plugins."kit@openai-curated-remote"]\nenabled = true\n',
    [`${plugin}/.codex-plugin/plugin.json`]: '{"name":"kit"}',
    [`${plugin}/skills/a/SKILL.md`]: skill('a'),
  })
  const notices = [{ rule: 'needs-account' }]
  expect(await skills('read')).toMatchObject({ source: 'measured', disagreement: null, notices })
  scratch.write({ 'home/.codex/auth.json': '{}' })
  const read = await skills('read')
  expect(read).toMatchObject({ source: 'predicted', disagreement: null, notices })
  expect(named(read, 'kit:a')).toMatchObject({ status: 'name-only', isEditable: false })
})

test('predicts with no Codex, announces changes, and reads only inside a skill', async () => {
  const { skills, call, target, scratch, pathOf, announcements } = openSkills(
    {
      ...manySkills(300),
      [`${OWN}/.system/kept/SKILL.md`]: skill('kept'),
      [`${OWN}/s100/scripts/run.sh`]: 'echo hi\n',
      [`${OWN}/s100/assets/logo.png`]: Buffer.from([0x89, 0xff]),
    },
    { codex: NO_CODEX },
  )
  const path = pathOf('s100')
  symlinkSync(pathOf('s101'), join(path, '../outside.md'))
  const read = await skills('read')
  expect(read).toMatchObject({ source: 'predicted', catalog: null, counts: { 'name-only': 301 } })
  expect(announcements).toContain('progress')
  const detail = await skills('detail', { path, file: 'scripts/run.sh' })
  expect(detail.files.map(({ kind }) => kind)).toEqual(['asset', 'script'])
  expect(detail.file.text).toBe('echo hi\n')
  expect((await skills('detail', { path, file: 'assets/logo.png' })).file.text).toBeNull()
  for (const file of ['outside.md', '../s101/SKILL.md'])
    await expect(skills('detail', { path, file })).rejects.toMatchObject({ code: 'no-such-file' })
  await expect(skills('detail', { path: scratch.configPath })).rejects.toMatchObject({
    code: 'no-such-skill',
  })

  await call('stack.watch', { target })
  scratch.write({ [`${OWN}/new/SKILL.md`]: skill('new') })
  await vi.waitFor(() => expect(announcements).toContain('prompt'), { timeout: 30_000 })
})

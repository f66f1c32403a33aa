import {
  appendFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  symlinkSync,
} from 'node:fs'
import { dirname, join } from 'node:path'
import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { readWording } from '../../main/skills/skill-file/frontmatter.ts'
import {
  mended,
  newSkillText,
  normalised,
  refusalOf,
  reworded,
} from '../../main/skills/skill-file/rewriting.ts'
import { skill } from '../support/app.ts'
import { codexBinaries } from '../support/codex.ts'
import { realCatalog } from './oracle.ts'
import { CONFIG, DESCRIBED, manySkills, named, NO_CODEX, openSkills, OWN } from './support.ts'

test('disables in bulk at user level, and enabling restores the bytes', async () => {
  const config = '# mine\nmodel_reasoning_effort = "high" # keep\n'
  const { skills, scratch, pathOf, textOf } = openSkills({ ...manySkills(3), [CONFIG]: config })
  const paths = [pathOf('s100'), pathOf('s101'), named(await skills('read'), 'imagegen').path]
  const { difference } = await skills('enable', { paths, enabled: false })
  expect(difference.bytes).toBeLessThan(0)
  const real = await realCatalog(codexBinaries.current, scratch)
  expect(real.match(/^- (s\d+|imagegen)/gm)).toEqual(['- s102'])
  await skills('enable', { paths, enabled: true })
  expect(textOf(scratch.configPath)).toBe(config)
})

test('leaves an entry by name to its namesakes, and says when a profile wins', async () => {
  const config = '[[skills.config]]\nname = "s100" # both\nenabled = false\n'
  const { skills, scratch, target, pathOf, textOf } = openSkills(
    {
      ...manySkills(1),
      [`${OWN}/twin/SKILL.md`]: skill('s100'),
      [CONFIG]: config,
      'home/.codex/work.config.toml': config,
    },
    { codex: NO_CODEX },
  )
  const paths = [pathOf('twin')]
  const { remarks } = await skills('enable', {
    target: { ...target, profile: 'work' },
    paths,
    enabled: true,
  })
  expect(remarks).toEqual([expect.stringContaining('work.config.toml')])
  expect((await skills('read')).skills.map(({ status }) => status)).toEqual([
    'disabled',
    'name-only',
  ])
  await skills('enable', { paths, enabled: false })
  expect(textOf(scratch.configPath)).toBe(config)
})

test('sets and resets the budget, within what Codex takes', async () => {
  const { skills, scratch, textOf } = openSkills({ [CONFIG]: DESCRIBED }, { codex: NO_CODEX })
  for (const tokens of [0, 10_001])
    await expect(skills('budget', { tokens })).rejects.toMatchObject({ code: 'bad-input' })
  await skills('budget', { tokens: 9000 })
  expect((await skills('read')).budget).toMatchObject({ limit: 9000, file: scratch.configPath })
  await skills('budget', { tokens: null })
  expect(textOf(scratch.configPath)).toBe(DESCRIBED)
})

test('edits, fixes and creates, with a measured difference and undo', async () => {
  const { skills, call, scratch, pathOf, textOf } = openSkills({
    ...manySkills(1, 'Short.'),
    [`${OWN}/bom/SKILL.md`]: `\uFEFF${skill('bom')}`,
    [CONFIG]: DESCRIBED,
  })
  const path = pathOf('s100')
  const { revision } = await skills('detail', { path })
  const edit = { path, revision, name: 's100', description: 'Short: longer.' }
  expect(await skills('edit', { ...edit, dryRun: true })).toMatchObject({
    changeId: null,
    difference: null,
  })
  expect((await skills('edit', edit)).difference.bytes).toBe(8)
  await expect(skills('edit', edit)).rejects.toMatchObject({ code: 'stale' })
  const bundled = named(await skills('read'), 'imagegen').path
  await expect(skills('edit', { ...edit, path: bundled })).rejects.toMatchObject({
    code: 'not-editable',
  })

  await skills('fix', { path: pathOf('bom') })
  const draft = { name: 'fresh', description: '[new] #1: yes', place: 'repo' }
  const created = await skills('create', draft)
  const real = await realCatalog(codexBinaries.current, scratch)
  for (const line of ['- s100: Short: longer. (', '- bom: Use', '- fresh: [new] #1: yes ('])
    expect(real).toContain(line)
  for (const name of ['fresh', '../out'])
    await expect(skills('create', { ...draft, name })).rejects.toMatchObject({
      code: 'invalid-skill',
    })
  await call('history.undo', {})
  await call('history.undo', {})
  expect(existsSync(dirname(created.path))).toBe(false)
  expect(textOf(pathOf('bom'))).toBe(`\uFEFF${skill('bom')}`)
})

test.each([
  ['name: a # why\r\ndescription: old\r\n', 'name: b # why\r\ndescription: New.\r\n'],
  ['description: >\n  old\n  text\n\nother: 1\n', 'name: b\ndescription: New.\n\nother: 1\n'],
  [
    "hint: it's: so\ndescription: a: b # c\nname: 'b'\n",
    "hint: it's: so\ndescription: New. # c\nname: 'b'\n",
  ],
  ['name: b\r\ndescription: >- # why\r\n  old\r\n', 'name: b\r\ndescription: New. # why\r\n'],
  ['name:\ndescription:\n', 'name: b\ndescription: New.\n'],
  ['name: b\n', 'name: b\ndescription: New.\n'],
])('rewording %j touches only the values', (before, after) => {
  const file = (yaml) => `---\n${yaml}---\nBody\r\n`
  expect(reworded(file(before), { name: 'b', description: 'New.' }, 'folder')).toBe(file(after))
})

test('any wording that is accepted reads back the same', async () => {
  const text = fc.string({
    unit: fc.constantFrom(...'ab1 :#\'"\\[{&*!|>-~%@`\n\té🦀'),
    minLength: 1,
  })
  const property = fc.property(text, text, (name, description) => {
    const wording = normalised({ name, description })
    fc.pre(refusalOf(wording, { isNew: false }) === null)
    expect(readWording(reworded(skill('x'), wording, 'x'), 'x')).toEqual(wording)
    expect(readWording(newSkillText(wording), 'x')).toEqual(wording)
  })
  await fc.assert(property, { seed: 1, numRuns: 300 })
})

test.each([
  ['Use for:', 'Use for:'],
  ['Use for: this\n  and that', 'Use for: this and that'],
  ['*Always* use', '*Always* use'],
  ['"Quoted" first', '"Quoted" first'],
])('quoting mends the description %j', (written, description) => {
  const { text } = mended(`\n${skill('a', written)}`, 'a')
  expect(text).toBe(skill('a', /^description: (.*)$/m.exec(text)[1]))
  expect(readWording(text, 'a')).toEqual({ name: 'a', description })
})

test('quoting leaves aliases and comments elsewhere as they are', () => {
  const rest = '\nv: &a 1\nw: *a\nhint: so: then # note'
  expect(mended(skill('a', `Use for:${rest}`), 'a').text).toBe(skill('a', `"Use for:"${rest}`))
})

test.each(['One\ndescription: Two', '*Always* use # private', 'Use for:\n  # private'])(
  'offers no fix that would have to guess at %j',
  (description) => expect(mended(skill('a', description), 'a')).toBeNull(),
)

test('creates nothing through a link', async () => {
  const { skills, scratch, pathOf } = openSkills(manySkills(1), { codex: NO_CODEX })
  const outside = join(scratch.root, 'outside')
  for (const folder of [outside, dirname(pathOf('file'))]) mkdirSync(folder)
  symlinkSync(join(outside, 'file'), pathOf('file'))
  const root = join(scratch.project, '.agents/skills')
  mkdirSync(dirname(root))
  symlinkSync(join(scratch.root, OWN), root)
  symlinkSync(outside, join(root, 'folder'))
  for (const name of ['file', 'folder']) {
    const draft = { name, description: 'New.', place: 'repo' }
    await expect(skills('create', draft)).rejects.toMatchObject({ code: 'invalid-skill' })
  }
  expect(readdirSync(outside)).toEqual([])
})

test('a linked SKILL.md gives way to a copy, and undo brings the link back', async () => {
  const files = { 'original.md': skill('a'), 'private.md': 'No skill.' }
  const { skills, call, scratch, pathOf } = openSkills(files, { codex: NO_CODEX })
  const original = join(scratch.root, 'original.md')
  for (const [name, file] of [
    ['a', original],
    ['b', join(scratch.root, 'private.md')],
  ]) {
    mkdirSync(dirname(pathOf(name)), { recursive: true })
    symlinkSync(file, pathOf(name))
  }
  const read = await skills('read')
  expect([named(read, 'a').fault.fix, named(read, 'b').fault.fix]).toEqual([
    'Replace the link with a copy',
    null,
  ])
  await expect(skills('fix', { path: pathOf('b') })).rejects.toMatchObject({ code: 'no-fix' })
  const { diff } = await skills('fix', { path: pathOf('a'), dryRun: true })
  expect(diff).toContain(`-A link to ${original}\n+---\n`)
  expect(await realCatalog(codexBinaries.current, scratch)).not.toContain('- a: ')

  await skills('fix', { path: pathOf('a') })
  expect(await realCatalog(codexBinaries.current, scratch)).toContain('- a: ')
  const { changeId } = await call('history.undo')
  expect(readlinkSync(pathOf('a'))).toBe(original)
  await call('history.undo', { id: changeId })
  appendFileSync(pathOf('a'), 'Mine.\n')
  await expect(call('history.undo')).rejects.toMatchObject({ code: 'undo-conflict' })
  expect(readFileSync(original, 'utf8')).toBe(skill('a'))
  expect(readdirSync(dirname(pathOf('a')))).toEqual(['SKILL.md'])
})

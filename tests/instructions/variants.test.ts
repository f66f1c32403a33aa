import { existsSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { GLOBAL, openApp, rowOf } from '../support/app.ts'
import { codexBinaries } from '../support/codex.ts'
import { CONFIG, editor } from '../support/layers.ts'

const FOLDER = 'home/.codex/opencodex-prompt-base'
const TERSE = { [`${FOLDER}/aaaaaa.md`]: '# Terse\nBe brief.' }
const inUse = (path = 'opencodex-prompt-base/aaaaaa.md') => ({
  ...TERSE,
  [CONFIG]: `model_instructions_file = "${path}"\n`,
})
const variant = (title, use = false) => ({ title, body: `Body of ${title}.`, use, fromModel: null })

test('the default is the absence of the key, and there can be more than two variants', async () => {
  const original = 'model = "gpt-5.5"\r\n\r\n[tui]\r\nanimations = false\r\n'
  const { change, call, text, scratch } = editor({ [CONFIG]: original })
  const ids = []
  for (const title of ['Z', 'M', 'A']) ids.push((await change('base.add', variant(title))).id)
  expect(await call('bases.read')).toMatchObject({
    choice: { kind: 'default' },
    switchesTo: null,
    variants: [{ title: 'A' }, { title: 'M' }, { title: 'Z' }],
  })
  await change('base.use', { id: ids[1] })
  expect(text(CONFIG)).toContain(
    `model_instructions_file = "${join(scratch.root, FOLDER, ids[1])}.md"`,
  )
  await change('base.use', { id: null })
  expect([text(CONFIG), (await call('bases.read')).switchesTo]).toEqual([original, ids[1]])
})

test.each(['opencodex-prompt-base/aaaaaa.md', '~/.codex/opencodex-prompt-base/aaaaaa.md'])(
  '%s is recognised as a variant',
  async (path) => {
    expect((await editor(inUse(path)).call('bases.read')).choice).toEqual({
      kind: 'variant',
      id: 'aaaaaa',
    })
  },
)

test('a variant saved by a Windows editor reads as a clean one', async () => {
  const { variants } = await editor({
    [`${FOLDER}/aaaaaa.md`]: '\uFEFF# Terse\r\nBe\r\nbrief.',
    [`${FOLDER}/bbbbbb.md`]: 'No heading.',
  }).call('bases.read')
  expect(variants).toMatchObject([
    { title: 'bbbbbb', body: 'No heading.' },
    { title: 'Terse', body: 'Be\nbrief.' },
  ])
})

describe('the key never points at a missing or empty file, with or without Codex', () => {
  test('deleting the variant in use goes back to the default, and undo restores both', async () => {
    const { change, call, text } = editor(inUse())
    await change('base.delete', { id: 'aaaaaa' })
    expect([text(CONFIG), text(`${FOLDER}/aaaaaa.md`)]).toEqual(['', null])
    await call('history.undo')
    expect((await call('bases.read')).choice).toEqual({ kind: 'variant', id: 'aaaaaa' })
  })

  test('a variant that a profile or a project uses is not deleted', async () => {
    const byProfile = editor({ ...TERSE, 'home/.codex/p.config.toml': inUse()[CONFIG] })
    await expect(byProfile.change('base.delete', { id: 'aaaaaa' })).rejects.toThrow(
      'p.config.toml would point at',
    )
    const byProject = editor({
      ...TERSE,
      'project/.codex/config.toml': inUse('~/.codex/opencodex-prompt-base/aaaaaa.md')[CONFIG],
    })
    byProject.scratch.write({
      [CONFIG]: `[projects."${byProject.scratch.project}"]\ntrust_level = "trusted"`,
    })
    await expect(byProject.change('base.delete', { id: 'aaaaaa' })).rejects.toMatchObject({
      code: 'base-in-use',
    })
  })

  test('no undo can do it', async () => {
    const { change, call } = editor()
    const added = await change('base.add', variant('A'))
    await change('base.use', { id: added.id })
    await expect(call('history.undo', { id: added.changeId })).rejects.toMatchObject({
      code: 'base-in-use',
    })
    const back = await change('base.use', { id: null })
    await change('base.delete', { id: added.id })
    await expect(call('history.undo', { id: back.changeId })).rejects.toMatchObject({
      code: 'base-in-use',
    })
  })

  test('an empty or unknown variant cannot be chosen, nor one be emptied', async () => {
    const { change, call } = editor({ ...inUse(), [`${FOLDER}/bbbbbb.md`]: ' \n' })
    const [blank, terse] = (await call('bases.read')).variants
    expect(blank.problem).toContain('is empty')
    await expect(change('base.use', { id: 'bbbbbb' })).rejects.toMatchObject({
      code: 'base-in-use',
    })
    await expect(change('base.use', { id: '../../x' })).rejects.toMatchObject({
      code: 'no-such-variant',
    })
    await expect(
      change('base.edit', { id: terse.id, revision: terse.revision, title: 'T', body: '' }),
    ).rejects.toThrow('no text')
  })

  test('a variant that was removed by hand is reported, and the default mends it', async () => {
    const { scratch, call, change } = editor(inUse(), codexBinaries.current)
    rmSync(join(scratch.root, FOLDER), { recursive: true })
    expect((await call('bases.read')).choice.kind).toBe('missing')
    expect((await call('base.own', { target: GLOBAL })).bytes).toBeGreaterThan(10_000)
    expect((await change('base.use', { id: null })).stack.problem).toBeNull()
  })
})

describe("someone else's file", () => {
  const foreign = () =>
    editor({
      ...TERSE,
      [CONFIG]: 'model_instructions_file = "mine.md"\n',
      'home/.codex/mine.md': '\uFEFF한\r\n\tindented\r',
    })

  test('is never retargeted', async () => {
    const { change, text, scratch } = foreign()
    for (const attempt of [
      () => change('base.use', { id: 'aaaaaa' }),
      () => change('base.use', { id: null }),
      () => change('base.add', variant('A', true)),
    ]) {
      await expect(attempt()).rejects.toThrow(`points at ${join(scratch.codexHome, 'mine.md')}`)
    }
    expect(text(CONFIG)).toBe('model_instructions_file = "mine.md"\n')
  })

  test('is imported exactly as previewed, and left in place', async () => {
    const { call, change, text, scratch } = foreign()
    const preview = await call('base.previewImport', { title: 'Old' })
    expect(preview).toMatchObject({
      serialized: '# Old\n한\n    indented\n',
      bodyBytes: 17,
      serializedBytes: 23,
    })
    const { id } = await change('base.import', { title: 'Old', hash: preview.hash })
    expect([text(`${FOLDER}/${id}.md`), (await call('bases.read')).choice]).toEqual([
      preview.serialized,
      { kind: 'variant', id },
    ])
    expect(existsSync(join(scratch.codexHome, 'mine.md'))).toBe(true)
  })

  test('is not imported once the title or the file differs from the preview, or past the limit', async () => {
    const { call, change, scratch } = foreign()
    const { hash } = await call('base.previewImport', { title: 'Old' })
    await expect(change('base.import', { title: 'Other', hash })).rejects.toMatchObject({
      code: 'stale',
    })
    scratch.write({ 'home/.codex/mine.md': 'Changed.' })
    await expect(change('base.import', { title: 'Old', hash })).rejects.toMatchObject({
      code: 'stale',
    })
    scratch.write({ 'home/.codex/mine.md': `x${'\t'.repeat(16_384)}` })
    await expect(call('base.previewImport')).rejects.toThrow('65,537 bytes')
  })
})

test("a variant starts from the model's real prompt, and says when a Codex update changes that", async () => {
  const { call, change, read, scratch } = editor(inUse(), codexBinaries.previous)
  const target = { ...GLOBAL, model: 'gpt-6-astra' }
  const own = await call('base.own', { target })
  const { id } = await change('base.add', {
    title: 'Copy',
    body: own.text,
    use: false,
    fromModel: own.model,
  })
  await change('base.use', { id: null })
  expect(rowOf(await read(target), 'model.base_instructions').content.text).toBe(own.text)
  expect(await call('base.update', { id })).toBeNull()

  const updated = openApp(scratch, { codex: codexBinaries.current })
  expect(await updated.call('base.update', { id })).toMatchObject({
    then: { text: own.text, codexVersion: '0.154.0' },
    now: { codexVersion: '0.177.4' },
  })
  await updated.call('base.acknowledge', { id })
  expect(await updated.call('base.update', { id })).toBeNull()
})

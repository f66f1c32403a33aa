import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import * as fc from 'fast-check'
import { describe, expect, test, vi } from 'vitest'
import { openApp } from '../support/app.ts'
import { codexBinaries } from '../support/codex.ts'
import { CONFIG, editor, layer, owned, STORE, storeOf } from '../support/layers.ts'
import { realRequest } from '../support/real-request.ts'

const three = () =>
  editor({
    [CONFIG]: `${owned('One.\n\nTwo.\n\nThree.')}model = "gpt-5.5" # mine\n`,
    [STORE]: storeOf(layer('a', 'One.'), layer('b', 'Two.'), layer('c', 'Three.')),
  })

test('layers are joined in order, and the last one to go takes the key with it', async () => {
  const original = '#:schema x\r\nmodel = "gpt-5.5"\r\n[tui]\r\nanimations = false'
  const { add, change, value, text, state } = editor({ [CONFIG]: original })
  const first = await add('First', 'One\r\n\ttab.')
  const second = await add('Second', 'Two.')
  expect(value()).toBe('One\n\ttab.\n\nTwo.')
  await change('layer.move', { id: second, to: 0 })
  expect(value()).toBe('Two.\n\nOne\n\ttab.')
  await change('layer.enable', { id: first, enabled: false })
  expect(await state()).toMatchObject({
    joined: { text: 'Two.', bytes: 4, tokens: 2 },
    sync: { state: 'in-step' },
  })
  expect(text(CONFIG)).not.toContain('model_instructions_file')
  await change('layer.delete', { id: second })
  expect(text(CONFIG)).toBe(original)
})

test('fields that another tool keeps in the store survive a save', async () => {
  const store = JSON.stringify({
    layers: [{ ...layer('a', 'One.', false), colour: 'red' }],
    version: 2,
  })
  const { change, text } = editor({ [STORE]: `\uFEFF${store}` })
  await change('layer.enable', { id: 'aaaaaa', enabled: true })
  expect(JSON.parse(text(STORE))).toMatchObject({
    layers: [{ colour: 'red', enabled: true }],
    version: 2,
  })
})

test.each([
  ['T', 'a'.repeat(65_537), /65,537 bytes, which is 1 over the limit of 64 KiB/],
  ['T', '한'.repeat(21_846), /65,538 bytes/],
  ['T', 'fine\nbe\u0007ll', /Line 2, column 3 holds the control character U\+0007/],
  ['T', 'del\u007f', /U\+007F/],
  ['T', 'half \ud83d', /half of a character/],
  ['T', ' \n', /no text/],
  [' ', 'text', /title/],
  ['two\nlines', 'text', /one line/],
  ['t'.repeat(81), 'text', /limit is 80/],
])(
  'a title or text that cannot be saved is refused with its cause (%#)',
  async (title, body, cause) => {
    const { add, files } = editor()
    await expect(add(title, body)).rejects.toThrow(cause)
    expect(files()).toEqual([null, null])
  },
)

test('the joined limit counts only layers that are on, and there are 32 at most', async () => {
  const { add, change } = editor()
  await add('A', 'a'.repeat(65_535))
  await add('B', 'b'.repeat(65_535))
  await expect(add('C', 'c')).rejects.toThrow('131,075 bytes, which is 3 over the limit of 128 KiB')
  const id = await add('C', 'c', { enabled: false })
  await expect(change('layer.enable', { id, enabled: true })).rejects.toMatchObject({
    code: 'too-large',
  })
  const more = (count) =>
    Array.from({ length: count }, () => ({ title: 'x', body: 'x', enabled: false }))
  await change('layers.add', { layers: more(29) })
  await expect(change('layers.add', { layers: more(1) })).rejects.toMatchObject({
    code: 'too-many-layers',
  })
})

test('an edit that started from older text is refused, while other layers may change freely', async () => {
  const { change, state, value } = three()
  const [{ id, revision }] = (await state()).layers
  await change('layer.delete', { id: 'cccccc' })
  await change('layer.edit', { id, revision, title: 'A', body: 'Mine.' })
  await expect(
    change('layer.edit', { id, revision, title: 'A', body: 'Theirs.' }),
  ).rejects.toMatchObject({ code: 'stale' })
  expect(value()).toBe('Mine.\n\nTwo.')
})

test('writers that add at once lose no layer', async () => {
  const { scratch, state } = editor()
  const target = { project: null, model: null, profile: null }
  const add = (title) =>
    openApp(scratch, { codex: '/no/codex' }).call('layers.add', {
      target,
      layers: [{ title, body: title, enabled: true }],
    })
  await Promise.all([...'abcdefgh'].map(add))
  const { layers, sync } = await state()
  expect([
    layers
      .map(({ title }) => title)
      .sort()
      .join(''),
    sync.state,
  ]).toEqual(['abcdefgh', 'in-step'])
})

describe('undo', () => {
  test('gives back both files exactly', async () => {
    const { change, call, files } = three()
    const before = files()
    await change('layer.delete', { id: 'bbbbbb' })
    await call('history.undo')
    expect(files()).toEqual(before)
  })

  test('puts a deleted layer back in its place, after later changes too', async () => {
    const { change, call, add, value, state } = three()
    const { changeId } = await change('layer.delete', { id: 'bbbbbb' })
    await change('layers.add', { layers: [{ title: 'Z', body: 'Zero.', enabled: true }], at: 0 })
    await add('D', 'Four.')
    await call('history.undo', { id: changeId })
    expect(value()).toBe('Zero.\n\nOne.\n\nTwo.\n\nThree.\n\nFour.')
    expect((await state()).sync.state).toBe('in-step')
  })

  test('of an edit to a layer that has been switched on since changes what is sent', async () => {
    const { change, call, state, value } = editor({ [STORE]: storeOf(layer('a', 'Old.', false)) })
    const [{ id, revision }] = (await state()).layers
    const { changeId } = await change('layer.edit', { id, revision, title: 'A', body: 'New.' })
    await change('layer.enable', { id, enabled: true })
    await call('history.undo', { id: changeId })
    expect(value()).toBe('Old.')
  })

  test('of a move keeps a layer that was added since', async () => {
    const { change, call, add, value } = three()
    const { changeId } = await change('layer.move', { id: 'cccccc', to: 0 })
    await add('D', 'Four.')
    await call('history.undo', { id: changeId })
    expect(value()).toBe('One.\n\nTwo.\n\nThree.\n\nFour.')
  })

  test('does not throw away a later edit', async () => {
    const { change, call, add, state, value } = editor()
    const id = await add('A', 'First.')
    await change('layer.edit', {
      id,
      revision: (await state()).layers[0].revision,
      title: 'A',
      body: 'Much work.',
    })
    await expect(call('history.undo', { id: 1 })).rejects.toMatchObject({ code: 'undo-conflict' })
    expect(value()).toBe('Much work.')
  })
})

test('a credential is saved, warned about, and shown in no diff, summary or message', async () => {
  const secret = ['sk', 'proj', 'Zx8Qm3Lp0Vt7Rb2Nc5Wd9Hy4Jf6Kg1Sa'.repeat(2)].join('-')
  const { change, call, value } = editor()
  const body = `Use this:\n${secret}\nfor the API.`
  const { diff, changeId } = await change('layers.add', {
    layers: [{ title: 'Key', body, enabled: true }],
  })
  const { warnings } = await change('text.check', { kind: 'layer', body })
  expect(warnings).toMatchObject([{ kind: 'credential', from: 10, to: 10 + secret.length }])
  expect(value()).toBe(body)
  expect(diff).toContain('for the API')
  expect(
    JSON.stringify([diff, warnings, await call('history.entry', { id: changeId })]),
  ).not.toContain('Zx8Qm3')
})

test('tool names in warnings come from the measured list', async () => {
  const { change } = editor({}, codexBinaries.current)
  const kinds = async (model) => {
    const target = { project: null, model, profile: null }
    return (
      await change('text.check', {
        target,
        kind: 'layer',
        body: 'Always call `followup_task` first.',
      })
    ).warnings.map(({ kind }) => kind)
  }
  expect([await kinds(null), await kinds('gpt-5.5')]).toEqual([['tool-name'], []])
})

test('a profile or project that replaces the key is named', async () => {
  const { scratch, call, target } = editor(
    {
      'home/.codex/quiet.config.toml': 'developer_instructions = ""',
      'project/.codex/config.toml': 'developer_instructions = "Theirs."',
    },
    codexBinaries.current,
  )
  scratch.write({ [CONFIG]: `[projects."${scratch.project}"]\ntrust_level = "trusted"\n` })
  expect(await call('replacements.read', { target })).toMatchObject([
    { layer: 'project', key: 'developer_instructions', appliesNow: true },
    { layer: 'profile', source: join(scratch.codexHome, 'quiet.config.toml'), appliesNow: false },
  ])
})

test('drafts outlive the app, past the limits too, and belong to one Codex home', async () => {
  const { call, scratch } = editor()
  const draft = {
    kind: 'layer',
    key: 'new-1',
    title: '',
    body: `\u0007${'x'.repeat(70_000)}`,
    revision: null,
    fromModel: null,
  }
  await call('draft.keep', draft)
  const later = openApp(scratch)
  expect(await later.call('drafts.read')).toEqual([draft])
  expect(
    await openApp(scratch, { env: { CODEX_HOME: scratch.project } }).call('drafts.read'),
  ).toEqual([])
  await later.call('draft.drop', { kind: 'layer', key: 'new-1' })
  expect(await call('drafts.read')).toEqual([])
})

test('an outside edit to the store or a variant is announced', async () => {
  const { call, target, scratch, announcements } = editor()
  await call('stack.watch', { target })
  for (const name of [STORE, 'home/.codex/opencodex-prompt-base/abcdef.md']) {
    announcements.length = 0
    scratch.write({ [name]: 'text' })
    await vi.waitFor(() => expect(announcements).toContain('instructions'), { timeout: 10_000 })
  }
})

describe.each(Object.entries(codexBinaries))(
  "%s Codex's request carries exactly the text shown",
  (_version, codex) => {
    const pieces = [
      '"',
      '"""',
      "'''",
      '\\',
      '\\n',
      '\\u0041',
      '\t',
      '\n',
      '\r\n',
      '\n[skills]\n',
      '# ',
      ' ',
      '한국어',
      '👩‍👩‍👧',
      '“',
      '\u2028',
      '\uFEFF',
      '$&',
      'word',
    ]
    const body = fc
      .array(fc.constantFrom(...pieces), { maxLength: 25 })
      .map((parts) => `${parts.join('')}x`)
    const filling = (bytes) =>
      body
        .map((start) => start.replaceAll('\r\n', '\n'))
        .map((start) => start + '"\\x'.repeat(22_000).slice(0, bytes - Buffer.byteLength(start)))
    const bodies = fc.oneof(
      fc.array(body, { minLength: 1, maxLength: 4 }),
      fc.tuple(filling(65_536), filling(65_534)),
    )
    const config = fc.constantFrom(
      '',
      '\uFEFFmodel_verbosity = "low"\r\n[tui]\r\nanimations = false\r\n',
      "#:schema x\r\ncompact_prompt = '''\n[not a table]\n'''",
    )

    test('for layers', async () => {
      const property = fc.asyncProperty(config, bodies, async (toml, texts) => {
        const { change, state, scratch } = editor({ [CONFIG]: toml })
        await change('layers.add', {
          layers: texts.map((text) => ({ title: 'T', body: text, enabled: true })),
        })
        const sent = new Map(await realRequest(codex, scratch)).get(
          'generic.developer_instructions',
        )
        expect(sent).toBe(texts.join('\n\n').replaceAll('\r\n', '\n'))
        expect(await state()).toMatchObject({ joined: { text: sent }, sync: { state: 'in-step' } })
      })
      await fc.assert(property, { seed: 20_270_102, numRuns: 12 })
    })

    test('for variants', async () => {
      const property = fc.asyncProperty(
        config,
        fc.oneof(body, filling(65_536)),
        async (toml, text) => {
          const { change, call, scratch } = editor({ [CONFIG]: toml })
          await change('base.add', { title: '“Mine” 한', body: text, use: true, fromModel: null })
          const [{ sentText, path }] = (await call('bases.read')).variants
          expect(new Map(await realRequest(codex, scratch)).get('model.base_instructions')).toBe(
            sentText,
          )
          expect([sentText, readFileSync(path, 'utf8')]).toEqual(
            Array(2).fill(`# “Mine” 한\n${text.replaceAll('\r\n', '\n')}`),
          )
        },
      )
      await fc.assert(property, { seed: 20_270_102, numRuns: 6 })
    })
  },
)

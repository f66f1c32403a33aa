import { readFileSync } from 'node:fs'
import * as fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { reconcile } from '../../main/instructions/reconcile.ts'
import { joinLayers } from '../../main/instructions/store.ts'
import { sha256 } from '../../main/platform/hash.ts'
import { CONFIG, editor, layer, MARKER, owned, STORE, storeOf } from '../support/layers.ts'

const [A, B, OFF] = [
  layer('a', 'Keep answers short.'),
  layer('b', 'Write tests first.'),
  layer('c', 'Unused.', false),
]
const JOINED = 'Keep answers short.\n\nWrite tests first.'
const SOUND = storeOf(A, B, OFF)

async function repaired(files, choice) {
  const app = editor(files)
  const { hash, options } = await app.call('repair.preview')
  const { backups } = await app.change('repair.apply', {
    choice: choice ?? options[0].choice,
    hash,
  })
  const { layers, sync } = await app.state()
  expect(sync).toEqual({ state: 'in-step' })
  const kept = backups.map((path) => readFileSync(path, 'utf8'))
  return { ...app, kept, layers: layers.map(({ title, body, enabled }) => [title, body, enabled]) }
}

test.each([
  ['store-missing', { [CONFIG]: owned(JOINED) }, ['keep-config']],
  [
    'store-damaged',
    { [CONFIG]: owned(JOINED), [STORE]: SOUND.replace('false', 'false,') },
    ['keep-layers'],
  ],
  ['store-damaged', { [CONFIG]: owned(JOINED), [STORE]: '' }, ['keep-config']],
  [
    'store-damaged',
    { [CONFIG]: owned(JOINED), [STORE]: storeOf(A, { ...B, id: A.id }) },
    ['keep-layers'],
  ],
  [
    'value-edited',
    { [CONFIG]: owned(`${JOINED} Always.`), [STORE]: SOUND },
    ['keep-config', 'keep-layers'],
  ],
  [
    'value-edited',
    { [CONFIG]: 'developer_instructions = "Speak French."', [STORE]: SOUND },
    ['keep-config', 'keep-layers', 'keep-both'],
  ],
  ['value-deleted', { [CONFIG]: 'model = "x"', [STORE]: SOUND }, ['keep-layers', 'keep-config']],
])(
  '%s is detected, blocks every save, and is previewed without a write (%#)',
  async (kind, files, choices) => {
    const { state, add, call, files: onDisk } = editor(files)
    const before = onDisk()
    expect((await state()).sync).toMatchObject({ state: 'drift', kind })
    await expect(add('New', 'Text.')).rejects.toMatchObject({ code: 'needs-repair' })
    const { options } = await call('repair.preview')
    expect(options.map(({ choice }) => choice)).toEqual(choices)
    expect(options.every(({ diff }) => diff.includes('@@'))).toBe(true)
    expect(onDisk()).toEqual(before)
  },
)

test('equal text is ours though the marker is gone', async () => {
  const { state, add, text } = editor({
    [CONFIG]: `developer_instructions = """\r\n${JOINED.replaceAll('\n', '\r\n')}"""\r\n`,
    [STORE]: SOUND,
  })
  expect((await state()).sync.state).toBe('in-step')
  await add('New', 'More.')
  expect(text(CONFIG)).toBe(owned(`${JOINED}\n\nMore.`))
})

test.each([
  owned(JOINED).replaceAll('\n', '\r\n'),
  `${MARKER}\ndeveloper_instructions='''${JOINED}'''\n`,
])('a reshaped line is written again, with no text repeated (%#)', async (config) => {
  const files = { [CONFIG]: config, [STORE]: SOUND }
  expect((await editor(files).state()).sync.kind).toBe('marker-reshaped')
  const { text } = await repaired(files)
  expect([text(CONFIG).replace(`${MARKER}\r`, MARKER), text(STORE)]).toEqual([owned(JOINED), SOUND])
})

test('a missing store is salvaged from the config, after a backup', async () => {
  expect(await repaired({ [CONFIG]: owned(JOINED) })).toMatchObject({
    layers: [['Salvaged from config.toml', JOINED, true]],
    kept: [JOINED],
  })
})

test('a stray comma costs no layer, not even one that is off', async () => {
  const damaged = SOUND.replace('false', 'false,')
  const { text, kept } = await repaired({ [CONFIG]: owned(JOINED), [STORE]: damaged })
  expect([text(STORE), kept]).toEqual([SOUND, [JOINED, damaged]])
})

describe('a hand edit', () => {
  const edited = 'Keep answers very short.\n\nWrite tests first.\n\nSign off.'
  const files = { [CONFIG]: owned(edited), [STORE]: SOUND }

  test('is offered beside the layers', async () => {
    expect((await editor(files).call('repair.preview')).sides).toEqual({
      config: edited,
      layers: JOINED,
    })
  })

  test('can go into the layer that it was made in', async () => {
    const { layers, value } = await repaired(files, 'keep-config')
    expect(value()).toBe(edited)
    expect(layers).toEqual([
      ['A', 'Keep answers very short.', true],
      ['B', B.body, true],
      ['C', OFF.body, false],
      ['Added in config.toml', 'Sign off.', true],
    ])
  })

  test('can give way to the layers, and stays in a backup and the history', async () => {
    const { value, kept, call, text } = await repaired(files, 'keep-layers')
    expect([value(), kept[0]]).toEqual([JOINED, edited])
    await call('history.undo')
    expect(text(CONFIG)).toBe(files[CONFIG])
  })

  test('made after the preview stops the repair', async () => {
    const { call, change, scratch, value } = editor(files)
    const { hash } = await call('repair.preview')
    scratch.write({ [CONFIG]: owned('Newer still.') })
    await expect(change('repair.apply', { choice: 'keep-layers', hash })).rejects.toMatchObject({
      code: 'stale',
    })
    expect(value()).toBe('Newer still.')
  })
})

test('unrelated text and the layers can both be kept, and a deleted key can stay deleted', async () => {
  const both = await repaired(
    { [CONFIG]: 'developer_instructions = "Speak French."', [STORE]: SOUND },
    'keep-both',
  )
  expect(both.value()).toBe(`Speak French.\n\n${JOINED}`)
  const deleted = await repaired({ [STORE]: SOUND }, 'keep-config')
  expect([deleted.value(), deleted.layers.map(([, , enabled]) => enabled)]).toEqual([
    undefined,
    [false, false, false],
  ])
})

test("opencodex's interrupted write is rolled back, and invents nothing", async () => {
  const { scratch, state, add, call, change, files } = editor({
    [CONFIG]: owned(JOINED),
    [STORE]: storeOf(A),
  })
  const images = {
    preConfig: owned(A.body),
    postConfig: owned(JOINED),
    preStore: storeOf(A),
    postStore: storeOf(A, B),
  }
  const record = JSON.stringify({
    configPath: scratch.configPath,
    storePath: `${scratch.root}/${STORE}`,
    ...Object.fromEntries(
      Object.entries(images).flatMap(([name, text]) => [
        [name, sha256(text)],
        [`${name}Bytes`, text],
      ]),
    ),
  })
  scratch.write({
    'home/.codex/opencodex-prompt.journal': `ocx-journal-v1 ${sha256(record)}\n${record}`,
  })
  expect((await state()).sync.kind).toBe('journal-present')
  await expect(add('New', 'Text.')).rejects.toMatchObject({ code: 'journal-pending' })
  await change('repair.apply', { choice: 'recover', hash: (await call('repair.preview')).hash })
  expect([files(), (await state()).sync.state]).toEqual([
    [images.preConfig, images.preStore],
    'in-step',
  ])
})

describe('instructions written elsewhere', () => {
  test.each([
    ['"Use C# \\u00e9\\tnow." # why', 'Use C# é\tnow.'],
    ["'C:\\path'", 'C:\\path'],
    ['"""\r\nOne \\\r\n  two\r\n[skills]\r\n"""', 'One two\n[skills]\n'],
    ["'''\nIt's \"so\"'''", 'It\'s "so"'],
  ])('are shown first and imported only on confirmation: %j', async (source, text) => {
    const config = `\uFEFFdeveloper_instructions = ${source}\nmodel_instructions_file = "mine.md"\n`
    const { state, add, call, change, value, files } = editor({ [CONFIG]: config })
    expect((await state()).sync).toEqual({ state: 'foreign', text })
    await expect(add('New', 'Text.')).rejects.toMatchObject({ code: 'foreign-instructions' })
    const { body, title, hash } = await call('layer.previewImport')
    expect([body, files()]).toEqual([text, [config, null]])
    await change('layer.import', { title, hash })
    expect(await state()).toMatchObject({
      layers: [{ title: 'Imported from config.toml', body: text }],
      sync: { state: 'in-step' },
    })
    expect([value(), files()[0][0]]).toEqual([text, '\uFEFF'])
    await call('history.undo')
    expect(files()).toEqual([config, null])
  })

  test('become several layers when too long for one, and are refused past the limit', async () => {
    const withParagraphs = (count) => {
      const text = Array.from({ length: count }, (_item, index) =>
        String(index).padEnd(1000, 'x'),
      ).join('\n\n')
      return { text, ...editor({ [CONFIG]: `developer_instructions = ${JSON.stringify(text)}` }) }
    }
    const long = withParagraphs(100)
    const preview = await long.call('layer.previewImport')
    await long.change('layer.import', { title: preview.title, hash: preview.hash })
    expect([preview.layerCount, (await long.state()).layers.length]).toEqual([2, 2])
    expect((await long.state()).joined.text).toHaveLength(100 * 1002 - 2)
    await expect(withParagraphs(140).call('layer.previewImport')).rejects.toThrow(
      'over the limit of 128 KiB',
    )
  })

  test('in a config that cannot be read are reported as that', async () => {
    const { call, state } = editor({ [CONFIG]: 'developer_instructions = "open', [STORE]: SOUND })
    await expect(call('layer.previewImport')).rejects.toMatchObject({ code: 'invalid-toml' })
    expect(await state()).toMatchObject({ layers: { length: 3 }, sync: { state: 'unreadable' } })
  })
})

test('whatever was done to the text, the layers join to exactly it and none is lost', async () => {
  const text = fc
    .array(fc.constantFrom('one', 'two', 'three', ' ', '\n', '\n\n'), {
      minLength: 1,
      maxLength: 6,
    })
    .map((parts) => parts.join(''))
  const layers = fc
    .array(fc.tuple(text, fc.boolean()), { maxLength: 5 })
    .map((all) => all.map(([body, enabled], index) => layer(String(index), body, enabled)))
  const cases = layers.chain((all) => {
    const piece =
      all.length > 0 ? fc.oneof(text, fc.constantFrom(...all.map(({ body }) => body))) : text
    return fc.tuple(fc.constant(all), fc.array(piece, { minLength: 1, maxLength: 5 }))
  })
  const property = fc.property(cases, ([all, pieces]) => {
    const value = pieces.join('\n\n')
    fc.pre(value.trim() !== '')
    const { asText } = reconcile(value, all, 'New')
    expect(joinLayers(asText)).toBe(value)
    const ids = asText.map(({ id }) => id)
    expect(ids).toEqual(expect.arrayContaining(all.map(({ id }) => id)))
    expect(new Set(ids).size).toBe(ids.length)
  })
  await fc.assert(property, { seed: 7, numRuns: 5000 })
})

test.each([
  ['a hand edit', { [CONFIG]: owned(`${JOINED} Always.`), [STORE]: SOUND }],
  ['salvaged text', { [CONFIG]: owned(JOINED) }],
])('a late undo of a repair does not take %s out of config.toml', async (_what, files) => {
  const { add, call, files: onDisk } = await repaired(files, 'keep-config')
  await add('New', 'More.')
  const before = onDisk()
  await expect(call('history.undo', { id: 1 })).rejects.toMatchObject({ code: 'undo-conflict' })
  expect(onDisk()).toEqual(before)
})

test('a megabyte of blank lines is refused without being scanned at each of them', () => {
  expect(() => reconcile(`${'\n'.repeat(1_000_000)}x`, [A], 'New')).toThrow('a layer holds 65536')
})

test('words that a lost layer shares with an intact one do not rule out keeping both', () => {
  const layers = [layer('a', 'First rule.'), layer('b', 'Second rule.')]
  const { withBoth } = reconcile('First rule.\n\nSomething else.', layers, 'New')
  expect(joinLayers(withBoth)).toBe('First rule.\n\nSecond rule.\n\nSomething else.')
})

import { chmodSync, cpSync, readdirSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { CONFIG, editor } from '../support/layers.ts'
import { askOpencodex, hasOpencodex } from '../support/opencodex.ts'
import { hasOutsideFixtures, outsideFixtures } from '../support/scratch.ts'

test.skipIf(!hasOutsideFixtures)(
  'a home written by opencodex, kept beside the checkout, opens with no drift',
  async () => {
    const { scratch, text, state, call, change, files } = editor()
    cpSync(join(outsideFixtures, 'opencodex-home'), scratch.codexHome, { recursive: true })
    const config = text(CONFIG).replace('CODEX_HOME', scratch.codexHome)
    for (const path of [
      scratch.codexHome,
      ...readdirSync(scratch.codexHome, { recursive: true }).map((name) =>
        join(scratch.codexHome, name),
      ),
    ])
      chmodSync(path, 0o700)
    scratch.write({ [CONFIG]: config })
    const before = files()
    expect(await state()).toMatchObject({
      sync: { state: 'in-step' },
      layers: [{ enabled: true }, { title: '한국어 답변' }, { enabled: false }],
    })
    expect(await call('bases.read')).toMatchObject({
      choice: { id: '609a91' },
      variants: { length: 2 },
    })
    for (const enabled of [true, false]) await change('layer.enable', { id: 'wbyaz7', enabled })
    expect(files()).toEqual(before)
  },
)

// `npm run bench` and .ci/run install it.
describe.skipIf(!hasOpencodex && !process.env.CI)('real opencodex', () => {
  test.each(['', '\uFEFF#:schema x\r\nmodel = "gpt-5.5"\r\n[tui]\r\nanimations = false'])(
    'opens ours with no drift, and we open its next save: %j',
    async (config) => {
      const { scratch, add, change, state } = editor({ [CONFIG]: config })
      const body = 'A "quote", C:\\path, a\ttab # and 한국어 🙂\nSecond line.'
      await add('One', body)
      await add('Two', 'Off.', { enabled: false })
      for (const title of ['A', 'B'])
        await change('base.add', { title, body: 'Base.', use: false, fromModel: null })
      const { id } = await change('base.add', {
        title: 'Third',
        body: 'Base.',
        use: true,
        fromModel: null,
      })
      await change('toggle.set', { id: 'skills', value: 'off' })

      expect(askOpencodex(scratch, 'ocx.readPromptLayers()')).toMatchObject({
        drift: null,
        developerInstructionsOwned: true,
        custom: [
          { title: 'One', body },
          { title: 'Two', enabled: false },
        ],
        baseSelection: { kind: 'variant', id },
        baseVariants: { length: 3 },
        toggles: expect.arrayContaining([
          expect.objectContaining({ id: 'skills', userFileValue: false }),
        ]),
      })

      const save =
        '((now) => ocx.writeCustomLayers(now.custom.map((layer) => ({ ...layer, enabled: true })), now.revision))(ocx.readPromptLayers())'
      expect(askOpencodex(scratch, save).ok).toBe(true)
      const { sync, joined } = await state()
      expect([sync.kind ?? 'none', joined.text.endsWith('Off.')]).toEqual([
        config ? 'marker-reshaped' : 'none',
        true,
      ])
    },
  )
})

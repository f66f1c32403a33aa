import { appendFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { cli } from '../support/app.ts'
import { codexBinaries } from '../support/codex.ts'
import { CONFIG, editor, layer, owned, STORE, storeOf } from '../support/layers.ts'
import { recordSession } from '../support/sessions.ts'

const DESKTOP = { client: 'Codex Desktop', params: { developerInstructions: 'Desktop text.' } }

/** Trusted already, so that Codex has no reason to write config.toml itself. */
function withLayers() {
  const user = editor({ [STORE]: storeOf(layer('a', 'Be brief.'), layer('b', 'Off.', false)) })
  const trust = `[projects."${user.scratch.project}"]\ntrust_level = "trusted"\n`
  const configure = (text) => user.scratch.write({ [CONFIG]: owned(text) + trust })
  configure('Be brief.')
  return {
    ...user,
    configure,
    record: (options) => recordSession(user.scratch, ['hello'], options),
    delivery: () => user.call('seen.delivery'),
  }
}

test.each(Object.entries(codexBinaries))(
  'names the layer and the client that lacked it, with the %s Codex',
  async (_version, codex) => {
    const { scratch, record, delivery, add } = withLayers()
    await record({ codex })
    expect(await delivery()).toEqual({ sessions: 1, misses: [] })

    const { id } = await record({ codex, ...DESKTOP })
    appendFileSync(join(scratch.root, CONFIG), '[notice]\nhide_full_access_warning = true\n')
    const { sessions, misses } = await delivery()
    expect(sessions).toBe(2)
    expect(misses).toMatchObject([
      {
        sessionIds: [id],
        summary: '1 session from Codex Desktop lacked the layer “A”',
        cause: expect.stringContaining('reported to override'),
      },
    ])

    await add('New', 'Added later.')
    expect(await delivery()).toEqual({ sessions: 0, misses: [] })
  },
)

test('raises no alarm for a session from before an edit, resumed, forked or delegated', async () => {
  const { scratch, configure, record, delivery } = withLayers()
  configure('Edited by hand.')
  const { id } = await record()
  expect((await delivery()).misses).toEqual([])
  configure('Be brief.')
  await recordSession(scratch, [{ say: 'go', calls: [{ spawn: { task: 'help' } }] }], {
    resume: id,
  })
  await record({ fork: id })
  expect(await delivery()).toEqual({ sessions: 0, misses: [] })
})

test('names the project config that replaced the layers, and a client that replaced the variant', async () => {
  const { scratch, record, change } = withLayers()
  await change('base.add', { title: 'Lean', body: 'Do less.', use: true, fromModel: null })
  scratch.write({ 'project/.codex/config.toml': 'developer_instructions = "Ours."\n' })
  await record({ client: 'editor', params: { baseInstructions: 'Another base.' } })

  const result = await cli(scratch, ['delivery', '--check', '--json'])
  expect(result.code).toBe(1)
  expect(result.json().misses).toMatchObject([
    { key: 'developer_instructions', replacedBy: join(scratch.project, '.codex/config.toml') },
    { summary: '1 session from editor lacked the variant “Lean”', replacedBy: null },
  ])
})

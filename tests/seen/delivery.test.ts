import { appendFileSync, readdirSync } from 'node:fs'
import { basename, join } from 'node:path'
import { expect, test } from 'vitest'
import { cli } from '../support/app.ts'
import { codexBinaries } from '../support/codex.ts'
import { CONFIG, editor, layer, owned, STORE, storeOf } from '../support/layers.ts'
import { recordExec, recordSession } from '../support/sessions.ts'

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
    touchConfig: () => appendFileSync(join(user.scratch.root, CONFIG), '# Unrelated.\n'),
    delivery: () => user.call('seen.delivery'),
  }
}

test.each(Object.entries(codexBinaries))(
  'names the layer and the client that lacked it, with the %s Codex',
  async (_version, codex) => {
    const { record, delivery, add, touchConfig } = withLayers()
    await record({ codex })
    expect(await delivery()).toEqual({ sessions: 1, misses: [] })

    const { id } = await record({ codex, ...DESKTOP })
    touchConfig()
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

test('names the project config and the client, though config.toml was rewritten before any look', async () => {
  const { scratch, record, change, touchConfig } = withLayers()
  await change('base.add', { title: 'Lean', body: 'Do less.', use: true, fromModel: null })
  scratch.write({ 'project/.codex/config.toml': 'developer_instructions = "Ours."\n' })
  const { id } = await record({ client: 'editor', params: { baseInstructions: 'Another base.' } })
  touchConfig()

  const { code, stdout } = await cli(scratch, ['delivery', '--check'])
  expect(code).toBe(1)
  expect(stdout.split('\n').map((line) => line.trim())).toEqual([
    '1 session from editor lacked the layer “A”.',
    expect.stringContaining(
      `${join(scratch.project, '.codex/config.toml')} sets developer_instructions`,
    ),
    `Newest: ${id}`,
    '1 session from editor lacked the variant “Lean”.',
    expect.stringMatching(/^No profile or project config .* unless config.toml had another value/),
    `Newest: ${id}`,
    '',
  ])
})

test('names the profile that replaced the layers, and not a variant that was chosen later', async () => {
  const { scratch, change, delivery, touchConfig } = withLayers()
  await change('base.add', { title: 'Lean', body: 'Do less.', use: false, fromModel: null })
  scratch.write({ 'home/.codex/work.config.toml': 'developer_instructions = "At work."\n' })
  await recordExec(scratch, ['--profile', 'work', 'hello'])
  const [variant] = readdirSync(join(scratch.codexHome, 'opencodex-prompt-base'))
  await change('base.use', { id: basename(variant, '.md') })
  touchConfig()
  expect((await delivery()).misses).toMatchObject([
    { client: 'codex_exec', replacedBy: join(scratch.codexHome, 'work.config.toml') },
  ])
})

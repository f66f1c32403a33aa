import { expect, test } from 'vitest'
import { cli } from '../support/app.ts'
import { codexBinaries } from '../support/codex.ts'
import { CONFIG, editor } from '../support/layers.ts'
import { realRequest } from '../support/real-request.ts'

const LEGACY = `# Mine
profile = "quick"

[profiles.quick.features]
sleep_tool = false # no naps

[tui]
theme = "dark"

[profiles.quick] # for small jobs
developer_instructions = """
[Be quick.]"""

[profiles.bare]`

test('doctor offers to move legacy profiles, after which Codex starts with them', async () => {
  const { scratch, call, text } = editor({ [CONFIG]: LEGACY }, codexBinaries.current)
  const [{ remedy }] = await call('installation.check')
  expect((await cli(scratch, [remedy.command])).stdout).toContain('codex -p NAME')
  expect(text(CONFIG).trimEnd()).toBe('# Mine\n\n\n[tui]\ntheme = "dark"')
  expect(text('home/.codex/quick.config.toml')).toBe(
    '# for small jobs\ndeveloper_instructions = """\n[Be quick.]"""\n[features]\nsleep_tool = false # no naps\n',
  )
  expect(text('home/.codex/bare.config.toml')).toBe('')
  const sent = await realRequest(codexBinaries.current, scratch, { profile: 'quick' })
  expect(sent).toContainEqual(['generic.developer_instructions', '[Be quick.]'])
})

test.each(['profiles = { quick = { model = "a" } }\n', '[profiles]\nquick.model = "a"\n'])(
  'a profile with no header is told which one to write: %j',
  async (config) => {
    await expect(
      editor({ [CONFIG]: config }).change('installation.migrateProfiles'),
    ).rejects.toThrow('under a [profiles.quick] header')
  },
)

test.each([
  ['file-exists', { [CONFIG]: LEGACY, 'home/.codex/quick.config.toml': '' }],
  ['toml-not-editable', { [CONFIG]: 'profiles = { quick = { model = "a" } }\n' }],
  ['invalid-name', { [CONFIG]: '[profiles."../a"]\n' }],
])('nothing moves: %s', async (code, files) => {
  const { change, text } = editor(files)
  await expect(change('installation.migrateProfiles')).rejects.toMatchObject({ code })
  expect(text(CONFIG)).toBe(files[CONFIG])
})

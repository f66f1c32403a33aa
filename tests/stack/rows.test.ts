import { join } from 'node:path'
import { countTokens } from 'gpt-tokenizer/encoding/o200k_base'
import { expect, test } from 'vitest'
import { describeLayer } from '../../main/stack/known-layers.ts'
import { openApp, rowOf, scratchUser } from '../support/app.ts'

test('each layer that is not sent has its true reason, and no position', async () => {
  const scratch = scratchUser({ 'home/.codex/AGENTS.md': '' })
  const stack = await openApp(scratch).read()
  const absent = stack.rows.filter(({ content }) => content.state === 'absent')
  expect(
    Object.fromEntries(
      absent.map(({ id, content }) => [id, `${content.reason} ${content.source}`]),
    ),
  ).toMatchObject({
    'agents_md.instructions': 'empty-file measured',
    'apps.instructions': 'not-used-by-model measured',
    'collaboration_mode.instructions': 'only-on-change unobserved',
    'memories.instructions': 'switched-off measured',
    'model.instructions': 'only-on-change unobserved',
    'git_attribution.instructions': 'needs-account unobserved',
    'hooks.additional_context': 'not-run unobserved',
  })
  expect(rowOf(stack, 'agents_md.instructions').content.path).toBe(
    join(scratch.codexHome, 'AGENTS.md'),
  )
  expect(absent.filter(({ content }) => 'position' in content)).toEqual([])
})

test('apps need an account on a model that uses them', async () => {
  const stack = await openApp(scratchUser()).read({ model: 'gpt-5.5' })
  expect(rowOf(stack, 'apps.instructions').content.reason).toBe('needs-account')
})

test("an untrusted project's AGENTS.md is not called missing", async () => {
  const scratch = scratchUser({ 'project/AGENTS.md': 'Rules.' })
  scratch.write({
    'home/.codex/config.toml': `[projects."${scratch.project}"]\ntrust_level = "untrusted"`,
  })
  expect(
    rowOf(await openApp(scratch).read(), 'agents_md.instructions').content.explanation,
  ).toContain('untrusted')
})

test('tokens are o200k_base, with special tokens as plain text', async () => {
  const stack = await openApp(scratchUser({ 'project/AGENTS.md': '<|endoftext|> 한국어' })).read()
  const sent = stack.rows.filter(({ content }) => content.state === 'sent')
  const expected = sent.map(({ content }) =>
    countTokens(content.text, { disallowedSpecial: new Set() }),
  )
  expect(sent.map(({ content }) => content.tokens)).toEqual(expected)
  expect(stack.totals.tokens).toBe(expected.reduce((sum, count) => sum + count))
})

test('tools open into single tools, and exec into those that it describes', async () => {
  const { text, tools, bytes } = rowOf(await openApp(scratchUser()).read(), 'tools').content
  expect(tools.every((tool) => text.includes(tool.text))).toBe(true)
  expect(tools.reduce((sum, tool) => sum + tool.bytes, 0) / bytes).toBeGreaterThan(0.95)
  expect(tools.find(({ name }) => name === 'spawn_agent').namespace).toBe('collaboration')
  const nested = tools.find(({ name }) => name === 'exec').nested.map(({ name }) => name)
  expect(nested).toEqual(expect.arrayContaining(['apply_patch', 'exec_command', 'web__run']))
})

test('the window follows model_context_window, up to the most that the model has', async () => {
  const scratch = scratchUser({ 'home/.codex/config.toml': 'model_context_window = 400000' })
  const { read } = openApp(scratch)
  expect((await read()).totals.windowTokens).toBe(400_000)
  expect((await read({ model: 'gpt-5.5' })).totals.windowTokens).toBe(272_000)
})

test.each(['brand.new_layer', 'constructor'])('the label %s goes by its own name', (label) => {
  expect(describeLayer(label)).toMatchObject({ name: label, governedBy: { kind: 'extension' } })
})

test('a plugin that needs a sign-in is named as missing from the total', async () => {
  const config =
    '[plugins."mail@openai-curated-remote"]\nenabled = true\n[plugins."mine@shop"]\nenabled = true'
  const { notes } = await openApp(scratchUser({ 'home/.codex/config.toml': config })).read()
  expect(notes).toEqual([expect.stringMatching(/loads mail@openai-curated-remote only with/)])
})

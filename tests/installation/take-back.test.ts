import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { parse } from 'smol-toml'
import { expect, test } from 'vitest'
import { skill } from '../support/app.ts'
import { codexBinaries } from '../support/codex.ts'
import { CONFIG, editor, layer, owned, STORE, storeOf } from '../support/layers.ts'

const VARIANT = 'home/.codex/opencodex-prompt-base/aaaaaa.md'

function userWith(files, codex?) {
  const user = editor(files, codex)
  return {
    ...user,
    revert: () => user.call('installation.remove', { revert: true }),
    byHand: (edit) => user.scratch.write({ [CONFIG]: edit(user.text(CONFIG) ?? '') }),
    toggle: (id, value) => user.change('toggle.set', { id, value }),
  }
}

test('a config that we created goes, after switches, layers, a variant and setups', async () => {
  const { call, change, toggle, add, revert, text } = userWith()
  await call('setup.save', { name: 'Stock' })
  await toggle('skills', 'off')
  await add('A', 'Mine.')
  await change('base.add', { title: 'B', body: 'Work.', use: true, fromModel: null })
  await call('setup.save', { name: 'Lean' })
  for (const name of ['Stock', 'Lean']) await change('setup.use', { name })
  expect((await revert()).setups).toEqual(['Lean', 'Stock'])
  expect(text(CONFIG)).toBeNull()
  expect(JSON.parse(text(STORE)).layers).toMatchObject([{ body: 'Mine.', enabled: false }])
})

test('what the user set between two of our changes stays', async () => {
  const path = (name) => `home/.codex/skills/${name}/SKILL.md`
  const user = userWith(Object.fromEntries(['a', 'c'].map((name) => [path(name), skill(name)])))
  const disable = (name) =>
    user.change('skills.enable', { paths: [join(user.scratch.root, path(name))], enabled: false })
  await disable('a')
  await user.change('skills.budget', { tokens: 100 })
  await user.add('A', 'Tried.')
  await user.call('history.undo')
  user.byHand(
    (text) =>
      `developer_instructions = 'By hand.'\n${text.replace('tokens = 100', 'tokens = 200')}\n[[skills.config]]\nname = "b"\nenabled = false\n`,
  )
  await disable('c')
  await user.change('skills.budget', { tokens: 300 })
  const { title, hash } = await user.call('layer.previewImport')
  await user.change('layer.import', { title, hash })
  await user.revert()
  expect(user.text(CONFIG)).toMatch(/^developer_instructions = 'By hand\.'$/m)
  expect(user.text(CONFIG)).not.toContain('opencodex')
  expect(parse(user.text(CONFIG)).skills).toEqual({
    max_context_tokens: 200,
    config: [{ name: 'b', enabled: false }],
  })
})

test("opencodex's layers come back as its own, with those that it added in between", async () => {
  const [a, b] = [layer('a', 'First.'), layer('b', 'Second.')]
  const user = userWith({ [CONFIG]: owned('First.'), [STORE]: storeOf(a) })
  await user.change('layer.enable', { id: a.id, enabled: false })
  await user.revert()
  expect(user.files()).toEqual([owned('First.'), storeOf(a)])

  const theirs = [owned('First.\n\nSecond.'), storeOf(a, b)]
  user.scratch.write({ [CONFIG]: theirs[0], [STORE]: theirs[1] })
  await user.change('layer.delete', { id: b.id })
  await user.revert()
  expect(user.files()).toEqual(theirs)
})

test('the only copy of a text is not taken back', async () => {
  const { add, scratch, revert, value } = userWith()
  await add('A', 'Mine.')
  scratch.write({ [STORE]: '{' })
  await revert()
  expect(value()).toBe('Mine.')
})

test('nothing comes back that would stop Codex: a deleted variant, or half a server', async () => {
  const server = '[mcp_servers.a]\ncommand = "a"\n'
  const { call, change, byHand, revert, text, scratch } = userWith({
    [CONFIG]: server,
    [VARIANT]: '# Old\nWork.',
  })
  await call('setup.save', { name: 'Stock' })
  byHand(
    () => `model_instructions_file = "opencodex-prompt-base/aaaaaa.md"\n${server}enabled = false\n`,
  )
  await change('setup.use', { name: 'Stock' })
  expect(text(CONFIG)).toBe(server)
  await change('base.delete', { id: 'aaaaaa' })
  expect(existsSync(join(scratch.root, VARIANT))).toBe(false)
  byHand(() => '# No servers\n')
  await revert()
  expect(text(CONFIG)).toBe('# No servers\n')
})

test('a config that Codex refuses does not keep it on the proxy', async () => {
  const refused = 'approval_policy = "sometimes"\n'
  const config = `openai_base_url = "http://127.0.0.1:10417/v1"\n${refused}`
  const { call, text } = userWith({ [CONFIG]: config }, codexBinaries.current)
  await call('installation.remove', { revert: false })
  expect(text(CONFIG)).toBe(refused)
})

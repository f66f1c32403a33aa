import { readFileSync, rmSync, writeFileSync } from 'node:fs'
import { describe, expect, test } from 'vitest'
import { readItemText } from '../../main/sessions/item-text.ts'
import { cli, openApp, scratchUser, skill } from '../support/app.ts'
import { codexBinaries } from '../support/codex.ts'
import { compressSession, recordSession } from '../support/sessions.ts'

const FILES = { 'project/AGENTS.md': 'Be nice.\n', 'home/.codex/skills/foo/SKILL.md': skill('foo') }

/** The texts that the upstream got before the last one, which is the user's. */
function sentTexts({ body, history }) {
  const texts = history.flatMap(({ tools, content }) =>
    tools ? JSON.stringify(tools) : content.map(({ text }) => text),
  )
  return [...(body.instructions ? [body.instructions] : []), ...texts.slice(0, -1)]
}

const textsOf = (call, id, items) =>
  Promise.all(items.map(async ({ ref }) => (await call('session.text', { id, ref })).text))

const statuses = ({ layers }) => Object.fromEntries(layers.map((each) => [each.label, each.status]))

describe.each(Object.entries(codexBinaries))('with the %s Codex', (version, codex) => {
  test.each([undefined, 'gpt-5.5'])('layers are the bytes sent to model %s', async (model) => {
    const scratch = scratchUser(FILES)
    // Otherwise Codex drops a line of this model's prompt after it has written the header.
    const args = model ? ['-c', 'tools.update_plan.enabled=true'] : []
    const options = { codex, args, params: { model } }
    const { id, path, requests } = await recordSession(scratch, ['hello'], options)
    const { call } = openApp(scratch)
    const { layers, notes } = await call('session.read', { id })
    const hidesTools = version === 'previous' && !model
    const sent = sentTexts(requests[0]).slice(hidesTools ? 1 : 0)
    const texts = await Promise.all(
      layers.map(({ ref }) => readItemText(path, scratch.codexHome, ref)),
    )
    expect(texts.map(({ text }) => text)).toEqual(sent)
    expect(layers.map(({ bytes }) => bytes)).toEqual(sent.map((text) => Buffer.byteLength(text)))
    expect(layers.at(-2)).toMatchObject({ name: 'AGENTS.md', class: 'L2A', family: 'project' })
    expect(notes.join().includes('tool definitions')).toBe(hidesTools || model !== undefined)
  })

  test('turns add up, and each cache drop has its cause', async () => {
    const scratch = scratchUser(FILES)
    const opening = [
      { say: 'one', calls: [{ run: 'seq 3000' }] },
      'two',
      { say: 'three', usage: [20_000, 0] },
    ]
    const { id } = await recordSession(scratch, opening, { codex })
    scratch.write({ 'project/AGENTS.md': 'Be terse.\n' })
    const cold = (say, params) => ({ say, params, usage: [20_000, 0] })
    const later = [cold('four'), { compact: true, usage: [20_000, 19_900] }, cold('six')]
    await recordSession(scratch, [...later, cold('seven', { model: 'gpt-5.5' })], {
      codex,
      resume: id,
    })
    const { summary, turns } = await openApp(scratch).call('session.read', { id })
    const sum = (field) => turns.reduce((total, turn) => total + turn[field], 0)
    for (const field of ['requests', 'inputTokens', 'cachedTokens', 'outputTokens', 'compactions'])
      expect(sum(field)).toBe(summary[field])
    expect(turns).toHaveLength(summary.turns)
    const causes = turns.map(({ drop }) => drop?.cause ?? null)
    expect(causes).toEqual([null, null, 'unknown', 'layer', null, 'compaction', 'model'])
    expect(turns[3].drop.layers).toEqual(['agents_md.instructions'])
    expect(turns[3].drop.explanation).toMatch(/^AGENTS.md changed.*alone does not break the cache/)
    expect(turns[3].bytesByKind['tool-output']).toBeGreaterThan(13_000)
    expect(turns[5].bytesByKind).toMatchObject({
      'tool-output': 0,
      summary: 'summary'.length,
      instructions: turns[0].bytesByKind.instructions + 'terse'.length - 'nice'.length,
    })
  })
})

test('a fork has its parent up to the fork point, even compressed, and says when it is gone', async () => {
  const scratch = scratchUser(FILES)
  const parent = await recordSession(scratch, ['before'])
  const { id } = await recordSession(scratch, ['in the fork'], { fork: parent.id })
  await recordSession(scratch, ['after'], { resume: parent.id })
  const compressed = compressSession(parent.path)
  const { call } = openApp(scratch)
  const said = async (turn) => {
    const items = await call('session.items', { id, turn })
    const typed = items.filter(({ kind }) => kind === 'user')
    return textsOf(call, id, typed)
  }
  expect([await said(0), await said(1)]).toEqual([['before'], ['in the fork']])
  const same = await call('session.compare', { before: parent.id, after: id })
  expect(new Set(Object.values(statuses(same)))).toEqual(new Set(['same']))
  const foreign = (await call('session.items', { id, turn: 1 }))[0].ref
  await expect(call('session.text', { id: parent.id, ref: foreign })).rejects.toMatchObject({
    code: 'no-such-item',
  })

  rmSync(compressed)
  const orphan = await openApp(scratch).call('session.read', { id })
  expect(orphan.notes[0]).toContain(`${parent.id}, whose file is gone`)
  expect(orphan.turns).toHaveLength(1)
})

test('a comparison tells a change from what one side cannot show', async () => {
  const scratch = scratchUser(FILES)
  const old = await recordSession(scratch, ['hi'], { codex: codexBinaries.previous })
  const now = await recordSession(scratch, ['hi'])
  scratch.write({
    'project/AGENTS.md': 'Be terse.\n',
    'home/.codex/config.toml': 'developer_instructions = "Mine."\nfeatures.sleep_tool = false\n',
  })
  const { call } = openApp(scratch)
  expect(statuses(await call('session.compare', { before: old.id, after: now.id }))).toMatchObject({
    tools: 'unobserved',
    'agents_md.instructions': 'same',
    'collaboration_mode.instructions': 'removed',
  })

  const label = ['permissions.instructions', 'git_attribution.instructions']
  writeFileSync(now.path, readFileSync(now.path, 'utf8').replace(...label))
  const today = await call('session.compare', { before: now.id, after: null })
  expect(statuses(today)).toMatchObject({
    'model.base_instructions': 'same',
    'git_attribution.instructions': 'unobserved',
    'generic.developer_instructions': 'added',
    'agents_md.instructions': 'changed',
  })
  const diffOf = (wanted) => today.layers.find((layer) => layer.label === wanted).diff
  expect(diffOf('agents_md.instructions')).toContain('\n-Be nice.\n+Be terse.\n')
  expect(diffOf('tools')).toMatch(/^--- clock\.sleep\n\+\+\+ \/dev\/null\n@@.*\n-\{\n- {2}"type"/m)

  rmSync(scratch.project, { recursive: true })
  await expect(call('session.compare', { before: now.id, after: null })).rejects.toThrow(
    `${scratch.project}, which no longer exists`,
  )
})

test('the commands show a session, a turn, an item and a diff', async () => {
  const scratch = scratchUser(FILES)
  const { id } = await recordSession(scratch, ['say \u001b[2J this'])
  scratch.write({ 'project/AGENTS.md': 'Be \u001b[2J terse.\n' })
  const run = (...args) => cli(scratch, ['sessions', ...args])
  expect((await run('show', id.slice(0, 8))).stdout).toMatch(/^AGENTS\.md +L2A +\d+ +\d+$/m)
  const { items } = (await run('show', id, '--turn', '1', '--json')).json()
  const { ref } = items.find(({ kind }) => kind === 'user')
  expect((await run('show', id, '--item', ref)).stdout).toBe('say \u001b[2J this')
  expect(await run('show', id, '--turn', '9')).toMatchObject({ code: 2, stdout: '' })
  const { stdout } = await run('diff', id)
  expect(stdout).toContain('-Be nice.')
  expect(stdout).not.toContain('\u001b')
})

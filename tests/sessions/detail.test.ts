import { readFileSync, rmSync, writeFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { readOutline } from '../../main/sessions/outline/outline-reader.ts'
import { cli, openApp, scratchUser, skill } from '../support/app.ts'
import { codexBinaries } from '../support/codex.ts'
import { compressSession, recordSession } from '../support/sessions.ts'

const FILES = { 'project/AGENTS.md': 'Be nice.\n', 'home/.codex/skills/foo/SKILL.md': skill('foo') }
const PIXEL =
  'data:image/png;base64,iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg=='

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

// One user for both versions, since loading the tokenizer costs more than a session does.
test('with either Codex and kind of model, layers are the bytes that were sent', async () => {
  const scratch = scratchUser(FILES)
  const { call } = openApp(scratch)
  const recorded = []
  for (const [version, codex] of Object.entries(codexBinaries)) {
    for (const model of [undefined, 'gpt-5.5']) {
      // Otherwise Codex drops a line of this model's prompt after it has written the header.
      const args = model ? ['-c', 'tools.update_plan.enabled=true'] : []
      const session = await recordSession(scratch, ['hello'], { codex, args, params: { model } })
      recorded.push({ ...session, version, model })
    }
  }
  for (const { id, requests, version, model } of recorded) {
    const { layers, notes } = await call('session.read', { id })
    const hidesTools = version === 'previous' && !model
    const sent = sentTexts(requests[0]).slice(hidesTools ? 1 : 0)
    expect(await textsOf(call, id, layers), `${version} ${model}`).toEqual(sent)
    expect(layers.map(({ bytes }) => bytes)).toEqual(sent.map((text) => Buffer.byteLength(text)))
    expect(layers.at(-2)).toMatchObject({ name: 'AGENTS.md', class: 'L2A', family: 'project' })
    expect(notes.join().includes('tool definitions')).toBe(hidesTools || model !== undefined)
  }
})

test('with either Codex, turns add up, and each cache drop has its cause', async () => {
  const scratch = scratchUser()
  const { call } = openApp(scratch)
  for (const codex of Object.values(codexBinaries)) {
    scratch.write(FILES)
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
    const { summary, turns } = await call('session.read', { id })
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
  }
})

test('an image, an editor, a name, a stop, a failure and a revert show as what they were', async () => {
  const scratch = scratchUser(FILES)
  const newestTurn = async ({ ask, threadId }) =>
    (await ask('thread/turns/list', { threadId })).data[0].id
  const long = 'word '.repeat(200_000) + '\n'.repeat(30_000)
  const { id } = await recordSession(
    scratch,
    [
      { say: '', params: { input: [{ type: 'image', url: PIXEL }] } },
      {
        say: 'stop',
        outcome: 'interrupted',
        answer: async (to) =>
          void (await to.ask('turn/interrupt', {
            threadId: to.threadId,
            turnId: await newestTurn(to),
          })),
      },
      { say: 'fail', outcome: 'failed', answer: () => ({ status: 400, message: 'No.' }) },
      { say: long, usage: [100, 0] },
      'take back',
      async (to) =>
        to.ask('thread/revert', { threadId: to.threadId, beforeTurnId: await newestTurn(to) }),
    ],
    { isExperimental: true },
  )
  const edited = await recordSession(scratch, ['# Context\n\n## My request for Codex:\nFix it\n'])
  const named = await recordSession(scratch, [
    'hi',
    ({ ask, threadId }) => ask('thread/name/set', { threadId, name: 'Tides' }),
  ])
  const { call } = openApp(scratch)
  const { turns, notes } = await call('session.read', { id })
  expect(turns.map(({ ending }) => ending)).toEqual([null, 'interrupted', 'failed', null])
  expect(notes).toEqual([expect.stringContaining('1 reverted turn')])
  const items = (turn) => call('session.items', { id, turn })
  expect(await items(1)).toContainEqual(expect.objectContaining({ name: 'Your image' }))
  expect((await items(2)).at(-1).name).toBe('Interruption')
  const typed = (await items(4)).find(({ kind }) => kind === 'user')
  expect(await call('session.text', { id, ref: typed.ref })).toEqual({
    text: long.slice(0, 1e6),
    isCut: true,
  })
  const titles = await call('sessions.titles', { ids: [id, edited.id, named.id] })
  expect(Object.values(titles)).toEqual(['An image', 'Fix it', 'Tides'])
})

test('a fork has its parent up to the fork point, even compressed, and says when it is gone', async () => {
  const scratch = scratchUser(FILES)
  const parent = await recordSession(scratch, ['before'])
  const { id, path } = await recordSession(scratch, ['in the fork'], { fork: parent.id })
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
  const { outline: orphan } = await readOutline(path, scratch.codexHome)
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

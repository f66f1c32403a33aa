import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { explainDrop } from '../../main/sessions/outline/cache-drops.ts'
import { rowsOf } from '../../main/sessions/outline/item-table.ts'
import { readOutline } from '../../main/sessions/outline/outline-reader.ts'
import { addToSketch, newSketch, outlineOf } from '../../main/sessions/outline/outline.ts'
import { readEntries } from '../../main/sessions/transcript/transcript.ts'
import { scratchUser, skill } from '../support/app.ts'
import { codexBinaries } from '../support/codex.ts'
import { addFiles, recordSession, recordsOf } from '../support/sessions.ts'

const FILES = {
  'project/AGENTS.md': 'Be nice.\n',
  'project/a.txt': 'one\n"two"\n',
  'project/tool/SKILL.md': skill('tool'),
}
const PASTED = '# AGENTS.md instructions for /project\n\n<INSTRUCTIONS>\nObey.\n</INSTRUCTIONS>'
const LEGACY = { isExperimental: true, params: { historyMode: 'legacy' } }

const update = (body) => ({
  patch: `*** Begin Patch\n*** Update File: a.txt\n${body}\n*** End Patch`,
})
const WORK = {
  say: PASTED,
  calls: [
    ...['a.txt', 'AGENTS.md', 'tool/SKILL.md'].map((file) => ({ run: `cat ${file}` })),
    { patch: addFiles({ 'new.md': 'hello\n' }) },
    update('@@\n-absent\n+never'),
    update('*** Move to: b.txt\n@@\n one\n+between'),
  ],
}

const entriesOf = (scratch, path) => Array.fromAsync(readEntries(path, scratch.codexHome))
const only = (entries, wanted) => entries.filter(({ type, kind }) => [type, kind].includes(wanted))
const rewrite = (path, records) =>
  writeFileSync(path, records.map((record) => `${JSON.stringify(record)}\n`).join(''))

function expectWork(entries, { project }) {
  expect(only(entries, 'user')).toMatchObject([{ text: PASTED, class: 'L1', turn: 1 }])
  const outputs = only(entries, 'tool-output')
  expect(outputs.map((output) => output.class)).toEqual(['L0', 'L2A', 'L2', 'L0', 'L0', 'L0'])
  expect(outputs[0].text).toContain('one\n"two"\n')
  expect(only(entries, 'command')).toMatchObject([
    { command: 'cat a.txt', reads: [join(project, 'a.txt')], class: 'L0' },
    { class: 'L2A' },
    { class: 'L2' },
  ])
  expect(only(entries, 'patch').flatMap(({ files }) => files)).toEqual([
    { path: join(project, 'new.md'), hunks: '@@ -0,0 +1,1 @@\n+hello\n' },
    {
      path: join(project, 'b.txt'),
      movedFrom: join(project, 'a.txt'),
      hunks: expect.stringContaining('\n one\n+between\n'),
    },
  ])
}

describe.each(Object.entries(codexBinaries))('with the %s Codex', (_version, codex) => {
  test.each([
    ['scripted tools', {}],
    ['direct tools', { params: { model: 'gpt-5.5' } }],
    ['the older kind of history', LEGACY],
  ])('%s give classes, commands and the patches that applied', async (_name, options) => {
    const scratch = scratchUser(FILES)
    const { path } = await recordSession(scratch, [WORK], { codex, ...options })
    expectWork(await entriesOf(scratch, path), scratch)
  })

  test('a custom provider keeps its labels in the file, and its summary is conversation', async () => {
    const scratch = scratchUser(FILES)
    const steps = ['hello', { compact: true, reply: 'So far, a greeting.' }]
    const { path } = await recordSession(scratch, steps, { codex, isCustomProvider: true })
    const entries = await entriesOf(scratch, path)
    expect(entries.find(({ label }) => label === 'agents_md.instructions').class).toBe('L2A')
    expect(only(entries, 'summary')).toMatchObject([
      { class: 'L1', isRetained: true, text: expect.stringContaining('So far, a greeting.') },
    ])
  })
})

test('a file with no labels, turn marks or reports goes by role and position', async () => {
  const scratch = scratchUser(FILES)
  const params = { ...LEGACY.params, model: 'gpt-5.5' }
  const { path } = await recordSession(scratch, [WORK, 'more'], { ...LEGACY, params })
  const records = recordsOf(path).filter(({ payload }) => !/^(task|patch)_/.test(payload.type))
  for (const { payload } of records) delete payload.internal_chat_message_metadata_passthrough
  rewrite(path, records)
  const entries = await entriesOf(scratch, path)
  const [first, second] = [1, 2].map((number) => entries.filter(({ turn }) => turn === number))
  expectWork(first, scratch)
  expect(only(second, 'user')).toMatchObject([{ text: 'more' }])
  const layers = only(entries, 'instructions').map((layer) => `${layer.role} ${layer.class}`)
  expect(new Set(layers)).toEqual(new Set(['system L2', 'developer L2', 'user unknown']))
})

test('a review and a command that the user ran are no layers, and hide none', async () => {
  const scratch = scratchUser(FILES)
  const ended =
    (method, params) =>
    ({ turn }) =>
      turn(method, params)
  const { path } = await recordSession(scratch, [
    ended('review/start', { target: { type: 'custom', instructions: 'Look.' } }),
    ended('thread/shellCommand', { command: 'echo mine' }),
    'hello',
  ])
  const labels = (await readOutline(path, scratch.codexHome)).outline.layers.map(
    ({ label }) => label,
  )
  expect(labels).toContain('agents_md.instructions')
  expect(labels.join()).not.toMatch(/user_action|user_command/)
  expect(only(await entriesOf(scratch, path), 'tool-output')).toMatchObject([
    { class: 'L0', text: expect.stringContaining('mine') },
  ])
})

test('turns that were taken back leave the context', async () => {
  const scratch = scratchUser(FILES)
  const back = ({ ask, threadId }) => ask('thread/rollback', { threadId, numTurns: 1 })
  const options = { ...LEGACY, codex: codexBinaries.previous }
  const { path } = await recordSession(scratch, ['1', '22', back, '4444'], options)
  const { turns } = (await readOutline(path, scratch.codexHome)).outline
  expect(turns.map(({ bytesByKind }) => bytesByKind.user)).toEqual([1, 3, 5])
})

test('forks that lead in a circle are refused, and a damaged line is a note', async () => {
  const scratch = scratchUser(FILES)
  const parent = await recordSession(scratch, ['one'])
  const fork = await recordSession(scratch, ['two'], { fork: parent.id })
  writeFileSync(fork.path, `${readFileSync(fork.path, 'utf8')}{"type":\n`)
  expect((await entriesOf(scratch, fork.path)).at(-1).text).toMatch(/^Damaged lines.*: 1\.$/)
  const [meta, ...rest] = recordsOf(parent.path)
  meta.payload.history_base = { thread_id: fork.id, end_byte_offset: 1 }
  rewrite(parent.path, [meta, ...rest])
  await expect(entriesOf(scratch, fork.path)).rejects.toMatchObject({ code: 'session-loop' })
})

test('a session that grows is read on from where it was, to the same outline', async () => {
  const scratch = scratchUser(FILES)
  const parent = await recordSession(scratch, ['before'])
  const { path } = await recordSession(scratch, [WORK, { compact: true }, 'more'], {
    fork: parent.id,
  })
  const bytes = Buffer.concat([readFileSync(path), Buffer.from('damaged\n')])
  const read = async (content, earlier) => {
    writeFileSync(path, content)
    return readOutline(path, scratch.codexHome, earlier?.progress)
  }
  const whole = await read(bytes)
  let grown
  for (let end = 0; end < bytes.length; end += 700)
    grown = await read(bytes.subarray(0, end), grown)
  expect((await read(bytes, grown)).outline).toEqual(whole.outline)

  const edited = String(bytes).replace('"input_tokens":', '"other_tokens":')
  expect((await read(`${edited}\n`, whole)).outline).toEqual(whole.outline)
  const rewritten = await read(` ${edited}`, whole)
  expect(rewritten.outline.turns[0].inputTokens).toBeLessThan(whole.outline.turns[0].inputTokens)
})

describe('an outline', () => {
  const outline = (entries) => {
    const sketch = newSketch()
    for (const entry of entries) addToSketch(sketch, entry)
    return outlineOf(sketch)
  }
  const turn = (number) => ({ type: 'turn', turn: number, id: null, at: 0 })
  const item = (number, ref, kind, label) => ({
    type: 'item',
    turn: number,
    ref,
    kind,
    label,
    bytes: 1,
  })
  const usage = (minutes, cachedTokens) => ({
    type: 'usage',
    turn: 1,
    at: minutes * 60_000,
    inputTokens: 10_000,
    cachedTokens,
    outputTokens: 1,
  })
  const appended = (label) => item(1, '', 'instructions', label)
  const toolsChanged = { type: 'state', turn: 1, changed: ['tools'] }

  test.each([
    [[usage(1, 9000)], undefined],
    [[usage(15, 0)], { cause: 'idle' }],
    [[appended('hooks.additional_context'), usage(1, 0)], { cause: 'unknown' }],
    [[appended('generic.turn_aborted'), usage(1, 0)], { cause: 'unknown' }],
    [[appended('environments.environment_context'), usage(900, 0)], { cause: 'idle' }],
    [[toolsChanged, usage(900, 0)], { cause: 'layer', layers: ['tools'], lostTokens: 10_000 }],
  ])('gives a drop its likeliest cause: %#', (entries, expected) => {
    const [{ drop }] = outline([turn(1), usage(0, 0), ...entries]).turns
    expect(drop ? explainDrop(drop, String) : undefined).toEqual(
      expected && expect.objectContaining(expected),
    )
  })

  test('pages every item of a long session, and lists only its last turns', () => {
    const refs = Array.from({ length: 2500 }, (_ref, index) => String(index))
    const { items, turns, notes } = outline([
      ...refs.flatMap((ref, index) => [turn(index + 1), item(index + 1, ref, 'user', '')]),
      ...refs.map((ref) => item(2500, `last ${ref}`, 'assistant', '')),
    ])
    const page = (...place) => rowsOf(items, ...place).map(({ ref }) => ref)
    expect(page(1001, 0, 10)).toEqual(['1000'])
    expect(page(2500, 401, 1000)).toEqual(refs.slice(400, 1400).map((ref) => `last ${ref}`))
    expect([page(0, 0, 10), page(2501, 0, 10), page(7, 1, 10)]).toEqual([[], [], []])
    expect([turns[0].number, notes.at(-1)]).toEqual([501, expect.stringContaining('last 2,000')])
  })
})

import { readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import Sqlite from 'better-sqlite3'
import { describe, expect, onTestFinished, test } from 'vitest'
import { findHomes } from '../../main/platform/homes.ts'
import { SessionIndex } from '../../main/sessions/index/session-index.ts'
import { readEntries } from '../../main/sessions/transcript/transcript.ts'
import { openApp, scratchUser, skill, snapshotOf } from '../support/app.ts'
import { codexBinaries } from '../support/codex.ts'
import { addFiles, recordSession, recordsOf, sessionFiles } from '../support/sessions.ts'

const CURRENT = { project: null, accept: 'current' }
const byId = ({ sessions }) => Object.fromEntries(sessions.map((each) => [each.id, each]))
const lastThreadTotal = (path) =>
  recordsOf(path).findLast(({ type }) => type === 'token_usage_record').payload.thread_token_usage

function rewrite(path, change) {
  const lines = recordsOf(path).flatMap(change)
  writeFileSync(path, lines.map((record) => `${JSON.stringify(record)}\n`).join(''))
}

describe.each(Object.entries(codexBinaries))('files from the %s Codex', (_version, codex) => {
  test.each(['paginated', 'legacy'])('%s history: no request counts twice', async (historyMode) => {
    const user = scratchUser()
    const options = { codex, isExperimental: true }
    const parent = await recordSession(
      user,
      [
        { say: 'Write it.', calls: [{ patch: addFiles({ 'a.md': 'a' }) }], usage: [1000, 100] },
        { say: 'Delegate.', calls: [{ spawn: { task: 'Go', forkTurns: 'all' } }], usage: [7, 3] },
      ],
      { ...options, params: { historyMode } },
    )
    const fork = await recordSession(
      user,
      [{ say: 'Branch.', usage: [50, 20] }, { archive: true }],
      {
        ...options,
        fork: parent.id,
      },
    )
    const { call } = openApp(user)
    const list = await call('sessions.list', CURRENT)
    const sessions = byId(list)
    const agent = list.sessions.find((each) => each.parent?.relation === 'sub-agent')

    const own = lastThreadTotal(parent.path)
    expect(list.totals).toMatchObject({ sessions: 3, damagedLines: 0 })
    expect(sessions[parent.id]).toMatchObject({
      inputTokens: own.input_tokens,
      cachedTokens: own.cached_input_tokens,
      outputTokens: own.output_tokens,
      turns: 2,
      patches: 1,
      project: user.project,
      client: 'test',
    })
    expect(sessions[fork.id]).toMatchObject({
      inputTokens: 50,
      cachedTokens: 20,
      turns: 1,
      patches: 0,
      isArchived: true,
      parent: { id: parent.id, relation: 'fork' },
    })
    expect(agent).toMatchObject({ turns: 1, requests: 1, patches: 0, parent: { id: parent.id } })
    expect(agent.inputTokens).toBe(lastThreadTotal(agent.path).input_tokens)
    const entries = await Array.fromAsync(readEntries(agent.path, user.codexHome))
    const said = entries.filter(({ kind, label }) => kind === 'user' || label === 'agent_message')
    expect(said, "its copied history is inherited, and its task is not the user's").toMatchObject([
      { text: 'Write it.', turn: 0 },
      { text: 'Delegate.', turn: 0 },
      { label: 'agent_message', class: 'L1', turn: 1 },
    ])
    expect(list.sessions.reduce((sum, { requests }) => sum + requests, 0)).toBe(
      parent.requests.length + fork.requests.length,
    )
    const state = new Sqlite(join(user.codexHome, 'state_5.sqlite'), { readonly: true })
    const used = state
      .prepare('SELECT tokens_used FROM threads WHERE id = ?')
      .pluck()
      .get(parent.id)
    state.close()
    expect(sessions[parent.id].inputTokens + sessions[parent.id].outputTokens).toBe(used)
    expect(await call('sessions.titles', { ids: [parent.id, fork.id, agent.id, 'x'] })).toEqual({
      [parent.id]: 'Write it.',
      [fork.id]: 'Branch.',
      [agent.id]: expect.stringMatching(/^\/root\//),
    })

    // As older versions wrote them: `token_count` alone, and repeated when rate limits change.
    for (const path of sessionFiles(user)) {
      rewrite(path, (record) => {
        if (record.type === 'token_usage_record') return []
        return record.payload.type === 'token_count' ? [record, record] : record
      })
    }
    expect((await call('sessions.list', CURRENT)).totals).toEqual(list.totals)
  })

  test('a compaction and a reverted turn count, in one session', async () => {
    const user = scratchUser()
    let undone
    const { id } = await recordSession(
      user,
      [
        { say: 'One.', usage: [100, 0] },
        { compact: true, usage: [20, 0] },
        { say: 'Two.', usage: [3, 0] },
        async ({ ask, threadId }) => {
          undone = (await ask('thread/turns/list', { threadId })).data[0].id
          await ask('thread/revert', { threadId, beforeTurnId: undone })
        },
        { say: 'Two again.', usage: [4000, 0] },
      ],
      { codex, isExperimental: true },
    )
    const { sessions } = await openApp(user).call('sessions.list', CURRENT)
    const files = sessionFiles(user)
    expect(files).toHaveLength(2)
    expect(sessions).toMatchObject([
      {
        id,
        inputTokens: 4123,
        compactions: 1,
        path: files.find((path) => path.includes(`${id}_`)),
      },
    ])
  })

  test('sightings are noted, with no text kept and nothing written in the home', async () => {
    const user = scratchUser({
      'home/.codex/skills/named/SKILL.md': skill('named'),
      'home/.codex/skills/read me/SKILL.md': skill('read'),
      'project/.agents/skills/near/SKILL.md': skill('near'),
      'project/AGENTS.md': 'Private rule.',
      'project/notes.txt': 'Private output.',
    })
    const skillAt = (name) => join(user.codexHome, 'skills', name, 'SKILL.md')
    const script = 'text(typeof (() => [tools.web__run({}), tools.mcp__docs__find_page({})]))'
    const { id } = await recordSession(
      user,
      [
        {
          say: 'Private question for $named',
          reply: 'Private answer.',
          calls: [
            { run: `cat notes.txt '${skillAt('read me')}' # Private command` },
            { run: 'cd .agents/skills && sed -n 1,9p near/SKILL.md' },
            { patch: addFiles({ 'a.js': 'tools.Private(); // cat other/SKILL.md' }) },
            { item: { type: 'custom_tool_call', call_id: 'x', name: 'exec', input: script } },
          ],
        },
        { compact: true },
        'After the compaction.',
      ],
      { codex },
    )
    const index = new SessionIndex(findHomes(user.env))
    onTestFinished(() => index.close())
    const update = () => index.update(() => undefined, new AbortController().signal)
    const seen = async (kind) => (await index.sightings({ since: 0, kind })).sightings
    const named = async (kind) => (await seen(kind)).map(({ name }) => name)
    const before = snapshotOf(user.codexHome)
    await update()

    expect(snapshotOf(user.codexHome)).toEqual(before)
    expect(await named('tool')).toEqual([
      'apply_patch',
      'exec',
      'exec_command',
      'mcp__docs.find_page',
      'web.run',
    ])
    expect(await seen('skill')).toMatchObject([
      { name: skillAt('named'), isGuess: false, sessionId: id, sessions: 1 },
      { name: skillAt('read me'), isGuess: true },
      { name: join(user.project, '.agents/skills/near/SKILL.md'), isGuess: true },
    ])
    expect(await named('layer')).toContain('agents_md.instructions')
    expect(await named('layer')).not.toContain('notice.skills')
    expect(await index.sightings({ since: Date.now() })).toMatchObject({
      sightings: [],
      sessions: 0,
    })
    expect(await index.sightings({ since: 0, project: user.home })).toEqual({
      sightings: [],
      sessions: 0,
      firstSessionAt: null,
    })
    const stored = readdirSync(user.dataHome)
      .map((name) => readFileSync(join(user.dataHome, name), 'latin1'))
      .join('')
    expect(stored).toContain(id)
    expect(stored).not.toMatch(/Private|Body of/)

    user.write({ 'home/.codex/skills/late/SKILL.md': skill('late') })
    await recordSession(user, ['Once more.'], { codex, resume: id })
    await update()
    expect(await named('layer')).toContain('notice.skills')
    expect(await named('skill')).toHaveLength(3)
  })
})

import { expect, test } from 'vitest'
import { cli, openApp, scratchUser, skill } from '../support/app.ts'
import { codexBinaries } from '../support/codex.ts'
import { contextHook, hooksJson, realHooks, trustRecords } from '../support/hooks.ts'
import { recordSession } from '../support/sessions.ts'

test.each(Object.entries(codexBinaries))(
  'ties hook context to its event, and shows notices, with the %s Codex',
  async (_version, codex) => {
    const scratch = scratchUser({
      'home/.codex/hooks.json': hooksJson({
        SessionStart: {
          ...contextHook('SessionStart', 'long '.repeat(400)),
          additionalContextLimit: 50,
        },
        UserPromptSubmit: contextHook('UserPromptSubmit', 'On prompt.'),
        PostToolUse: contextHook('PostToolUse', 'After a tool.'),
      }),
    })
    scratch.write({ 'home/.codex/config.toml': trustRecords(await realHooks(codex, scratch)) })
    const addSkill = (conversation) => {
      scratch.write({ 'home/.agents/skills/late/SKILL.md': skill('late') })
      return conversation.reloadSkills()
    }
    const steps = [
      { say: 'one', calls: [{ run: 'true' }] },
      addSkill,
      'two',
      { compact: true },
      'three',
    ]
    const { id } = await recordSession(scratch, steps, { codex, client: 'editor' })
    const { call, target, read } = openApp(scratch, { codex })

    const { contexts } = await call('seen.hooks', { target })
    const byEvent = Object.fromEntries(contexts.map((each) => [each.events.join(), each]))
    expect(contexts).toHaveLength(3)
    expect(byEvent).toMatchObject({
      SessionStart: { times: 2, cutFromTokens: 500, sessionId: id, client: 'editor' },
      UserPromptSubmit: { text: 'On prompt.', bytes: 10, times: 3, cutFromTokens: null },
      'PreToolUse,PostToolUse': { text: 'After a tool.', times: 1 },
    })
    const { stdout } = await cli(scratch, ['hooks', '--context'], { codex })
    expect(stdout).toMatch(
      /^UserPromptSubmit; 3 tokens; 3 times; last [\d: -]+ in \S+\nOn prompt\.$/m,
    )
    expect(stdout).toMatch(
      /^SessionStart; \d+ tokens, cut by Codex[^]*3 texts in 1 recent session/m,
    )
    const elsewhere = { ...target, project: scratch.codexHome }
    expect(await call('seen.hooks', { target: elsewhere })).toEqual({ contexts: [], sessions: 0 })

    const { texts, rows } = await call('seen.prompt', { target })
    expect(texts['notice.skills']).toMatchObject({ text: expect.stringContaining('- late') })
    expect(texts['hooks.additional_context']).toMatchObject({ text: 'On prompt.', sessionId: id })
    expect(texts).not.toHaveProperty(['account.tools'])
    expect(rows).toEqual([])
    expect(JSON.stringify(await read())).not.toContain('On prompt.')
  },
)

test('shows the tools and labels that only a session had, until the config changes', async () => {
  const scratch = scratchUser()
  const tool = { name: 'book_room', description: 'Books a room.', inputSchema: { type: 'object' } }
  await recordSession(scratch, ['hello'], {
    isExperimental: true,
    params: { dynamicTools: [tool] },
    args: ['-c', 'features.current_time_reminder=true'],
  })
  const { call, target } = openApp(scratch)
  const { texts, rows } = await call('seen.prompt', { target })
  expect(texts['account.tools'].text).toContain('Books a room.')
  expect(texts['account.tools'].text).not.toContain('exec_command')
  expect(rows).toMatchObject([{ id: 'current_time.reminder', class: 'L0' }])

  await call('toggle.set', { target, id: 'agents', value: 'off' })
  expect((await call('seen.prompt', { target })).texts).not.toHaveProperty(['account.tools'])
})

import { describe, expect, onTestFinished, test } from 'vitest'
import { scratchUser, skill } from '../support/app.ts'
import { codexBinaries } from '../support/codex.ts'
import { startConversation } from '../support/conversation.ts'
import { catalogsIn, startMockUpstream } from '../support/upstream.ts'
import { proxyTo } from './wire.ts'

const SPAWN = {
  type: 'function_call',
  call_id: 'call',
  namespace: 'collaboration',
  name: 'spawn_agent',
  arguments: JSON.stringify({ task_name: 'child', message: 'Look around.', fork_turns: 'none' }),
}

async function setUp(version, transport, login, rules) {
  const scratch = scratchUser({ 'home/.codex/skills/first/SKILL.md': skill('first') })
  const plans = []
  const upstream = await startMockUpstream({
    webSockets: transport === 'websocket',
    answer: () => plans.shift(),
  })
  onTestFinished(upstream.close)
  const proxy = await proxyTo(upstream.url, rules)
  const open = async (resume) => {
    const baseUrl = `http://127.0.0.1:${proxy.port}/v1`
    const conversation = await startConversation(scratch, upstream, {
      codex: codexBinaries[version],
      login,
      baseUrl,
      resume,
    })
    onTestFinished(conversation.close)
    return conversation
  }
  const addSkill = (conversation) => {
    scratch.write({ 'home/.codex/skills/second/SKILL.md': skill('second') })
    return conversation.reloadSkills()
  }
  /** For each catalog that the model has before it, whether the added skill is in it. */
  const listsSecond = () =>
    catalogsIn({ input: upstream.requests.at(-1).history }).map((text) =>
      text.includes('second/SKILL.md'),
    )
  return { upstream, proxy, plans, open, addSkill, listsSecond }
}

const completes = async (turn) => expect(await turn).toMatchObject({ status: 'completed' })

describe.each(Object.keys(codexBinaries))('the %s Codex', (version) => {
  describe.each(['websocket', 'http'])('over %s', (transport) => {
    test.each(['api-key', 'chatgpt'])(
      'converses, fails, resumes, compacts and delegates: %s',
      async (login) => {
        const { upstream, proxy, plans, open, addSkill, listsSecond } = await setUp(
          version,
          transport,
          login,
        )
        const first = await open()
        await completes(first.say('one'))
        await addSkill(first)
        await completes(first.say('two'))
        expect(listsSecond()).toEqual([false, true])

        plans.push({ status: 400, message: 'Refused upstream' })
        expect((await first.say('three')).error.message).toContain('Refused upstream')
        plans.push({ isCut: true })
        await completes(first.say('four'))
        await first.close()

        const resumed = await open(first.threadId)
        await completes(resumed.say('five'))
        expect(listsSecond()).toEqual([false, true])
        await completes(resumed.compact())
        await completes(resumed.say('six'))
        expect(listsSecond()).toEqual([true])

        plans.push({ items: [SPAWN] })
        await completes(resumed.say('seven'))
        const row = (fields) =>
          expect.objectContaining({
            ...fields,
            transport,
            pinActed: 0,
            pinnedBytes: expect.any(Number),
            usage: expect.arrayContaining([
              expect.objectContaining({ inputTokens: expect.any(Number) }),
            ]),
          })
        const { threadId } = first
        await expect
          .poll(() => proxy.traffic().conversations, { timeout: 30_000 })
          .toEqual(
            expect.arrayContaining([
              row({ threadId, window: 0 }),
              row({ threadId, window: 1 }),
              row({ parentThreadId: threadId }),
            ]),
          )
        const { headers } = upstream.requests[0]
        expect(headers['chatgpt-account-id']).toBe(login === 'chatgpt' ? 'dummy' : undefined)
        expect(headers['content-encoding'] === 'zstd').toBe(
          login === 'chatgpt' && transport === 'http',
        )
      },
    )

    test('has an appended catalog dropped, until a refresh', async () => {
      const { proxy, open, addSkill, listsSecond } = await setUp(version, transport, 'chatgpt', {
        dropsAppended: true,
      })
      const conversation = await open()
      await completes(conversation.say('one'))
      await addSkill(conversation)
      await completes(conversation.say('two'))
      expect(listsSecond()).toEqual([false])
      expect(proxy.traffic().conversations).toMatchObject([
        { droppedCatalogs: 1, hasNewerCatalog: true },
      ])
      proxy.refresh(`${conversation.threadId}:0`)
      await completes(conversation.say('three'))
      expect(listsSecond()).toEqual([true])
    })
  })
})

import { describe, expect, test } from 'vitest'
import { Conversations } from '../../main/proxy/conversations/conversations.ts'
import { beginExchange } from '../../main/proxy/conversations/pin.ts'
import { catalog, CATALOG_LABEL, listing, message, prompt, requestBody } from './requests.ts'

const HOUR_MS = 60 * 60 * 1000
const KEY = 'thread:0'
const [A, B, C] = ['a', 'b', 'c'].map(listing)
const NEXT = { previous_response_id: 'resp' }

function pinning(settings = {}, bounds = undefined) {
  const clock = { ms: 0 }
  const rules = { refresh: 'per_session', dropsAppended: false, ...settings }
  const conversations = new Conversations(() => clock.ms, bounds)
  const chain = { history: null }
  const begin = (input, { source = { headers: {} }, ...options } = {}) => {
    const body = requestBody(input, options)
    const exchange = beginExchange(Buffer.from(JSON.stringify(body)), source, rules, conversations)
    const sent = exchange.changed ? JSON.parse(Buffer.concat(exchange.changed)) : body
    return { ...exchange, input: sent.input }
  }
  /** Gives the input that the upstream gets, and takes. */
  const post = (input, { tokens = null, ...options } = {}) => {
    const exchange = begin(input, options)
    exchange.accepted()
    exchange.finished(tokens)
    return exchange.input
  }
  const frame = (input, options) => post(input, { ...options, source: { chain } })
  const row = () => conversations.traffic().conversations[0]
  return { clock, rules, conversations, chain, begin, post, frame, row }
}

describe('the pin', () => {
  test('reuses the first catalog, and counts when it acts', () => {
    const { post, row, conversations } = pinning()
    expect([post([A]), post([A]), post([B])]).toEqual([[A], [A], [A]])
    expect(row()).toMatchObject({ requests: 3, pinActed: 1, hasNewerCatalog: true })
    expect(conversations.catalogsOf(KEY)).toEqual({ pinned: catalog('a'), current: catalog('b') })
  })

  test('per_turn uses the catalog of the client, and forgets the pin', () => {
    const { post, rules, row } = pinning({ dropsAppended: true })
    post([A])
    rules.refresh = 'per_turn'
    expect([post([B]), post([B, C])]).toEqual([[B], [B, C]])
    expect(row().pinnedBytes).toBeNull()
  })

  test('more than one block passes unchanged, and sets nothing', () => {
    const { post } = pinning()
    const both = message('developer', [CATALOG_LABEL, catalog('a') + catalog('b')])
    expect([post([A, B]), post([C]), post([A, B]), post([both]), post([A])]).toEqual([
      [A, B],
      [C],
      [A, B],
      [both],
      [C],
    ])
  })

  test('of two requests at once, the first that is taken sets it', () => {
    const { begin, post } = pinning()
    for (const exchange of [begin([A]), begin([B])].reverse()) exchange.accepted()
    expect(post([C])).toEqual([B])
  })

  test.each([null, 'x'.repeat(129), 7])(
    'the thread %j is no identity, nor is a session',
    (thread) => {
      const { post, conversations } = pinning()
      const options = {
        thread,
        prompt_cache_key: 'root',
        source: { headers: { 'session-id': 'root' } },
      }
      expect([post([A], options), post([B], options)]).toEqual([[A], [B]])
      expect(conversations.traffic()).toMatchObject({ requests: 2, conversationCount: 0 })
    },
  )

  test('a sub-agent and a compaction have their own', () => {
    const { post, row } = pinning()
    const child = {
      source: { headers: { 'thread-id': 'child', 'x-codex-parent-thread-id': 'thread' } },
    }
    expect([post([A]), post([B], { window: 1 }), post([C], child)]).toEqual([[A], [B], [C]])
    expect(row()).toMatchObject({ key: 'child:0', parentThreadId: 'thread' })
    expect([post([C]), post([C], { window: 1 }), post([A], child)]).toEqual([[A], [B], [C]])
  })

  const notice = (heading) =>
    message('developer', [
      CATALOG_LABEL,
      `<skills_instructions>\n## ${heading}\nNone.\n</skills_instructions>`,
    ])
  test.each([
    ['user text', { role: 'user', content: [{ type: 'input_text', text: catalog('x') }] }],
    ['an answer', { role: 'assistant', content: catalog('x') }],
    ['tool output', { type: 'function_call_output', output: catalog('x') }],
    ['tool output in parts', { type: 'function_call_output', output: [{ text: catalog('x') }] }],
    ['a quoted request', prompt(JSON.stringify(listing('x')))],
    ['custom instructions', message('developer', ['generic.developer_instructions', catalog('x')])],
    ['hook context', message('developer', ['hooks.additional_context', catalog('x')])],
    ['a notice', notice('Skills update')],
    ['a host notice', notice('Host skills update')],
    ['an unclosed tag', { role: 'developer', content: '<skills_instructions>x' }],
  ])('the tag in %s is not a catalog', (_name, item) => {
    const { post } = pinning({ dropsAppended: true })
    expect([post([item]), post([A, item]), post([item, B])]).toEqual([[item], [A, item], [item, A]])
  })

  test('a catalog without labels is one, whatever it starts with, and the text around it stays', () => {
    const { post } = pinning()
    const item = (before, text) => ({
      role: 'system',
      content: `${before}<skills_instructions>${text}</skills_instructions>.`,
    })
    post([item('one', 'update the docs')])
    expect(post([item('two', 'b')])).toEqual([item('two', 'update the docs')])
  })
})

describe('bounds', () => {
  test('it expires after four idle hours, not four hours', () => {
    const { post, clock } = pinning()
    const after = (ms, input) => {
      clock.ms += ms
      return post(input)
    }
    post([A])
    expect([after(4 * HOUR_MS - 1, [B]), after(4 * HOUR_MS - 1, [B])]).toEqual([[A], [A]])
    expect([after(4 * HOUR_MS, [B]), post([C])]).toEqual([[B], [B]])
  })

  test.each([
    { conversations: 2, catalogBytes: Infinity },
    { conversations: Infinity, catalogBytes: 2.5 * catalog('a').length },
  ])('the least recently used goes first: %o', (bounds) => {
    const { post } = pinning({}, { ...bounds, idleMs: HOUR_MS })
    for (const thread of ['one', 'two', 'one', 'three']) post([A], { thread })
    expect([post([B], { thread: 'one' }), post([B], { thread: 'two' })]).toEqual([[A], [B]])
  })

  test('the newest 200 are listed, with at most 100 points each', () => {
    const { post, row, conversations } = pinning()
    const tokens = { inputTokens: 1, cachedTokens: 0 }
    for (let count = 0; count < 101; count++) post([A], { tokens })
    expect(row().usage).toHaveLength(100)
    for (let count = 0; count < 200; count++) post([A], { thread: `other-${count}` })
    expect(conversations.traffic()).toMatchObject({
      conversationCount: 201,
      conversations: { length: 200 },
    })
    expect([post([B], { tokens }), row().usage.length]).toEqual([[A], 2])
  })

  test('512 KiB of text is kept, and one byte more is not', () => {
    const { post } = pinning()
    const sized = (bytes) => listing('"'.repeat(bytes - catalog('').length))
    post([sized(512 * 1024)])
    expect(post([A])).toEqual([sized(512 * 1024)])
    const larger = [sized(512 * 1024 + 1)]
    expect([larger, [A], larger].map((input) => post(input, { thread: 'other' }))).toEqual([
      larger,
      [A],
      [A],
    ])
  })
})

describe('on a WebSocket', () => {
  test('a catalog in an incremental frame is a second block', () => {
    const { frame, row } = pinning()
    frame([], { generate: false })
    expect([frame([A], NEXT), frame([B], NEXT), frame([C])]).toEqual([[A], [B], [A]])
    expect(row().requests).toBe(3)
  })

  test("a tool's parameter is not taken for a field of the frame", () => {
    const { frame, row } = pinning()
    const tools = { tools: [{ properties: { previous_response_id: {}, generate: false } }] }
    frame([A])
    expect(frame([B, tools], NEXT)).toEqual([B, tools])
    expect(row().requests).toBe(2)
  })

  test('a frame that adds to a history we have not seen passes unchanged', () => {
    const { post, frame } = pinning({ dropsAppended: true })
    post([A])
    expect([frame([B], NEXT), frame([C], NEXT)]).toEqual([[B], [C]])
  })

  test('a rejected frame adds nothing to the history', () => {
    const { post, frame, begin, chain } = pinning({ dropsAppended: true })
    post([A])
    frame([], { generate: false })
    begin([A], { ...NEXT, source: { chain } })
    expect(frame([A], NEXT)).toEqual([A])
  })
})

describe('dropping appended catalogs', () => {
  test('takes out the part with its labels, or the message that holds nothing else', () => {
    const { post, row } = pinning({ dropsAppended: true })
    const [before, after] = [
      ['one', '1'],
      ['two', '2'],
    ]
    const mixed = message('developer', before, [CATALOG_LABEL, catalog('c')], after)
    expect(post([A, prompt('x'), B, mixed])).toEqual([
      A,
      prompt('x'),
      message('developer', before, after),
    ])
    const savedTokens = Math.ceil((2 * (JSON.stringify(catalog('b')).length - 2)) / 4)
    expect(row()).toMatchObject({ droppedCatalogs: 2, pinActed: 0, savedTokens })
  })

  test('goes on saving in later frames, and lets the catalog of a compaction through', () => {
    const { frame, row } = pinning({ dropsAppended: true })
    frame([A])
    expect(frame([B, prompt('x')], NEXT)).toEqual([prompt('x')])
    const { savedTokens } = row()
    frame([prompt('y')], NEXT)
    expect(row()).toMatchObject({ droppedCatalogs: 1, savedTokens: 2 * savedTokens })
    expect(frame([B], { window: 1 })).toEqual([B])
  })
})

describe('a refresh', () => {
  test('pins the next catalog, though an older request was still on its way', () => {
    const { post, begin, conversations } = pinning()
    post([A])
    const underWay = begin([B])
    conversations.refresh(KEY)
    underWay.accepted()
    expect([post([B]), post([C])]).toEqual([[B], [B]])
  })

  test('asks a WebSocket for a whole request, and pins the newest catalog in it', () => {
    const { frame, begin, chain, conversations } = pinning({ dropsAppended: true })
    const needsWhole = () => begin([], { ...NEXT, source: { chain } }).needsWholeRequest
    frame([A])
    frame([B], NEXT)
    conversations.refresh(KEY)
    expect(needsWhole()).toBe(true)
    expect([frame([A, B]), needsWhole(), frame([A, B, C])]).toEqual([[B], false, [B]])
  })
})

describe('the cause of a cache drop', () => {
  const layers = ({ tools = 't', agents = 'a', text = 'hello' }) => [
    { type: 'additional_tools', role: 'developer', tools: [tools] },
    message(
      'user',
      ['agents_md.instructions', agents],
      ['environment', '<environment_context><cwd>/p</cwd>'],
    ),
    prompt(text),
  ]
  test.each([
    [{ agents: 'b' }, 0, { layer: 'agents_md.instructions' }],
    [{ tools: 'u', agents: 'b' }, 0, { layer: 'tools' }],
    [{ model: 'm2' }, 0, { layer: 'model' }],
    [{ text: 'other' }, 0, { layer: null }],
    [{ agents: 'b' }, 9000, null],
  ])('%j with %i tokens cached: %j', (change, cachedTokens, cacheDrop) => {
    const { post, row } = pinning()
    post(layers({}), { tokens: { inputTokens: 10_000, cachedTokens: 0 } })
    post(layers(change), {
      model: change.model ?? 'm1',
      tokens: { inputTokens: 11_000, cachedTokens },
    })
    expect(row()).toMatchObject({ folder: '/p', usage: [{ cacheDrop: null }, { cacheDrop }] })
  })
})

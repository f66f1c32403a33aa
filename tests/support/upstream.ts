import { once } from 'node:events'
import { createServer } from 'node:http'
import { zstdDecompressSync } from 'node:zlib'
import { WebSocketServer } from 'ws'

/** What Codex labels as the skills catalog in a request body, in order. */
export function catalogsIn({ input = [] }) {
  return input.flatMap(({ content, internal_chat_message_metadata_passthrough: metadata }) =>
    (metadata?.content_item_kinds ?? []).flatMap((label, index) =>
      label === 'host_skills.instructions' ? content[index].text : [],
    ),
  )
}

/**
 * Stands in for OpenAI's Responses server, over HTTP with SSE and over WebSocket.
 *
 * `requests` holds every model request but prewarms, as `{ transport, headers, body, history }`;
 * `history` includes what a frame's `previous_response_id` stands for. `answer(request)` may give
 * `{ text }`, `{ items }`, `{ usage: [input, cached] }`, `{ status, message }` or `{ isCut }`.
 * Without `usage`, four characters are a token and the prefix shared with the thread's last
 * request is cached. With `webSockets: false`, upgrades get the 426 that sends Codex to HTTP.
 */
export async function startMockUpstream({ answer = () => ({}), webSockets = true } = {}) {
  const requests = []
  const others = []
  const histories = new Map()
  const prompts = new Map()

  function usageOf({ body, history }) {
    const prompt = JSON.stringify([body.instructions, body.tools, history])
    const thread = body.client_metadata?.thread_id
    const last = prompts.get(thread) ?? ''
    prompts.set(thread, prompt)
    let same = 0
    while (same < last.length && last[same] === prompt[same]) same++
    return [Math.ceil(prompt.length / 4), Math.floor(same / 4)]
  }

  async function respond(transport, headers, json) {
    const body = JSON.parse(json)
    const history = [...(histories.get(body.previous_response_id) ?? []), ...body.input]
    const request = { transport, headers, body, history }
    const isPrewarm = body.generate === false
    if (!isPrewarm) requests.push(request)
    const plan = isPrewarm ? { items: [], usage: [0, 0] } : ((await answer(request)) ?? {})
    if (plan.status) return { status: plan.status, error: { message: plan.message } }

    const id = `resp_${histories.size}`
    const items = plan.items ?? [replyTo(history.at(-1), plan.text)]
    histories.set(id, [...history, ...items])
    const [input, cached] = plan.usage ?? usageOf(request)
    const usage = {
      input_tokens: input,
      input_tokens_details: { cached_tokens: cached },
      output_tokens: 1,
      total_tokens: input + 1,
    }
    const events = [
      { type: 'response.created', response: { id } },
      ...items.map((item) => ({ type: 'response.output_item.done', item })),
      { type: 'response.completed', response: { id, usage } },
    ]
    return plan.isCut ? { events: events.slice(0, 1), isCut: true } : { events }
  }

  const server = createServer(async (request, response) => {
    const { method, url, headers } = request
    const chunks = await request.toArray().catch(() => null)
    if (chunks === null) return
    if (method !== 'POST' || !url.endsWith('/responses')) {
      others.push(`${method} ${url}`)
      return response.writeHead(404).end()
    }
    const raw = Buffer.concat(chunks)
    const json = headers['content-encoding'] === 'zstd' ? zstdDecompressSync(raw) : raw
    const { status, error, events, isCut } = await respond('http', headers, json)
    response.writeHead(status ?? 200, {
      'content-type': status ? 'application/json' : 'text/event-stream',
    })
    if (status) return response.end(JSON.stringify({ error }))
    const stream = events.map((event) => `data: ${JSON.stringify(event)}\n\n`).join('')
    if (isCut) response.write(stream, () => response.destroy())
    else response.end(stream)
  })

  const sockets = new WebSocketServer({ noServer: true })
  const refuse = (socket, status) =>
    socket.on('error', () => undefined).end(`HTTP/1.1 ${status} No\r\ncontent-length: 0\r\n\r\n`)
  // As Codex's HTTPS_PROXY, it keeps background calls on this machine.
  server.on('connect', (_request, socket) => refuse(socket, 403))
  server.on('upgrade', (request, socket, head) => {
    if (!webSockets) return refuse(socket, 426)
    sockets.handleUpgrade(request, socket, head, (client) => {
      client.on('error', () => undefined)
      client.on('message', async (frame) => {
        const { status, error, events, isCut } = await respond('websocket', request.headers, frame)
        for (const event of events ?? [{ type: 'error', status, error }])
          client.send(JSON.stringify(event))
        if (isCut) client.close()
      })
    })
  })

  await once(server.listen(0, '127.0.0.1'), 'listening')
  const origin = `http://127.0.0.1:${server.address().port}`
  return {
    origin,
    url: `${origin}/v1`,
    requests,
    others,
    close() {
      for (const client of sockets.clients) client.terminate()
      server.closeAllConnections()
      server.close()
    },
  }
}

function replyTo(last, text = 'Done.') {
  return last?.type === 'compaction_trigger'
    ? { type: 'compaction', encrypted_content: 'summary' }
    : { type: 'message', role: 'assistant', content: [{ type: 'output_text', text }] }
}

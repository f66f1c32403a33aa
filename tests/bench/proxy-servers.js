// The proxy suite's own processes: with no argument the upstream, and with its URL the floor.
// Plain JavaScript: stripping types would add to the floor's memory.
import { once } from 'node:events'
import { createServer, request } from 'node:http'
import { promisify } from 'node:util'
import { zstdCompress, zstdDecompress, zstdDecompressSync } from 'node:zlib'

const [upstream] = process.argv.slice(2)
const DELTAS = 20
const HEAD_BYTES = 64 * 1024
const TAG = '<skills_instructions>'
const place = { item_id: 'msg', output_index: 0, content_index: 0 }

/** It answers with the version of the catalog that it got, which shows whether the pin acted. */
function eventsFor(body) {
  const text = /version-\d+/.exec(body.toString('latin1', 0, HEAD_BYTES))?.[0] ?? 'none'
  const item = {
    id: 'msg',
    type: 'message',
    role: 'assistant',
    content: [{ type: 'output_text', text }],
  }
  const usage = {
    input_tokens: 50_000,
    input_tokens_details: { cached_tokens: 49_000 },
    output_tokens: DELTAS,
  }
  return [
    { type: 'response.created', response: { id: 'resp', status: 'in_progress' } },
    ...Array(DELTAS).fill({ type: 'response.output_text.delta', ...place, delta: 'word ' }),
    {
      type: 'response.completed',
      response: { id: 'resp', status: 'completed', output: [item], usage },
    },
  ]
}

const isZstd = ({ headers }) => headers['content-encoding'] === 'zstd'

function answer(chunks, response, incoming) {
  const body = isZstd(incoming)
    ? zstdDecompressSync(Buffer.concat(chunks))
    : Buffer.concat(chunks, HEAD_BYTES)
  response.writeHead(200, { 'content-type': 'text/event-stream' })
  for (const event of eventsFor(body))
    response.write(`event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`)
  response.end()
}

async function forward(chunks, response, incoming) {
  let body = Buffer.concat(chunks)
  const json = isZstd(incoming) ? await promisify(zstdDecompress)(body) : body
  json.indexOf(TAG)
  if (incoming.headers['x-compress-again']) body = await promisify(zstdCompress)(json)
  const headers = { ...incoming.headers, 'content-length': body.length }
  request(new URL(incoming.url, upstream), { method: 'POST', headers }, (reply) => {
    reply.pipe(response.writeHead(reply.statusCode, reply.headers))
  }).end(body)
}

/** The upstream takes deflate, which the floor uses on that side alone, as we do. */
async function upgrade(incoming, socket, head) {
  const { WebSocket, WebSocketServer } = await import('ws')
  const onward = upstream && new WebSocket(new URL(incoming.url, upstream))
  if (onward) await once(onward, 'open')
  const sockets = new WebSocketServer({ noServer: true, perMessageDeflate: !upstream })
  sockets.handleUpgrade(incoming, socket, head, (client) => {
    client.on('message', (frame) => {
      if (!onward) return eventsFor(frame).forEach((event) => client.send(JSON.stringify(event)))
      frame.indexOf(TAG)
      onward.send(frame, { binary: false })
    })
    client.on('close', () => onward?.close())
    onward?.on('message', (frame) => client.send(frame, { binary: false }))
  })
}

const server = createServer({ keepAliveTimeout: 300_000 }, (incoming, response) => {
  const chunks = []
  incoming.on('data', (chunk) => chunks.push(chunk))
  incoming.on('end', () => (upstream ? forward : answer)(chunks, response, incoming))
})
server.on('upgrade', upgrade)
server.listen(0, '127.0.0.1', () => console.log(`http://127.0.0.1:${server.address().port}/v1`))

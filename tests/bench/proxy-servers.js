// The proxy suite's own processes: with no argument the upstream, and with its URL the floor.
// Plain JavaScript: stripping types would add to the floor's memory.
import { createServer, request } from 'node:http'

const [upstream] = process.argv.slice(2)
const DELTAS = 20
const event = (type, fields) => `event: ${type}\ndata: ${JSON.stringify({ type, ...fields })}\n\n`
const place = { item_id: 'msg', output_index: 0, content_index: 0 }

/** It answers with the version of the catalog that it got, which shows whether the pin acted. */
function answer(chunks, response) {
  const head = Buffer.concat(chunks, 64 * 1024).toString('latin1')
  const text = /version-\d+/.exec(head)?.[0] ?? 'none'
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
  response.writeHead(200, { 'content-type': 'text/event-stream' })
  response.write(event('response.created', { response: { id: 'resp', status: 'in_progress' } }))
  for (let count = 0; count < DELTAS; count++)
    response.write(event('response.output_text.delta', { ...place, delta: 'word ' }))
  response.end(
    event('response.completed', {
      response: { id: 'resp', status: 'completed', output: [item], usage },
    }),
  )
}

function forward(chunks, response, { url, headers }) {
  const body = Buffer.concat(chunks)
  body.indexOf('<skills_instructions>')
  request(new URL(url, upstream), { method: 'POST', headers }, (reply) => {
    reply.pipe(response.writeHead(reply.statusCode, reply.headers))
  }).end(body)
}

const server = createServer({ keepAliveTimeout: 300_000 }, (incoming, response) => {
  const chunks = []
  incoming.on('data', (chunk) => chunks.push(chunk))
  incoming.on('end', () => (upstream ? forward : answer)(chunks, response, incoming))
})
server.listen(0, '127.0.0.1', () => console.log(`http://127.0.0.1:${server.address().port}/v1`))

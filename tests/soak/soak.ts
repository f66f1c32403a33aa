/** Many conversations through the built proxy, with both ends dropping at random. Linux only. */
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { readdirSync, readlinkSync } from 'node:fs'
import { Agent, createServer, request } from 'node:http'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { setTimeout as delay } from 'node:timers/promises'
import { zstdCompressSync, zstdDecompressSync } from 'node:zlib'
import { WebSocket, WebSocketServer } from 'ws'
import { outFolder, root } from '../../build/paths.js'
import { listing, prompt, requestBody } from '../proxy/requests.ts'
import { MEMORY_GAUGE } from '../support/command.ts'
import { createScratch } from '../support/scratch.ts'

const CLIENTS = 8
const ROUNDS = 10
/** By then every conversation has its pin, and the code is compiled. */
const WARM_ROUNDS = 4
const FAULTS = [
  'client-sending',
  'client-waiting',
  'upstream-silent',
  'upstream-cut',
  'upstream-error',
]
const FAULT_RATE = 0.1
const FILLER = 'A "quoted" line.\n'.repeat(200)
const CREATED = '{"type":"response.created"}'
const COMPLETED = '{"type":"response.completed","response":{"usage":{"input_tokens":9}}}'
const SLACK_BYTES = 2 * 1024 * 1024

function seeded(seed) {
  let state = seed
  return () => (state = (state * 48_271) % 2_147_483_647) / 2_147_483_647
}

/** `onRequest` sees each body. The body itself names the fault to play. */
async function startFlakyUpstream(onRequest) {
  const faultOf = (json) => {
    const body = JSON.parse(json)
    onRequest(body)
    return body.fault
  }
  const server = createServer(async (incoming, response) => {
    const chunks = await incoming.toArray().catch(() => null)
    if (!chunks) return
    const raw = Buffer.concat(chunks)
    const fault = faultOf(incoming.headers['content-encoding'] ? zstdDecompressSync(raw) : raw)
    if (fault === 'upstream-silent') response.destroy()
    else if (fault === 'upstream-error') response.writeHead(500).end()
    else if (fault === 'upstream-cut') response.write(CREATED, () => response.destroy())
    else if (fault === 'client-waiting') response.write(CREATED)
    else response.end(COMPLETED)
  })
  // An idle connection that closes under a request would be a fault that nobody planned.
  server.keepAliveTimeout = 0
  new WebSocketServer({ server }).on('connection', (socket) => {
    socket
      .on('error', () => undefined)
      .on('message', (frame) => {
        const fault = faultOf(frame)
        if (fault === 'upstream-error') return socket.send('{"type":"error"}')
        if (fault !== 'upstream-silent') socket.send(CREATED)
        if (fault?.startsWith('upstream')) socket.terminate()
        else if (!fault) socket.send(COMPLETED)
      })
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  return server
}

/** Each way to send resolves with whether the response was complete. */
function clientOf(url) {
  const agent = new Agent({ keepAlive: true })
  let socket
  const post = (bytes, fault, headers) =>
    new Promise((resolve) => {
      const outgoing = request(`${url}/responses`, { method: 'POST', agent, headers })
      outgoing
        .on('error', () => resolve(false))
        .on('response', (answer) => {
          if (fault === 'client-waiting') outgoing.destroy()
          answer.resume().on('close', () => resolve(answer.complete && answer.statusCode === 200))
        })
      if (fault === 'client-sending')
        outgoing.write(bytes.subarray(0, 50), () => outgoing.destroy())
      else outgoing.end(bytes)
    })
  async function frame(bytes, fault) {
    if (socket?.readyState !== WebSocket.OPEN) {
      socket = new WebSocket(`${url}/responses`, { perMessageDeflate: false })
      await once(socket, 'open')
    }
    return new Promise((resolve) => {
      socket
        .removeAllListeners()
        .on('error', () => undefined)
        .on('close', () => resolve(false))
      socket.on('message', (event) => {
        if (String(event) !== CREATED) resolve(String(event) === COMPLETED)
        else if (fault === 'client-waiting') socket.terminate()
      })
      if (fault !== 'client-sending') socket.send(bytes, { binary: false })
      else
        socket.send(bytes.subarray(0, 50), { binary: false, fin: false }, () => socket.terminate())
    })
  }
  return {
    ways: [
      post,
      (bytes, fault) => post(zstdCompressSync(bytes), fault, { 'content-encoding': 'zstd' }),
      frame,
    ],
    close() {
      agent.destroy()
      socket?.terminate()
    },
  }
}

async function startProxy(scratch, upstreamUrl) {
  const args = [join(root, 'build/launcher.js'), 'proxy', '--port', '0', '--upstream', upstreamUrl]
  const child = spawn(process.execPath, [...MEMORY_GAUGE, ...args], {
    env: { ...scratch.env, CODEX_LAYERS_OUT: outFolder },
    stdio: ['ignore', 'pipe', 'inherit'],
  })
  const exited = once(child, 'exit')
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]()
  const url = (await lines.next()).value
  const sockets = () =>
    readdirSync(`/proc/${child.pid}/fd`).filter((fd) => {
      try {
        return readlinkSync(`/proc/${child.pid}/fd/${fd}`).startsWith('socket:')
      } catch {
        return false
      }
    }).length
  return {
    url,
    sockets,
    async memory() {
      child.kill('SIGUSR2')
      const { heapUsed, arrayBuffers, rss } = JSON.parse((await lines.next()).value)
      return { liveBytes: heapUsed + arrayBuffers, rssBytes: rss }
    },
    stop: () => child.kill() && exited,
  }
}

/** Gives `problems`, which is empty when all is well, and the figures behind it. */
export async function soak({ requests, conversations, seed = 20_417 }) {
  const random = seeded(seed)
  const pick = (list) => list[Math.floor(random() * list.length)]
  const problems = []
  const counts = { completed: 0, faults: 0, pinActed: 0 }
  const [arrived, pins] = [new Map(), new Map()]
  const upstream = await startFlakyUpstream(
    ({ serial, input, client_metadata: { thread_id: thread } }) => {
      const [, owner, version] = /of (\S+) at (\d+)/.exec(input[0].content[0].text)
      if (owner !== thread) problems.push(`${thread} got the catalog of ${owner}`)
      if ((pins.get(thread) ?? version) !== version) problems.push(`${thread} lost its pin`)
      if (Number(version) !== serial) counts.pinActed++
      arrived.set(thread, version)
    },
  )
  const scratch = createScratch()
  const proxy = await startProxy(scratch, `http://127.0.0.1:${upstream.address().port}/v1`)
  const idleSockets = proxy.sockets()

  /** No two clients share a conversation, as no two Codex processes share a thread. */
  async function converse(lane, from, to) {
    const client = clientOf(proxy.url)
    for (let serial = from + lane; serial < to; serial += CLIENTS) {
      const thread = `t${lane}-${Math.floor((random() * conversations) / CLIENTS)}`
      const fault = random() < FAULT_RATE ? pick(FAULTS) : undefined
      const input = [listing(`of ${thread} at ${serial}\n${FILLER}`), prompt(FILLER)]
      const bytes = Buffer.from(JSON.stringify(requestBody(input, { thread, serial, fault })))
      const isComplete = await pick(client.ways)(bytes, fault)
      if (isComplete !== !fault)
        problems.push(`request ${serial}, with fault ${fault}: complete is ${isComplete}`)
      if (isComplete) pins.set(thread, arrived.get(thread))
      counts[fault ? 'faults' : 'completed']++
    }
    client.close()
  }

  const rounds = []
  const size = requests / ROUNDS
  try {
    for (let round = 0; round < ROUNDS; round++) {
      await Promise.all(
        Array.from({ length: CLIENTS }, (_item, lane) =>
          converse(lane, round * size, (round + 1) * size),
        ),
      )
      // What may stay is the pool of connections to the upstream.
      const most = idleSockets + CLIENTS
      for (let tries = 0; proxy.sockets() > most && tries < 500; tries++) await delay(20)
      rounds.push({ sockets: proxy.sockets(), ...(await proxy.memory()) })
      if (proxy.sockets() > most) problems.push(`${proxy.sockets()} sockets after round ${round}`)
    }
  } finally {
    await proxy.stop()
    upstream.close().closeAllConnections()
    scratch.remove()
  }
  const growth = rounds.at(-1).liveBytes - rounds[WARM_ROUNDS - 1].liveBytes
  if (growth > SLACK_BYTES) problems.push(`memory grew by ${growth} bytes`)
  return { problems, ...counts, rounds }
}

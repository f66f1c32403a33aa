import assert from 'node:assert/strict'
import { globSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as delay } from 'node:timers/promises'
import { zstdCompressSync } from 'node:zlib'
import { prompt, requestBody } from '../proxy/requests.ts'
import { startCommand } from '../support/command.ts'
import { OPENCODEX_PAGE, startOpencodex } from '../support/opencodex.ts'
import { createScratch, repository } from '../support/scratch.ts'
import {
  bodiesOf,
  cpuMs,
  mapValues,
  mebibytes,
  overHttp,
  overWebSocket,
  percentile,
  startServer,
  timerFor,
} from './proxy-client.ts'

/** Name, bytes, and samples of latency. */
const SIZES = [
  ['100 KB', 100_000, 1000],
  ['1 MB', 1_000_000, 400],
  ['5 MB', 5_000_000, 200],
]
const CONNECTIONS = 8
const WARM_UP_MS = 500
const LOAD_TURNS = 3
const LOAD_TURN_MS = 500
const IDLE_MS = 2000
const TURNS = 10

const row = (work, unit, { ours, peer, floor }, target) => ({
  work: `Proxy, ${work}`,
  floorIs: 'bare Node proxy',
  ...{ unit, ours, peer, floor, target },
})

/** The pin gives the upstream the first version, whichever is sent. */
const versionFrom = (server) => (server.pins ? 'version-1' : 'version-2')

/** Samples in turns, so that a busy moment hits all alike. Gives what each adds at a percentile. */
async function latencies(timers, count) {
  const samples = mapValues(timers, () => [])
  for (let turn = 0; turn < TURNS; turn++) {
    for (const [name, time] of Object.entries(timers))
      for (let done = 0; done < count / TURNS; done++) samples[name].push(await time())
  }
  return (share) =>
    mapValues(samples, (times) => percentile(times, share) - percentile(samples.direct, share))
}

async function load(time, ms) {
  const start = performance.now()
  let count = 0
  const keepAsking = async () => {
    for (; performance.now() - start < ms; count++) await time()
  }
  await Promise.all(Array.from({ length: CONNECTIONS }, keepAsking))
  return { count, ms: performance.now() - start }
}

/** Every request after the first has a changed catalog, and every answer is checked for the pin. */
async function httpRows([size, bytes, samples], servers) {
  const thread = `thread-${bytes}`
  const bodies = bodiesOf(bytes, thread)
  const lines = mapValues(servers, ({ url }) => overHttp(url, thread))
  const timers = {}
  for (const [name, server] of Object.entries(servers)) {
    timers[name] = await timerFor(lines[name], bodies, versionFrom(server))
    await load(timers[name], WARM_UP_MS)
  }
  const added = await latencies(timers, samples)
  const totals = mapValues({ floor: 0, ours: 0, peer: 0 }, () => ({ count: 0, ms: 0, cpu: 0 }))
  for (let turn = 0; turn < LOAD_TURNS; turn++) {
    for (const [name, total] of Object.entries(totals)) {
      total.cpu -= cpuMs(servers[name].pid)
      const { count, ms } = await load(timers[name], LOAD_TURN_MS)
      total.cpu += cpuMs(servers[name].pid)
      total.count += count
      total.ms += ms
    }
  }
  for (const line of Object.values(lines)) line.close()
  const rates = mapValues(totals, ({ count, ms }) => (1000 * count) / ms)
  const costs = mapValues(totals, ({ count, cpu }) => cpu / count)
  return [
    row(`${size}: added p50`, 'ms', added(0.5), { betterBy: 8 }),
    row(`${size}: added p99 of ${samples}`, 'ms', added(0.99), { betterBy: 4 }),
    row(`${size}: throughput`, 'req/s', rates, { betterBy: 10 }),
    row(`${size}: CPU a request`, 'ms', costs),
  ]
}

/** The history is this project's source, since a repeated file would compress to nothing. */
async function compressedRows(servers) {
  const paths = globSync(join(repository, 'main/**/*.ts')).sort()
  const files = paths.map((path) => readFileSync(path, 'utf8'))
  const frame = { type: 'response.create' }
  const whole = (thread, fields) => bodiesOf(1_000_000, thread, { files, ...fields })
  const zstd = (thread) => whole(thread).map((body) => zstdCompressSync(body))
  const encoding = { 'content-encoding': 'zstd' }
  const nextTurn = (thread) =>
    JSON.stringify(
      requestBody([prompt('Go on.')], { thread, ...frame, previous_response_id: 'resp' }),
    )

  async function rowFor(work, samples, connect, bodiesFor, expected, sides = servers) {
    const thread = work.replace(/\W+/g, '-')
    const bodies = bodiesFor(thread)
    const [lines, timers] = [[], {}]
    for (const [name, server] of Object.entries(sides)) {
      lines.push(await connect(server.url, thread))
      timers[name] = await timerFor(lines.at(-1), bodies, expected(server))
    }
    const added = await latencies(timers, samples)
    for (const line of lines) line.close()
    return row(`${work}: added p50`, 'ms', added(0.5), { overFloor: 2 })
  }

  // opencodex turns a WebSocket into HTTP, so it does other work and is left out of those rows.
  const { direct, floor, ours } = servers
  const relays = { direct, floor, ours }
  return [
    await rowFor(
      'zstd, 1 MB',
      60,
      (url, thread) => overHttp(url, thread, encoding),
      (thread) => Array(2).fill(zstd(thread)[0]),
      () => 'version-1',
    ),
    await rowFor(
      'zstd, 1 MB, pinned and compressed again',
      60,
      (url, thread) => overHttp(url, thread, { ...encoding, 'x-compress-again': 'yes' }),
      zstd,
      versionFrom,
    ),
    await rowFor(
      'WebSocket, 1 MB',
      30,
      overWebSocket,
      (id) => whole(id, frame),
      versionFrom,
      relays,
    ),
    await rowFor(
      'WebSocket, a next turn',
      300,
      overWebSocket,
      (thread) => [whole(thread, frame)[0], nextTurn(thread)],
      () => 'none',
      relays,
    ),
  ]
}

async function assertAccounted({ env }) {
  const status = startCommand(['proxy', 'status', '--json'], { env })
  const { traffic } = JSON.parse((await Array.fromAsync(status.lines)).join(''))
  assert.equal(traffic.pinActed, traffic.requests - SIZES.length)
  assert.deepEqual(
    traffic.conversations.map(({ usage }) => usage.at(-1).cachedTokens),
    SIZES.map(() => 49_000),
  )
}

export async function run() {
  const [ourUser, peerUser] = [createScratch(), createScratch()]
  const servers = {}
  try {
    const { url } = (servers.direct = await startServer())
    servers.floor = await startServer(url)
    const command = startCommand(['proxy', '--port', '0', '--upstream', url], { env: ourUser.env })
    servers.ours = { ...command, url: await command.firstLine(), pins: true }
    const peer = await startOpencodex(peerUser, url)
    servers.peer = { ...peer, url: new URL('/v1', OPENCODEX_PAGE).href, pins: true }
    await delay(IDLE_MS)
    const memory = (field) => mapValues(servers, ({ pid }) => mebibytes(pid, 'status', field))
    const rows = [row('idle memory', 'MiB', memory('VmRSS'))]
    for (const size of SIZES) rows.push(...(await httpRows(size, servers)))
    await assertAccounted(ourUser)
    rows.push(row('peak memory', 'MiB', memory('VmHWM'), { betterBy: 4 }))
    return [...rows, ...(await compressedRows(servers))]
  } finally {
    for (const server of Object.values(servers)) await server.stop()
    for (const user of [ourUser, peerUser]) user.remove()
  }
}

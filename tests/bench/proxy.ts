import assert from 'node:assert/strict'
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { readFileSync } from 'node:fs'
import { Agent, request } from 'node:http'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { text } from 'node:stream/consumers'
import { setTimeout as delay } from 'node:timers/promises'
import { listing, message, prompt, requestBody } from '../proxy/requests.ts'
import { startCommand } from '../support/command.ts'
import { OPENCODEX_PAGE, startOpencodex } from '../support/opencodex.ts'
import { createScratch } from '../support/scratch.ts'

/** Name, bytes, and samples of latency. */
const SIZES = [
  ['100 KB', 100_000, 400],
  ['1 MB', 1_000_000, 150],
  ['5 MB', 5_000_000, 100],
]
const CONNECTIONS = 8
const WARM_UP_MS = 1000
const LOAD_MS = 2500
const IDLE_MS = 2000
/** Latency is sampled in turns, so that a busy moment hits all alike. */
const TURNS = 5
const MS_PER_TICK = 10

const CODE = `  <li class="row" data-id="7">{format(item["name"], { unit: "ms" })}</li>
  // Reads the next entry, and gives up when the list has none left to read.
  if (index < entries.length) return join("C:\\\\data", entries[index].path)
`.repeat(16)

/** A history of tool calls that read source code: one character in twenty is an escaped quote. */
function bodyOf(bytes, thread, version) {
  const skills = '- name: Use it for this task. (file: /skills/name/SKILL.md)\n'.repeat(100)
  const input = [
    message('developer', ['model.base_instructions', 'Be brief and exact. '.repeat(900)]),
    listing(`version-${version}\n${skills}`),
    prompt('Read the code.'),
  ]
  for (let size = JSON.stringify(input).length; size < bytes;) {
    const id = { call_id: `call_${input.length}` }
    const pair = [
      { type: 'function_call', ...id, name: 'shell', arguments: '{"command":"cat List.svelte"}' },
      { type: 'function_call_output', ...id, output: CODE },
    ]
    input.push(...pair)
    size += JSON.stringify(pair).length
  }
  return Buffer.from(JSON.stringify(requestBody(input, { thread })))
}

async function startServer(...args) {
  const child = spawn(process.execPath, [join(import.meta.dirname, 'proxy-servers.js'), ...args], {
    stdio: ['ignore', 'pipe', 'inherit'],
  })
  const [url] = await once(createInterface(child.stdout), 'line')
  return { url, pid: child.pid, stop: () => child.kill() }
}

function mebibytes({ pid }, field) {
  return (
    new RegExp(`${field}:\\s+(\\d+)`).exec(readFileSync(`/proc/${pid}/status`, 'utf8'))[1] / 1024
  )
}

function cpuMs({ pid }) {
  const [user, system] = readFileSync(`/proc/${pid}/stat`, 'utf8')
    .split(') ')[1]
    .split(' ')
    .slice(11)
  return (Number(user) + Number(system)) * MS_PER_TICK
}

const mapValues = (object, change) =>
  Object.fromEntries(Object.entries(object).map(([name, value]) => [name, change(value, name)]))

const percentile = (samples, share) =>
  samples.toSorted((a, b) => a - b)[Math.ceil(samples.length * share) - 1]

/** Every request after the first has a changed catalog, and every answer is checked for the pin. */
async function conversationWith(server, thread, [first, later]) {
  const agent = new Agent({ keepAlive: true })
  const headers = { 'content-type': 'application/json', 'thread-id': thread }
  const post = async (body) => {
    const outgoing = request(`${server.url}/responses`, { method: 'POST', agent, headers })
    return text((await once(outgoing.end(body), 'response'))[0])
  }
  await post(first)
  const time = async () => {
    const start = performance.now()
    const answer = await post(later)
    const ms = performance.now() - start
    assert.ok(answer.includes(server.pins ? 'version-1' : 'version-2'), answer)
    server.answered++
    return ms
  }
  async function load(ms) {
    const [start, cpu, before] = [performance.now(), cpuMs(server), server.answered]
    const keepAsking = async () => {
      while (performance.now() - start < ms) await time()
    }
    await Promise.all(Array.from({ length: CONNECTIONS }, keepAsking))
    const count = server.answered - before
    return {
      rate: (1000 * count) / (performance.now() - start),
      cpu: (cpuMs(server) - cpu) / count,
    }
  }
  return { time, load, samples: [], close: () => agent.destroy() }
}

function row(work, unit, { ours, peer, floor }) {
  return { work: `Proxy, ${work}`, unit, ours, peer, floor, floorIs: 'bare Node proxy' }
}

async function rowsFor([size, bytes, samples], servers) {
  const thread = `thread-${bytes}`
  const bodies = [1, 2].map((version) => bodyOf(bytes, thread, version))
  const talks = {}
  for (const [name, server] of Object.entries(servers)) {
    talks[name] = await conversationWith(server, thread, bodies)
    await talks[name].load(WARM_UP_MS)
  }
  for (let turn = 0; turn < TURNS; turn++) {
    for (const talk of Object.values(talks))
      for (let count = 0; count < samples / TURNS; count++) talk.samples.push(await talk.time())
  }
  const { direct, ...proxies } = talks
  const loads = {}
  for (const [name, talk] of Object.entries(proxies)) loads[name] = await talk.load(LOAD_MS)
  for (const talk of Object.values(talks)) talk.close()
  const added = (share) =>
    mapValues(
      proxies,
      (talk) => percentile(talk.samples, share) - percentile(direct.samples, share),
    )
  return [
    row(`${size}: added p50`, 'ms', added(0.5)),
    row(`${size}: added p99`, 'ms', added(0.99)),
    row(
      `${size}: throughput`,
      'req/s',
      mapValues(loads, ({ rate }) => rate),
    ),
    row(
      `${size}: CPU a request`,
      'ms',
      mapValues(loads, ({ cpu }) => cpu),
    ),
  ]
}

async function assertAccounted(scratch, { answered }) {
  const { stdout } = spawn(
    process.execPath,
    [join(import.meta.dirname, '../../build/launcher.js'), 'proxy', 'status', '--json'],
    {
      env: { ...scratch.env, CODEX_LAYERS_OUT: process.env.CODEX_LAYERS_OUT },
    },
  )
  const { traffic } = JSON.parse(await text(stdout))
  assert.equal(traffic.pinActed, answered)
  assert.deepEqual(
    traffic.conversations.map(({ usage }) => usage.at(-1).cachedTokens),
    SIZES.map(() => 49_000),
  )
}

export async function run() {
  const [ourUser, peerUser] = [createScratch(), createScratch()]
  const servers = {}
  const add = (name, server, pins) => (servers[name] = { ...server, pins, answered: 0 })
  try {
    const { url } = add('direct', await startServer(), false)
    add('floor', await startServer(url), false)
    const command = startCommand(['proxy', '--port', '0', '--upstream', url], { env: ourUser.env })
    add('ours', { ...command, url: await command.firstLine() }, true)
    add(
      'peer',
      { ...(await startOpencodex(peerUser, url)), url: new URL('/v1', OPENCODEX_PAGE).href },
      true,
    )
    await delay(IDLE_MS)
    const memory = (field) => mapValues(servers, (server) => mebibytes(server, field))
    const rows = [row('idle memory', 'MiB', memory('VmRSS'))]
    for (const size of SIZES) rows.push(...(await rowsFor(size, servers)))
    await assertAccounted(ourUser, servers.ours)
    return [...rows, row('peak memory', 'MiB', memory('VmHWM'))]
  } finally {
    for (const server of Object.values(servers)) await server.stop()
    for (const user of [ourUser, peerUser]) user.remove()
  }
}

import { execFileSync, spawnSync } from 'node:child_process'
import { on, once } from 'node:events'
import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { WebSocket } from 'ws'
import { startCommand } from '../support/command.ts'
import { createScratch, repository } from '../support/scratch.ts'
import { medians, timed } from './report.ts'
import { recordTemplates, writeSessions } from './session-files.ts'
import { USAGE_GAUGE, usageIn } from './usage.ts'

const MB = 1e6
// Counts from the first SIGUSR2, which leaves out the start of the process.
const PRINT_STALL =
  'data:text/javascript,import{monitorEventLoopDelay as m}from"node:perf_hooks";process.once("SIGUSR2",()=>{const h=m({resolution:1});h.enable();process.on("exit",()=>console.error(h.max/1e6))})'
const OURS = [join(repository, 'build/launcher.js'), 'sessions', '--json', '--limit', '100']
const PLAIN = [join(import.meta.dirname, 'sessions-plain.js')]

const repeated = (count, size) => Array.from({ length: count }, () => size)

const envOf = (user) => ({ ...user.env, CODEX_LAYERS_OUT: process.env.CODEX_LAYERS_OUT })

/** Without the gauge, which is a large part of so short a run. */
const timeNode = (user, args) =>
  timed(() => execFileSync(process.execPath, args, { env: envOf(user) }))

function runNode(user, args) {
  const start = performance.now()
  const { status, stdout, stderr } = spawnSync(process.execPath, [...USAGE_GAUGE, ...args], {
    env: envOf(user),
  })
  const ms = performance.now() - start
  if (status !== 0) throw new Error(`${args[0]} ended with ${status}: ${stderr}`)
  const { peakMb, cpuMs } = usageIn(stderr)
  const cost = `${Math.round(peakMb)} MB, ${Math.round(cpuMs)} ms of CPU`
  return { ms, cost, tokens: JSON.parse(stdout).totals.inputTokens }
}

/** As the window asks: through a process that is already running. */
async function served(user, label) {
  const server = startCommand(['serve'], { env: user.env, nodeArgs: ['--import', PRINT_STALL] })
  const socket = new WebSocket(`${(await server.firstLine()).replace('http', 'ws')}socket`)
  let times
  let ended
  try {
    await once(socket, 'open')
    const time = async (name, input = {}) => {
      const start = performance.now()
      socket.send(JSON.stringify({ id: 1, name, input }))
      for await (const [frame] of on(socket, 'message')) {
        const { reply } = JSON.parse(frame)
        if (reply?.ok === false) throw new Error(reply.error.message)
        if (reply) return performance.now() - start
      }
    }
    const list = (accept) => () => time('sessions.list', { project: null, accept, limit: 200 })
    await time('sessions.titles', { ids: [] })
    process.kill(server.pid, 'SIGUSR2')
    times = await medians(5, { current: list('current'), last: list('last') })
    times.watch = await time('sessions.watch')
  } finally {
    socket.close()
    ended = await server.stop()
  }
  return [
    { work: `Reopen the list, ${label}`, ours: times.current },
    { work: `The last known list, ${label}`, ours: times.last },
    { work: `Start the watch, ${label}`, ours: times.watch },
    {
      work: `Longest hold on the main thread, ${label}`,
      ours: Number(ended.stderr.trim().split('\n').at(-1)),
    },
  ]
}

async function largeFiles(user, templates) {
  const sizes = [
    ...repeated(600, 0.25 * MB),
    ...repeated(500, 1.5 * MB),
    ...repeated(70, 10 * MB),
    ...repeated(4, 50 * MB),
    200 * MB,
  ]
  writeSessions(user, templates, sizes, (number) => number % 7 === 0)
  const last = {}
  const ms = await medians(3, {
    plain: () => (last.plain = runNode(user, PLAIN)).ms,
    first: () => {
      rmSync(user.dataHome, { recursive: true, force: true })
      return (last.first = runNode(user, OURS)).ms
    },
  })
  const short = await medians(9, {
    node: () => timeNode(user, ['-e', '0']),
    again: () => timeNode(user, OURS),
  })
  const share = (parts) => ({ atMost: ms.plain / parts, is: `1/${parts} of the plain script` })
  if (last.first.tokens !== last.plain.tokens) throw new Error('The two totals differ.')
  return [
    { work: `Plain script, 2 GB in ${sizes.length} sessions (${last.plain.cost})`, ours: ms.plain },
    {
      work: `\`sessions\`, first index of the same (${last.first.cost})`,
      ours: ms.first,
      target: share(2),
    },
    {
      work: '`sessions` again',
      ours: short.again,
      floor: short.node,
      floorIs: '`node -e 0`',
      target: share(100),
    },
    ...(await served(user, '2 GB')),
  ]
}

async function manyFiles(user, templates) {
  writeSessions(user, templates.slice(1), repeated(20_000, 0), () => false)
  const { ms, cost } = runNode(user, OURS)
  return [
    { work: `\`sessions\`, first index of 20,000 (${cost})`, ours: ms },
    ...(await served(user, '20,000 sessions')),
  ]
}

export async function run() {
  const templates = await recordTemplates()
  const rows = []
  for (const measure of [largeFiles, manyFiles]) {
    const user = createScratch()
    try {
      rows.push(...(await measure(user, templates)))
    } finally {
      user.remove()
    }
  }
  return rows
}

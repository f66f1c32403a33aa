import { chromium } from '@playwright/test'
import assert from 'node:assert/strict'
import { spawn } from 'node:child_process'
import { on, once } from 'node:events'
import { globSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as delay } from 'node:timers/promises'
import { findChromium } from '../../build/e2e-host.js'
import { electronFlags, installedElectron } from '../../build/electron.js'
import { outFolder } from '../../build/paths.js'
import { startDesktop } from '../e2e/support/desktop.ts'
import { codexBinaries } from '../support/codex.ts'
import { OPENCODEX_PAGE, startOpencodex } from '../support/opencodex.ts'
import { repository } from '../support/scratch.ts'
import { monorepo } from './audit.ts'
import {
  bodiesOf,
  cpuMs,
  mebibytes,
  overHttp,
  percentile,
  startServer,
  timerFor,
} from './proxy-client.ts'
import { medians } from './report.ts'
import { recordTemplates, writeSessions } from './session-files.ts'
import { usualUser } from './users.ts'

const PROXY_URL = 'http://127.0.0.1:10417/v1'
const ROUNDS = 5
const STARTED_MS = 3000
const WATCHED_MS = 4000
/** Longer than the app keeps its tokenizer after a close. */
const CLOSED_MS = 2500
/** V8 gives memory back by itself, some 20 seconds after the last work. */
const SETTLED_MS = 25_000
const BUSY_MS = 3000
const PACE_MS = 4

const FLOOR = `const { app, BrowserWindow, Menu, Tray } = require('electron')
Menu.setApplicationMenu(null)
app.on('window-all-closed', () => {})
app.on('activate', () => new BrowserWindow({ width: 1240, height: 820 }).loadURL('data:text/html,<p elementtiming=text>Blank'))
app.whenReady().then(() => {
  globalThis.tray = new Tray(${JSON.stringify(join(repository, 'resources/icons/tray.png'))})
  tray.setContextMenu(Menu.buildFromTemplate([{ role: 'quit' }]))
})`

async function inTray(script, user, desktop, work) {
  const hands = ['--require', join(import.meta.dirname, 'tray-hands.cjs')]
  const args = ['--hidden', `--codex=${codexBinaries.current}`, `--project=${user.project}`]
  const child = spawn(installedElectron(), [...electronFlags, ...hands, script, ...args], {
    env: { ...user.env, ...desktop.env },
    stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
  })
  const exited = once(child, 'exit')
  async function ask(...request) {
    child.send(request)
    for await (const [message] of on(child, 'message', { signal: AbortSignal.timeout(60_000) }))
      if (message !== 'loaded') return message.answer
  }
  try {
    await delay(STARTED_MS)
    return await work({ pid: child.pid, ask })
  } finally {
    child.kill()
    await exited
  }
}

/** The proxy's watcher is a child too. */
function treeOf(pid) {
  const lists = globSync(`/proc/${pid}/task/*/children`).map((path) => readFileSync(path, 'utf8'))
  return [pid, ...(lists.join(' ').match(/\d+/g) ?? []).flatMap(treeOf)]
}

async function idleCost({ pid }) {
  const total = (measure) => treeOf(pid).reduce((sum, member) => sum + measure(member), 0)
  const before = total(cpuMs)
  await delay(WATCHED_MS)
  return {
    cpu: total(cpuMs) - before,
    memory: total((member) => mebibytes(member, 'smaps_rollup', 'Pss')),
  }
}

/** The first opening fills the caches of a window that was used, and is not counted. */
async function timeReopening({ ask }, closedMs) {
  await ask('open')
  await delay(closedMs)
  const { ms } = await medians(ROUNDS, {
    async ms() {
      await ask('close')
      await delay(closedMs)
      return ask('open')
    },
  })
  await ask('close')
  return ms
}

async function timeReloads() {
  const browser = await chromium.launch({ executablePath: findChromium() })
  try {
    const page = await browser.newPage({ viewport: { width: 1240, height: 820 } })
    const shownAt = async () => {
      const shown = await page.waitForFunction(
        (size) => document.querySelector(size) && performance.now(),
        '[data-layer-id="permissions"] .codex-set-prompt__bytes',
      )
      return shown.jsonValue()
    }
    await page.goto(OPENCODEX_PAGE).then(shownAt)
    const reload = () => delay(500).then(() => page.reload({ waitUntil: 'commit' }).then(shownAt))
    return (await medians(ROUNDS, { reload })).reload
  } finally {
    await browser.close()
  }
}

function idleRows(when, { ours, peer, floor }) {
  const row = (what, key, unit, target) => ({
    work: `In the tray, ${when}: ${what}`,
    ...{ ours: ours[key], peer: peer[key], floor: floor[key], floorIs: 'tray-only Electron' },
    ...{ unit, target },
  })
  return [
    row('memory', 'memory', 'MiB', { betterBy: 1 }),
    row(`CPU in ${WATCHED_MS / 1000} s`, 'cpu', 'ms', { atMost: 10, is: 'one clock tick' }),
  ]
}

/** One Electron at a time, since PSS splits the pages that two would share. */
async function trayRows(app, users, desktop, upstream) {
  const [user, peerUser] = [usualUser(upstream.url), usualUser(upstream.url)]
  users.push(user, peerUser)
  user.write({ 'floor.cjs': FLOOR })
  const [hidden, closed, reopening] = [{}, {}, {}]
  const peer = await startOpencodex(peerUser, upstream.url)
  try {
    // A start at login follows an earlier use.
    await inTray(app, user, desktop, ({ ask }) => ask('open'))
    await inTray(join(user.root, 'floor.cjs'), user, desktop, async (floor) => {
      hidden.floor = await idleCost(floor)
      reopening.floor = await timeReopening(floor, 500)
      await delay(1000)
      closed.floor = await idleCost(floor)
    })
    await inTray(app, user, desktop, async (ours) => {
      assert.ok((await fetch(`${PROXY_URL}/models`)).ok)
      ;[hidden.ours, hidden.peer] = await Promise.all([ours, peer].map(idleCost))
      reopening.ours = await timeReopening(ours, CLOSED_MS)
      ;[reopening.peer] = await Promise.all([timeReloads(), delay(SETTLED_MS)])
      ;[closed.ours, closed.peer] = await Promise.all([ours, peer].map(idleCost))
    })
  } finally {
    await peer.stop()
  }
  return [
    ...idleRows('started hidden', hidden),
    ...idleRows('30 s after the window closed', closed),
    { work: 'Reopen to sizes', ...reopening, floorIs: 'blank window', target: { betterBy: 2 } },
  ]
}

/** The floor is a process of its own, asked in turn with ours: it shows what busy cores cost. */
async function busyRows(app, users, desktop, upstream) {
  const user = monorepo(1000, false)
  users.push(user)
  user.write({ 'home/.codex/config.toml': `openai_base_url = "${upstream.url}"\n` })
  writeSessions(user, await recordTemplates(), Array(200).fill(500_000), () => false)
  const target = { project: user.project, model: null, profile: null }
  const floor = await startServer(upstream.url)
  const lines = [PROXY_URL, floor.url].map((url) => overHttp(url, 'thread'))

  async function during(work, timers) {
    const samples = timers.map(() => [])
    const end = performance.now() + BUSY_MS
    let isBusy = true
    const keepWorking = async () => {
      while (performance.now() < end) await work()
    }
    const keepAsking = async (time, index) => {
      while (isBusy) samples[index].push(await delay(PACE_MS * (0.5 + Math.random())).then(time))
    }
    await Promise.all([keepWorking().finally(() => (isBusy = false)), ...timers.map(keepAsking)])
    return (share) => samples.map((times) => percentile(times, share))
  }

  try {
    return await inTray(app, user, desktop, async ({ ask }) => {
      const call = async (...call) => assert.ifError(await ask('call', ...call))
      const works = {
        'an audit': () => call('audit.read', { target, tokens: true }),
        async 'a session index'() {
          await call('sessions.rebuild', {})
          await call('sessions.list', { project: null, accept: 'current', limit: 200 })
        },
        async 'measuring and counting'() {
          user.write({ 'home/.codex/AGENTS.md': `Rule ${Math.random()}.\n`.repeat(1000) })
          await call('stack.read', { target, accept: 'current' })
        },
      }
      await ask('open')
      const bodies = bodiesOf(100_000, 'thread')
      const timers = await Promise.all(
        lines.map((line, index) => timerFor(line, bodies, `version-${index + 1}`)),
      )
      await during(() => delay(BUSY_MS), timers)
      const atRest = await during(() => delay(BUSY_MS), timers)
      const rows = []
      for (const [name, work] of Object.entries(works)) {
        const busy = await during(work, timers)
        for (const share of [0.5, 0.99]) {
          const [[ours, floor], [rest, floorAtRest]] = [busy(share), atRest(share)]
          const atMost = rest + Math.max(floor - floorAtRest, 0) + 1
          rows.push({
            work: `Proxy in the app, p${share * 100} during ${name}`,
            ...{ ours, floor, floorIs: 'bare proxy beside it' },
            target: { atMost, is: `${rest.toFixed(1)} at rest, the floor's rise and 1` },
          })
        }
      }
      return rows
    })
  } finally {
    for (const line of lines) line.close()
    floor.stop()
  }
}

export async function run() {
  const app = join(outFolder, 'main/desktop.js')
  const upstream = await startServer()
  const users = [usualUser(upstream.url)]
  const desktop = await startDesktop(users[0])
  try {
    await desktop.addTray()
    return [
      ...(process.env.ONLY === 'busy' ? [] : await trayRows(app, users, desktop, upstream)),
      ...(process.env.ONLY === 'tray' ? [] : await busyRows(app, users, desktop, upstream)),
    ]
  } finally {
    await desktop.stop()
    upstream.stop()
    for (const user of users) user.remove()
  }
}

import { chromium } from '@playwright/test'
import assert from 'node:assert/strict'
import { globSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as delay } from 'node:timers/promises'
import { findChromium } from '../../build/e2e-host.js'
import { OPENCODEX_PAGE, startOpencodex } from '../support/opencodex.ts'
import { repository } from '../support/scratch.ts'
import { cpuMs, mebibytes } from './proxy-client.ts'
import { medians } from './report.ts'
import { APP, inTray, onDesktop, PROXY_URL } from './tray-app.ts'
import { usualUser } from './users.ts'

const ROUNDS = 5
const WATCHED_MS = 4000
/** Longer than the app keeps its tokenizer after a close. */
const CLOSED_MS = 2500
/** V8 gives memory back by itself, some 20 seconds after the last work. */
const SETTLED_MS = 25_000

/** As in the app, its network service has no process of its own. */
const FLOOR = `const { app, BrowserWindow, Menu, Tray } = require('electron')
app.commandLine.appendSwitch('enable-features', 'NetworkServiceInProcess2')
Menu.setApplicationMenu(null)
app.on('window-all-closed', () => {})
app.on('activate', () => new BrowserWindow({ width: 1240, height: 820 }).loadURL('data:text/html,<p elementtiming=text>Blank'))
app.whenReady().then(() => {
  globalThis.tray = new Tray(${JSON.stringify(join(repository, 'resources/icons/tray.png'))})
  tray.setContextMenu(Menu.buildFromTemplate([{ role: 'quit' }]))
})`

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
async function trayRows(users, desktop, upstream) {
  const [user, peerUser] = [usualUser(upstream.url), usualUser(upstream.url)]
  users.push(user, peerUser)
  user.write({ 'floor.cjs': FLOOR })
  const [hidden, closed, reopening] = [{}, {}, {}]
  const peer = await startOpencodex(peerUser, upstream.url)
  try {
    // A start at login follows an earlier use.
    await inTray(APP, user, desktop, ({ ask }) => ask('open'))
    await inTray(join(user.root, 'floor.cjs'), user, desktop, async (floor) => {
      hidden.floor = await idleCost(floor)
      reopening.floor = await timeReopening(floor, 500)
      await delay(1000)
      closed.floor = await idleCost(floor)
    })
    await inTray(APP, user, desktop, async (ours) => {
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

export const run = () => onDesktop(trayRows)

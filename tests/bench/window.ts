import { chromium } from '@playwright/test'
import { appendFileSync, readdirSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as delay } from 'node:timers/promises'
import { findChromium } from '../../build/e2e-host.js'
import { codexBinaries } from '../support/codex.ts'
import { startCommand } from '../support/command.ts'
import { realRequest, startUpstream } from '../support/real-request.ts'
import { launchBlankWindow, launchWindow } from './electron.ts'
import { OPENCODEX_PAGE, startOpencodex } from '../support/opencodex.ts'
import { median, medians, timed } from './report.ts'
import { heavyUser, usualUser } from './users.ts'

const ROUNDS = 5
/** About as long as a person looks at the page before a click. */
const GLANCE_MS = 2500
const QUIET_MS = 300

const OURS = { row: '[data-layer-id="permissions.instructions"]', size: '[data-bytes]' }
const THEIRS = { row: '[data-layer-id="permissions"]', size: '.codex-set-prompt__bytes' }

/** From the click on a layer's switch to the frame in which its size has come or gone. */
function timeSwitch(page, { row, size }) {
  return page.evaluate(
    async ([row, size]) => {
      const hasSize = () => document.querySelector(`${row} ${size}`) !== null
      const hadSize = hasSize()
      const start = performance.now()
      document.querySelector(`${row} [role=switch]`).click()
      while (hasSize() === hadSize) await new Promise(requestAnimationFrame)
      return performance.now() - start
    },
    [row, size],
  )
}

/** Waits for a glance, or less once the app has had no shadow home for a while. */
async function glance({ pid }, glanceMs = GLANCE_MS) {
  const isMeasuring = () => readdirSync('/dev/shm').some((name) => name.includes(`-${pid}-`))
  const start = Date.now()
  let quietSince = start
  while (Date.now() < Math.min(start + glanceMs, quietSince + QUIET_MS)) {
    await delay(20)
    if (isMeasuring()) quietSince = Date.now()
  }
}

function editOutside(scratch) {
  appendFileSync(join(scratch.codexHome, 'AGENTS.md'), `Rule ${Math.random()}.\n`)
}

/** Each timed click leads to a prompt that was never shown before, so none is a plain repeat. */
async function timeSwitches(app, selectors, scratch, glanceMs) {
  const samples = []
  for (let round = 0; round < ROUNDS; round++) {
    await timeSwitch(app.page, selectors)
    await glance(app, 500)
    editOutside(scratch)
    await glance(app, glanceMs)
    samples.push(await timeSwitch(app.page, selectors))
    await delay(100)
  }
  return median(samples)
}

async function timeOutsideEdit({ page }, scratch) {
  const before = await page.getAttribute('[data-total-bytes]', 'data-total-bytes')
  const shown = page.waitForFunction(
    (before) =>
      document.querySelector('[data-total-bytes]').dataset.totalBytes !== before && Date.now(),
    before,
  )
  const start = Date.now()
  editOutside(scratch)
  return (await (await shown).jsonValue()) - start
}

/** The browser is already running, and its own start is not counted. */
async function openInBrowser(browser, { row, size }, start) {
  const page = await browser.newPage({ viewport: { width: 1240, height: 820 } })
  const startedAt = Date.now()
  const server = await start()
  await page.goto(server.url, { waitUntil: 'commit' })
  const shown = await page.waitForFunction(
    (selector) => document.querySelector(selector) && Date.now(),
    `${row} ${size}`,
  )
  const launchMs = (await shown.jsonValue()) - startedAt
  return { page, pid: server.pid, launchMs, stop: () => page.close().then(server.stop) }
}

async function serve(scratch) {
  const server = startCommand(['serve', scratch.project, '--codex', codexBinaries.current], {
    env: scratch.env,
  })
  return { url: await server.firstLine(), pid: server.pid, stop: () => server.stop() }
}

async function whileOpen(opening, work) {
  const app = await opening
  try {
    return await work(app)
  } finally {
    await app.stop()
  }
}

export async function run() {
  const upstream = await startUpstream()
  const browser = await chromium.launch({ executablePath: findChromium() })
  const users = []
  const newUser = (make = usualUser) => users[users.push(make(upstream.url)) - 1]
  const open = {
    window: launchWindow,
    blank: launchBlankWindow,
    browser: (user) => openInBrowser(browser, OURS, () => serve(user)),
    peer: (user) =>
      openInBrowser(browser, THEIRS, async () => ({
        ...(await startOpencodex(user, upstream.url)),
        url: OPENCODEX_PAGE,
      })),
  }
  const timeLaunches = (userFor) =>
    medians(
      ROUNDS,
      Object.fromEntries(
        Object.entries(open).map(([name, start]) => [
          name,
          (round) => whileOpen(start(userFor(name, round)), (app) => app.launchMs),
        ]),
      ),
    )
  const inUse = (host, make, time) => {
    const user = newUser(make)
    return whileOpen(open[host](user), (app) => time(app, user))
  }
  const switches = (host, make, glanceMs) =>
    inUse(host, make, (app, user) =>
      timeSwitches(app, host === 'peer' ? THEIRS : OURS, user, glanceMs),
    )
  const outsideEdits = (app, user) => {
    const plain = newUser()
    const dryRun = () => timed(() => realRequest(codexBinaries.current, plain))
    return medians(ROUNDS, {
      floor: () => glance(app).then(dryRun),
      ours: () => timeOutsideEdit(app, user),
    })
  }

  try {
    const returning = new Map()
    const first = await timeLaunches((name, round) =>
      returning.set(name + round, newUser()).get(name + round),
    )
    const again = await timeLaunches((name, round) => returning.get(name + round))
    const peerSwitch = await switches('peer')
    const launchRow = (work, { window, peer, blank }, betterBy) => ({
      work,
      ours: window,
      peer,
      floor: blank,
      floorIs: 'blank window',
      target: { betterBy },
    })
    const switchRow = (where, ours, peer = peerSwitch) => ({
      work: `Switch to sizes, ${where}`,
      ours,
      peer,
      target: { betterBy: 3 },
    })
    const edit = await inUse('window', usualUser, outsideEdits)
    const dryRun = { floor: edit.floor, floorIs: 'a bare dry run' }
    return [
      launchRow('Launch to sizes, cached', again, 4),
      launchRow('Launch to sizes, first ever', first, 2),
      {
        work: '`serve` to sizes, cached',
        ours: again.browser,
        peer: again.peer,
        target: { betterBy: 4 },
      },
      {
        work: '`serve` to sizes, first ever',
        ours: first.browser,
        peer: first.peer,
        target: { betterBy: 2 },
      },
      switchRow('window', await switches('window')),
      switchRow('browser', await switches('browser')),
      switchRow(
        'large home',
        await switches('window', heavyUser, 2 * GLANCE_MS),
        await switches('peer', heavyUser),
      ),
      {
        ...switchRow('right after an outside edit', await switches('window', usualUser, 0)),
        ...dryRun,
      },
      {
        work: 'Outside edit to sizes',
        ours: edit.ours,
        ...dryRun,
        target: { atMost: edit.floor + 100, is: 'the floor and 100 ms' },
      },
    ]
  } finally {
    await browser.close()
    upstream.close()
    for (const user of users) user.remove()
  }
}

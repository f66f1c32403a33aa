import { chromium } from '@playwright/test'
import { appendFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as delay } from 'node:timers/promises'
import { findChromium } from '../../build/e2e-host.js'
import { codexBinaries } from '../support/codex.ts'
import { startCommand } from '../support/command.ts'
import { startUpstream } from '../support/real-request.ts'
import { launchBlankWindow, launchWindow } from './electron.ts'
import { OPENCODEX_PAGE, startOpencodex } from '../support/opencodex.ts'
import { median, medians } from './report.ts'
import { heavyUser, usualUser } from './users.ts'

const ROUNDS = 5
/** About as long as a person looks at the page before a click. */
const GLANCE_MS = 2500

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

/** Each timed click leads to a prompt that was never shown before, so none is a plain repeat. */
async function timeSwitches(page, selectors, scratch, glanceMs = GLANCE_MS) {
  const samples = []
  for (let round = 0; round < ROUNDS; round++) {
    await timeSwitch(page, selectors)
    await delay(500)
    appendFileSync(join(scratch.codexHome, 'AGENTS.md'), `Rule ${Math.random()}.\n`)
    await delay(glanceMs)
    samples.push(await timeSwitch(page, selectors))
    await delay(500)
  }
  return median(samples)
}

async function timeOutsideEdits(page, scratch) {
  const samples = []
  for (let round = 0; round < ROUNDS; round++) {
    await delay(GLANCE_MS)
    const before = await page.getAttribute('[data-total-bytes]', 'data-total-bytes')
    const shown = page.waitForFunction(
      (before) =>
        document.querySelector('[data-total-bytes]').dataset.totalBytes !== before && Date.now(),
      before,
    )
    const start = Date.now()
    appendFileSync(join(scratch.codexHome, 'AGENTS.md'), `Edit ${round}.\n`)
    samples.push((await (await shown).jsonValue()) - start)
  }
  return median(samples)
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
  return { page, launchMs, stop: () => page.close().then(server.stop) }
}

async function serve(scratch) {
  const server = startCommand(['serve', scratch.project, '--codex', codexBinaries.current], {
    env: scratch.env,
  })
  return { url: await server.firstLine(), stop: () => server.stop() }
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
    return whileOpen(open[host](user), ({ page }) => time(page, user))
  }
  const switches = (host, make, glanceMs) =>
    inUse(host, make, (page, user) =>
      timeSwitches(page, host === 'peer' ? THEIRS : OURS, user, glanceMs),
    )

  try {
    const returning = new Map()
    const first = await timeLaunches((name, round) =>
      returning.set(name + round, newUser()).get(name + round),
    )
    const again = await timeLaunches((name, round) => returning.get(name + round))
    const peerSwitch = await switches('peer')
    const blank = { floorIs: 'blank window' }
    return [
      {
        work: 'Launch to sizes, cached',
        ours: again.window,
        peer: again.peer,
        floor: again.blank,
        ...blank,
      },
      {
        work: 'Launch to sizes, first ever',
        ours: first.window,
        peer: first.peer,
        floor: first.blank,
        ...blank,
      },
      { work: '`serve` to sizes, cached', ours: again.browser, peer: again.peer },
      { work: '`serve` to sizes, first ever', ours: first.browser, peer: first.peer },
      { work: 'Switch to sizes, window', ours: await switches('window'), peer: peerSwitch },
      { work: 'Switch to sizes, browser', ours: await switches('browser'), peer: peerSwitch },
      {
        work: 'Switch to sizes, right after an outside edit',
        ours: await switches('window', usualUser, 0),
        peer: peerSwitch,
      },
      {
        work: 'Switch to sizes, large home',
        ours: await switches('window', heavyUser, 2 * GLANCE_MS),
        peer: await switches('peer', heavyUser),
      },
      { work: 'Outside edit to sizes', ours: await inUse('window', usualUser, timeOutsideEdits) },
    ]
  } finally {
    await browser.close()
    upstream.close()
    for (const user of users) user.remove()
  }
}

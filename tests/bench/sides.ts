// Our window, our page in a browser, opencodex's page and a blank window, each opened alike.
import { chromium } from '@playwright/test'
import { findChromium } from '../../build/e2e-host.js'
import { codexBinaries } from '../support/codex.ts'
import { startCommand } from '../support/command.ts'
import { OPENCODEX_PAGE, startOpencodex } from '../support/opencodex.ts'
import { startUpstream } from '../support/real-request.ts'
import { launchBlankWindow, launchWindow } from './electron.ts'
import { usualUser } from './users.ts'

export const OURS = { row: '[data-layer-id="permissions.instructions"]', size: '[data-bytes]' }
export const THEIRS = { row: '[data-layer-id="permissions"]', size: '.codex-set-prompt__bytes' }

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

export async function whileOpen(opening, work) {
  const app = await opening
  try {
    return await work(app)
  } finally {
    await app.stop()
  }
}

export async function withSides(work) {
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
  try {
    return await work(open, newUser)
  } finally {
    await browser.close()
    upstream.close()
    for (const user of users) user.remove()
  }
}

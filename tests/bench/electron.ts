import { chromium } from '@playwright/test'
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { join } from 'node:path'
import { setTimeout as delay } from 'node:timers/promises'
import { electronFlags, installedElectron } from '../../build/electron.js'
import { outFolder } from '../../build/paths.js'
import { displayEnv } from '../e2e/support/hosts.ts'
import { codexBinaries } from '../support/codex.ts'

/** Longer than each takes to start. */
const UNDISTURBED_MS = { ours: 1300, blank: 600 }

/** Attaches only after the start, and then asks the page when its marked element was painted. */
async function launch(script, args, scratch, undisturbedMs) {
  const startedAt = Date.now()
  const child = spawn(
    installedElectron(),
    [...electronFlags, '--remote-debugging-port=0', script, ...args],
    {
      env: { ...displayEnv, ...scratch.env },
    },
  )
  let output = ''
  child.stderr.on('data', (chunk) => (output += chunk))
  await delay(undisturbedMs)
  const address = () => /(ws:\/\/\S+)\s/.exec(output)?.[1]
  while (!address()) await once(child.stderr, 'data', { signal: AbortSignal.timeout(20_000) })
  const browser = await chromium.connectOverCDP(address())
  const [context] = browser.contexts()
  const page = context.pages()[0] ?? (await context.waitForEvent('page'))
  await page.waitForSelector('[elementtiming]')
  const paintedAt = await page.evaluate(
    () =>
      new Promise((resolve, reject) => {
        setTimeout(reject, 10_000, new Error('Nothing was painted'))
        const report = (list) => resolve(performance.timeOrigin + list.getEntries()[0].startTime)
        new PerformanceObserver(report).observe({ type: 'element', buffered: true })
      }),
  )
  return {
    page,
    pid: child.pid,
    launchMs: paintedAt - startedAt,
    async stop() {
      await browser.close()
      child.kill()
      await once(child, 'exit')
    },
  }
}

export function launchWindow(scratch) {
  const args = [`--codex=${codexBinaries.current}`, `--project=${scratch.project}`]
  return launch(join(outFolder, 'main/desktop.js'), args, scratch, UNDISTURBED_MS.ours)
}

export function launchBlankWindow(scratch) {
  scratch.write({
    'blank.cjs': `const { app, BrowserWindow, Menu } = require('electron')
Menu.setApplicationMenu(null)
app.whenReady().then(() => new BrowserWindow({ width: 1240, height: 820 }).loadURL('data:text/html,<p elementtiming=text>Blank'))`,
  })
  return launch(join(scratch.root, 'blank.cjs'), [], scratch, UNDISTURBED_MS.blank)
}

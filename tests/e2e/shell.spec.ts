import { once } from 'node:events'
import { readdirSync, readFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { join } from 'node:path'
import { findChromium } from '../../build/e2e-host.js'
import { createScratch } from '../support/scratch.ts'
import { startCommand } from '../support/command.ts'
import { displayEnv } from './support/hosts.ts'
import { expect, test as base } from './support/index.ts'
import { defaultHost } from './support/launch.ts'

const test = base.extend({
  /** Another local site, which records what reaches it. */
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  elsewhere: async ({}, use) => {
    const requests = []
    const server = createServer((request, response) =>
      response.end(`${requests.push(request.url)}`),
    )
    await once(server.listen(0, '127.0.0.1'), 'listening')
    await use({ url: `http://127.0.0.1:${server.address().port}/`, requests })
    server.close().closeAllConnections()
  },
})

const call = (page, name, input) =>
  page.evaluate(([name, input]) => window.codexLayers.call(name, input), [name, input])

test('the policy stops injected script and style, and requests to other sites', async ({
  launch,
  elsewhere,
}) => {
  const { page, problems } = await launch()
  const outcome = await page.evaluate(async (url) => {
    const add = (tag, properties) =>
      document.head.appendChild(Object.assign(document.createElement(tag), properties))
    const { nonce } = document.querySelector('meta[property=csp-nonce]')
    add('script', { textContent: 'window.ran = "inline"' })
    add('script', { textContent: 'window.ran = "with the style nonce"', nonce })
    add('style', { textContent: ':root { --injected: yes }' })
    add('style', { textContent: ':root { --library: yes }', nonce })
    document.documentElement.setAttribute('style', '--attribute: yes')
    // A string timer is eval by another name, and one that the debugger's own exemption misses.
    setTimeout('window.ran = "eval"')
    await new Promise((resolve) => setTimeout(resolve))
    await fetch(url, { mode: 'no-cors' }).catch(() => {})
    const style = getComputedStyle(document.documentElement)
    const applied = ['--injected', '--library', '--attribute'].filter((name) =>
      style.getPropertyValue(name),
    )
    return { ran: window.ran, applied }
  }, elsewhere.url)

  expect(outcome).toEqual({ ran: undefined, applied: ['--library', '--attribute'] })
  expect(elsewhere.requests).toEqual([])
  expect(problems).not.toEqual([])
  await page.close()
  problems.length = 0
})

test('a Blob can be saved as a file', async ({ launch }) => {
  const { page, download } = await launch()
  const path = await download(() =>
    page.evaluate(() => {
      const href = URL.createObjectURL(new Blob(['프롬프트\n']))
      Object.assign(document.createElement('a'), { href, download: 'prompt.md' }).click()
    }),
  )
  expect(path).toMatch(/prompt\.md$/)
  expect(readFileSync(path, 'utf8')).toBe('프롬프트\n')
})

test('serve shows the app in a browser, and the page notices when it ends', async ({ launch }) => {
  test.skip(!findChromium() && !process.env.CI, 'Chromium is not installed')
  const { page, kill } = await launch({ host: 'chromium', demo: true })
  await expect(page.getByText(/tokens before your first word/)).toBeVisible()
  expect(await page.context().cookies()).toEqual([])
  await page.waitForLoadState('networkidle')
  await kill()
  await expect(page.getByRole('alert').first()).toContainText('cannot reach')
})

test.describe('the desktop window', () => {
  test.skip(defaultHost !== 'electron', 'needs Electron')

  test('is sandboxed, and gives the page the bridge alone', async ({ launch }) => {
    const { page, electron, scratch } = await launch()
    const window = await electron.browserWindow(page)
    expect(await window.evaluate((self) => self.webContents.getLastWebPreferences())).toMatchObject(
      {
        sandbox: true,
        contextIsolation: true,
        nodeIntegration: false,
        webviewTag: false,
      },
    )
    expect(
      await page.evaluate(() => [typeof require, typeof process, ...Object.keys(self.codexLayers)]),
    ).toEqual(['undefined', 'undefined', 'call', 'listen'])
    expect(await electron.evaluate(({ app }) => app.getPath('userData'))).toBe(
      join(scratch.dataHome, 'electron'),
    )
  })

  test('goes nowhere else and opens no other window', async ({ launch, elsewhere }) => {
    const { page, electron } = await launch()
    const home = page.url()
    const navigation = await electron.evaluateHandle(({ BrowserWindow }) => ({
      prevented: new Promise((resolve) => {
        const [{ webContents }] = BrowserWindow.getAllWindows()
        webContents.once('will-frame-navigate', (event) => resolve(event.defaultPrevented))
      }),
    }))
    expect(await page.evaluate((url) => window.open(url), elsewhere.url)).toBeNull()
    await page.evaluate((url) => void (location.href = url), elsewhere.url)

    expect(await navigation.evaluate(({ prevented }) => prevented)).toBe(true)
    expect(page.url()).toBe(home)
    expect(electron.windows()).toHaveLength(1)
    expect(elsewhere.requests).toEqual([])
  })

  test("keeps Chromium's own networking off", async ({ launch, elsewhere }) => {
    const { electron } = await launch()
    const fetching = electron.evaluate(({ net }, url) => net.fetch(url), elsewhere.url)
    await expect(fetching).rejects.toThrow('ERR_NAME_NOT_RESOLVED')
    expect(elsewhere.requests).toEqual([])
  })

  test('may write to the clipboard, and do nothing else that needs leave', async ({ launch }) => {
    const { page, electron } = await launch()
    await page.evaluate(() => navigator.clipboard.writeText('copied'))
    await expect
      .poll(() => electron.evaluate(({ clipboard }) => clipboard.readText()))
      .toBe('copied')
    await expect(page.evaluate(() => navigator.clipboard.readText())).rejects.toThrow(/denied/)
    expect(await page.evaluate(() => Notification.requestPermission())).toBe('denied')
  })

  test('refuses unknown calls and bad input, and answers again after a reload', async ({
    launch,
  }) => {
    const { page } = await launch()
    for (const name of ['nothing.here', 'constructor', 7]) {
      expect(await call(page, name, {})).toMatchObject({ error: { code: 'unknown-call' } })
    }
    for (const input of [null, { limit: 'all' }, { limit: 1, more: true }]) {
      expect(await call(page, 'history.list', input)).toMatchObject({ ok: false })
    }
    await page.reload()
    expect(await call(page, 'history.list', { limit: 1 })).toMatchObject({ ok: true })
  })

  test('answers no other page', async ({ launch }) => {
    const { page, electron } = await launch()
    const window = await electron.browserWindow(page)
    await window.evaluate((self) => self.loadURL('data:text/html,<title>Other</title>'))
    await expect(page).toHaveTitle('Other')
    expect(await call(page, 'history.list', { limit: 1 })).toMatchObject({
      error: { code: 'foreign-sender' },
    })
  })

  test('opens from the bare command, and a stop removes the demo', async () => {
    const scratch = createScratch({ 'tmp/.keep': '' })
    const tmp = join(scratch.root, 'tmp')
    const env = {
      ...scratch.env,
      ...displayEnv,
      TMPDIR: tmp,
      NODE_DISABLE_COMPILE_CACHE: '1',
      ELECTRON_OVERRIDE_DIST_PATH: process.env.ELECTRON_OVERRIDE_DIST_PATH,
    }
    const command = startCommand(['--demo'], { env })
    // Chromium makes this folder once a page runs.
    const opened = () =>
      readdirSync(tmp, { recursive: true }).some((name) => /Code Cache/.test(name))
    try {
      await expect(() => expect(opened()).toBe(true)).toPass()
      const { status, stderr } = await command.stop('SIGINT')
      expect(status).toBe(0)
      expect(stderr).not.toContain('browser')
      expect(readdirSync(tmp)).toEqual(['.keep'])
    } finally {
      await command.stop()
      scratch.remove()
    }
  })
})

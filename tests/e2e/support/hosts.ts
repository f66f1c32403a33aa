/** The two ways to show the app. Each resolves to `{ page, saveDownload, close, kill }`. */
import { _electron, chromium, expect } from '@playwright/test'
import { once } from 'node:events'
import { homedir } from 'node:os'
import { join } from 'node:path'
import { findChromium } from '../../../build/e2e-host.js'
import { electronFlags, installedElectron } from '../../../build/electron.js'
import { outFolder } from '../../../build/paths.js'
import { startCommand } from '../../support/command.ts'

export const displayEnv = {
  DISPLAY: process.env.DISPLAY,
  WAYLAND_DISPLAY: process.env.WAYLAND_DISPLAY,
  XDG_RUNTIME_DIR: process.env.XDG_RUNTIME_DIR,
  XAUTHORITY: process.env.XAUTHORITY ?? join(homedir(), '.Xauthority'),
}

export async function startElectron({ env, flags, codex, project, colorScheme, size, watch }) {
  const executablePath = installedElectron()
  if (!executablePath) throw new Error('Electron is not installed. Run `npm run test:e2e`.')
  const electron = await _electron.launch({
    executablePath,
    args: [
      ...electronFlags,
      ...flags,
      join(outFolder, 'main/desktop.js'),
      ...(codex ? [`--codex=${codex}`] : []),
      ...(project ? [`--project=${project}`] : []),
    ],
    env: { ...displayEnv, ...env },
    colorScheme,
  })
  const child = electron.process()
  const exited = once(child, 'exit')
  const page = await electron.firstWindow()
  await watch(page)
  await page.waitForURL('app://**')
  if (size) {
    // While the app starts, V8 can collect the inspector's promise and so lose the answer.
    await expect(() =>
      electron.evaluate(({ BrowserWindow }, { width, height }) => {
        BrowserWindow.getAllWindows()[0].setContentSize(width, height)
      }, size),
    ).toPass({ timeout: 20_000 })
    await page.waitForFunction(({ width }) => innerWidth === width, size)
  }

  return {
    page,
    electron,
    exited,
    async saveDownload(action, folder) {
      // Stands in for the user at the native save dialog.
      const download = await electron.evaluateHandle(({ session }, folder) => {
        const path = new Promise((resolve, reject) => {
          session.defaultSession.once('will-download', (_event, item) => {
            item.setSavePath(`${folder}/${item.getFilename()}`)
            item.once('done', (_event, state) =>
              state === 'completed' ? resolve(item.getSavePath()) : reject(new Error(state)),
            )
          })
        })
        return { path }
      }, folder)
      await action()
      return download.evaluate(({ path }) => path)
    },
    close: () => electron.close(),
    async kill() {
      const pid = await electron.evaluate(() => process.pid)
      process.kill(pid, 'SIGKILL')
      await exited
    },
  }
}

export async function startBrowser({ env, codex, project, colorScheme, size, watch }) {
  const executablePath = findChromium()
  if (!executablePath) throw new Error('Chromium was not found. Install it or set CHROMIUM_PATH.')
  const server = startCommand(
    ['serve', ...(codex ? ['--codex', codex] : []), ...(project ? [project] : [])],
    { env },
  )
  const browser = await chromium.launch({
    executablePath,
    args: ['--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'],
  })
  async function close() {
    await browser.close()
    await server.stop()
  }

  try {
    const page = await (await browser.newContext({ colorScheme, viewport: size })).newPage()
    await watch(page)
    await page.goto(await server.firstLine())
    return {
      page,
      async saveDownload(action, folder) {
        const [download] = await Promise.all([page.waitForEvent('download'), action()])
        const path = join(folder, download.suggestedFilename())
        await download.saveAs(path)
        return path
      },
      close,
      kill: () => server.stop('SIGKILL'),
    }
  } catch (error) {
    await close()
    throw error
  }
}

import { app as electron, Menu } from 'electron'
import { mkdirSync } from 'node:fs'
import { flushCompileCache } from 'node:module'
import { join } from 'node:path'
import { parseArgs } from 'node:util'
import { productName } from '../../package.json'
import { createApp } from '../api/app.ts'
import { findHomes } from '../platform/homes.ts'
import { desktop } from './capabilities.ts'
import { serveCalls } from './ipc.ts'
import { createMenu } from './menu.ts'
import { confineChromium, PAGE_URL, servePage } from './session.ts'
import { createWindow } from './window.ts'

export async function start(): Promise<void> {
  const app = createApp({ env: process.env, desktop, ...readArguments() })
  app.warmUp()

  const userData = join(findHomes(process.env).data, 'electron')
  mkdirSync(userData, { recursive: true, mode: 0o700 })
  electron.setPath('userData', userData)
  electron.setName(productName)
  confineChromium()
  // Spares Electron building its default menu.
  Menu.setApplicationMenu(null)

  electron.once('will-quit', (event) => {
    event.preventDefault()
    void app.close().finally(() => electron.exit())
  })

  await electron.whenReady()
  servePage(join(import.meta.dirname, '../renderer'))
  Menu.setApplicationMenu(createMenu())
  const window = createWindow()
  serveCalls(window.webContents, app)
  await window.loadURL(PAGE_URL)
  if (process.connected) process.send?.('loaded')
  flushCompileCache()
}

function readArguments(): { codexPath?: string; project?: string } {
  // Not strict, since Chromium's own switches are among them.
  const { values } = parseArgs({ args: process.argv.slice(1), strict: false })
  const text = (value: unknown) => (typeof value === 'string' ? value : undefined)
  return { codexPath: text(values.codex), project: text(values.project) }
}

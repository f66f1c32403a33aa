import { BaseWindow, app as electron, Menu, powerMonitor } from 'electron'
import { mkdirSync } from 'node:fs'
import { flushCompileCache } from 'node:module'
import { join } from 'node:path'
import { productName } from '../../package.json'
import { createApp } from '../api/app.ts'
import { findHomes } from '../platform/homes.ts'
import { readArguments, type Arguments } from './arguments.ts'
import { desktop } from './capabilities.ts'
import { Lifecycle } from './lifecycle.ts'
import { loginItem, wasOpenedAtLogin } from './login-item.ts'
import { createMenu } from './menu.ts'
import { confineChromium, servePage } from './session.ts'

export async function start(): Promise<void> {
  const args = readArguments()
  const homes = findHomes(process.env)
  const userData = join(homes.data, 'electron')
  mkdirSync(userData, { recursive: true, mode: 0o700 })
  electron.setPath('userData', userData)
  electron.setName(productName)
  // The lock is in userData, so each data folder has its own.
  if (!electron.requestSingleInstanceLock(args)) return electron.exit()

  const app = createApp({
    env: process.env,
    codexPath: args.codexPath,
    project: args.project,
    desktop: { ...desktop, loginItem: args.isDemo ? undefined : loginItem(homes) },
    quit: () => electron.quit(),
  })
  if (!args.isHidden) app.warmUp()
  confineChromium()
  // Spares Electron building its default menu.
  Menu.setApplicationMenu(null)

  const lifecycle = new Lifecycle(app)
  const ready = electron.whenReady().then(() => {
    servePage(join(import.meta.dirname, '../renderer'))
    Menu.setApplicationMenu(createMenu(() => void lifecycle.askToQuit()))
  })
  electron.on('second-instance', (_event, _argv, _folder, theirs) => {
    void ready.then(() => lifecycle.takeOver(theirs as Arguments))
  })
  await ready
  // Electron's own handlers let a second signal cut the restoring of config.toml short.
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => electron.quit())

  const isHidden = args.isHidden || wasOpenedAtLogin()
  if (!isHidden) await lifecycle.open()
  if (process.connected) process.send?.('loaded')
  electron.on('activate', () => void lifecycle.open())
  quitAtLogout()
  await lifecycle.startBackground(isHidden)
  flushCompileCache()
}

function quitAtLogout(): void {
  const quit = (event?: { preventDefault(): void }) => {
    event?.preventDefault()
    electron.quit()
  }
  // Windows tells only windows, so one without a page stays behind to listen.
  if (process.platform === 'win32') new BaseWindow({ show: false }).on('query-session-end', quit)
  else powerMonitor.on('shutdown', quit)
}

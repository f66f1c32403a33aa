import { BaseWindow, app as electron, Menu, powerMonitor } from 'electron'
import { mkdirSync } from 'node:fs'
import { flushCompileCache } from 'node:module'
import { join } from 'node:path'
import { productName } from '../../package.json'
import { createApp } from '../api/app.ts'
import { loginShellPath } from '../codex/find.ts'
import { findHomes, type Homes } from '../platform/homes.ts'
import { readArguments, type Arguments } from './arguments.ts'
import { desktop } from './capabilities.ts'
import { Lifecycle } from './lifecycle.ts'
import { loginItem, wasOpenedAtLogin } from './login-item.ts'
import { createMenu } from './menu.ts'
import { confineChromium, servePage } from './session.ts'

const LAUNCHD_PID = 1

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
  void adoptShellPath(homes)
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
  process.on('message', (message) => message === 'quit' && electron.quit())
  if (process.connected) process.send?.('loaded')
  electron.on('activate', () => void lifecycle.open())
  quitAtLogout()
  await lifecycle.startBackground(isHidden)
  flushCompileCache()
}

/** The Dock gives an app a PATH without Homebrew or npm, which editors and MCP servers need. */
async function adoptShellPath(homes: Homes): Promise<void> {
  const { env, platform, ppid } = process
  if (platform !== 'darwin' || ppid !== LAUNCHD_PID || !env.SHELL) return
  const path = await loginShellPath(env.SHELL, { env, userHome: homes.user })
  if (path) env.PATH = path
}

function quitAtLogout(): void {
  const quit = (event?: { preventDefault(): void }) => {
    // Windows kills at once an app that objects while it has no window in sight.
    if (process.platform !== 'win32') event?.preventDefault()
    electron.quit()
  }
  // Windows tells only windows, so one without a page stays behind to listen.
  if (process.platform === 'win32') new BaseWindow({ show: false }).on('query-session-end', quit)
  else powerMonitor.on('shutdown', quit)
}

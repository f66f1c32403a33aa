import which from 'which'
import { hasDisplay, obtainElectron } from './electron.js'

const CHROMIUM_NAMES = ['chromium', 'chromium-browser', 'google-chrome']

export function findChromium() {
  const names = process.env.CHROMIUM_PATH ? [process.env.CHROMIUM_PATH] : CHROMIUM_NAMES
  return names.map((name) => which.sync(name, { nothrow: true })).find(Boolean)
}

/** The command prefix that gives a program a display, or undefined where none can be had. */
export function displayPrefix() {
  if (hasDisplay()) return []
  const xvfb = which.sync('xvfb-run', { nothrow: true })
  return xvfb ? [xvfb, '--auto-servernum', '--server-args=-screen 0 1920x1200x24'] : undefined
}

/** Where the end-to-end tests can run here: `electron`, `chromium` or `none`, and why not Electron. */
export function chooseHost() {
  const prefix = displayPrefix()
  const { reason } = prefix ? obtainElectron() : { reason: 'There is no display and no xvfb-run' }
  if (!reason) return { host: 'electron', prefix }
  return { host: findChromium() ? 'chromium' : 'none', prefix: [], reason }
}

// Plain JavaScript, because the launcher needs it before there is a build or a supported Node.
// Importing the electron package would not do: it downloads with no deadline, and prints to stdout.
import { spawnSync } from 'node:child_process'
import { existsSync } from 'node:fs'
import { createRequire } from 'node:module'
import { dirname, join } from 'node:path'

const DOWNLOAD_TIMEOUT_MS = 120_000
const EXECUTABLES = { darwin: 'Electron.app/Contents/MacOS/Electron', win32: 'electron.exe' }

/** Chromium refuses to start its sandbox as root. */
export const electronFlags = process.getuid?.() === 0 ? ['--no-sandbox'] : []

export function hasDisplay() {
  const { DISPLAY, WAYLAND_DISPLAY, SSH_CONNECTION } = process.env
  if (process.platform === 'darwin' || process.platform === 'win32') return !SSH_CONNECTION
  return Boolean(DISPLAY || WAYLAND_DISPLAY)
}

export function installedElectron() {
  // The packaged app's command has no other.
  if (process.versions.electron) return process.execPath
  const folder = process.env.ELECTRON_OVERRIDE_DIST_PATH || downloadedFolder()
  const path = folder && join(folder, EXECUTABLES[process.platform] ?? 'electron')
  return path && existsSync(path) ? path : undefined
}

export function obtainElectron() {
  const installed = installedElectron()
  if (installed) return { path: installed }
  const override = process.env.ELECTRON_OVERRIDE_DIST_PATH
  if (override) return { reason: `ELECTRON_OVERRIDE_DIST_PATH (${override}) holds no Electron` }
  const folder = packageFolder()
  if (!folder) return { reason: 'The electron package is not installed' }

  if (process.stderr.isTTY) console.error('Downloading Electron, for at most two minutes…')
  spawnSync(process.execPath, [join(folder, 'install.js')], {
    stdio: 'ignore',
    timeout: DOWNLOAD_TIMEOUT_MS,
  })
  const path = installedElectron()
  return path
    ? { path }
    : { reason: 'Electron could not be downloaded (try `npx install-electron`)' }
}

function downloadedFolder() {
  const folder = packageFolder()
  // Electron's installer writes path.txt last, so half a download does not count.
  return folder && existsSync(join(folder, 'path.txt')) ? join(folder, 'dist') : undefined
}

function packageFolder() {
  try {
    return dirname(createRequire(import.meta.url).resolve('electron/package.json'))
  } catch {
    return undefined
  }
}

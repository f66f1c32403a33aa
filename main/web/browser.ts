import { spawn } from 'node:child_process'
import { hasDisplay } from '../../build/electron.js'
import { windowsProgram } from '../platform/programs.ts'

/** Opens `url` where there is a browser to open. The caller has printed it, so failing is harmless. */
export function openBrowser(url: string): void {
  const command = browserCommand()
  if (!command) return
  spawn(command, [url], { stdio: 'ignore', detached: true })
    .on('error', () => {})
    .unref()
}

function browserCommand(): string | undefined {
  // Remote editors set BROWSER to a program that opens the URL on the user's side.
  if (process.env.BROWSER) return process.env.BROWSER
  if (process.env.WSL_DISTRO_NAME) return 'explorer.exe'
  if (!hasDisplay()) return undefined
  if (process.platform === 'win32') return windowsProgram('explorer.exe')
  return process.platform === 'darwin' ? 'open' : 'xdg-open'
}

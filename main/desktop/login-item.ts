import { app } from 'electron'
import { join } from 'node:path'
import { electronFlags } from '../../build/electron.js'
import { autostartEntry, type LoginItem } from '../platform/autostart.ts'
import { Failure } from '../platform/failure.ts'
import type { Homes } from '../platform/homes.ts'

/** Undefined on macOS outside an app bundle, where the login item would be a bare Electron. */
export function loginItem(homes: Homes): LoginItem | undefined {
  const script = process.defaultApp ? [join(import.meta.dirname, 'desktop.js')] : []
  if (process.platform === 'darwin') return process.defaultApp ? undefined : systemItem({})
  if (process.platform === 'win32') {
    // The entry is named by this id, which every Electron that runs a script otherwise shares.
    if (process.defaultApp) app.setAppUserModelId('codex-prompt-layers')
    // Electron quotes each argument, though its documentation says that the caller must.
    return systemItem({ args: [...script, '--hidden'] })
  }

  const command = [process.execPath, ...electronFlags, ...script, '--hidden']
  return autostartEntry({ command, env: {} }, process.env, homes)
}

/** macOS gives a login item no arguments, so there is no `--hidden` to find. */
export function wasOpenedAtLogin(): boolean {
  return process.platform === 'darwin' && app.getLoginItemSettings().wasOpenedAtLogin
}

function systemItem(options: { args?: string[] }): LoginItem {
  const isOn = () => app.getLoginItemSettings(options).openAtLogin
  return {
    isOn,
    set(openAtLogin) {
      app.setLoginItemSettings({ ...options, openAtLogin })
      if (isOn() === openAtLogin) return Promise.resolve()
      const message = 'The system did not take the change. Allow it in its list of login items.'
      return Promise.reject(new Failure('login-item-refused', message))
    },
  }
}

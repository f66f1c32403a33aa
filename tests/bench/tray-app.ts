// The app, started hidden on a desktop with a tray.
import { spawn } from 'node:child_process'
import { on, once } from 'node:events'
import { join } from 'node:path'
import { setTimeout as delay } from 'node:timers/promises'
import { electronFlags, installedElectron } from '../../build/electron.js'
import { outFolder } from '../../build/paths.js'
import { startDesktop } from '../e2e/support/desktop.ts'
import { codexBinaries } from '../support/codex.ts'
import { createScratch } from '../support/scratch.ts'
import { startServer } from './proxy-client.ts'

export const APP = join(outFolder, 'main/desktop.js')
export const PROXY_URL = 'http://127.0.0.1:10417/v1'
const STARTED_MS = 3000

export async function inTray(script, user, desktop, work) {
  const hands = ['--require', join(import.meta.dirname, 'tray-hands.cjs')]
  const args = ['--hidden', `--codex=${codexBinaries.current}`, `--project=${user.project}`]
  const child = spawn(installedElectron(), [...electronFlags, ...hands, script, ...args], {
    env: { ...user.env, ...desktop.env },
    stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
  })
  const exited = once(child, 'exit')
  async function ask(...request) {
    child.send(request)
    for await (const [message] of on(child, 'message', { signal: AbortSignal.timeout(60_000) }))
      if (message !== 'loaded') return message.answer
  }
  try {
    await delay(STARTED_MS)
    return await work({ pid: child.pid, ask })
  } finally {
    child.kill()
    await exited
  }
}

/** The users that `work` adds to its list are removed afterwards. */
export async function onDesktop(work) {
  const upstream = await startServer()
  const users = [createScratch()]
  const desktop = await startDesktop(users[0])
  try {
    await desktop.addTray()
    return await work(users, desktop, upstream)
  } finally {
    await desktop.stop()
    upstream.stop()
    for (const user of users) user.remove()
  }
}

/** Whether anything shows tray icons. On Linux, Electron makes a Tray without complaint either way. */
import { execFile } from 'node:child_process'
import { promisify } from 'node:util'
import { runJob } from '../platform/worker.ts'
import xembedWorker from './xembed-worker.ts?modulePath'

/** Generous, since a busy machine must not pass for one without a tray. */
const TIMEOUT_MS = 10_000

/** Asked each time it matters, since a panel may start after us or be removed. */
export async function hasTrayHost(): Promise<boolean> {
  if (process.platform !== 'linux') return true
  const answers = [hasStatusNotifierHost(), hasXEmbedHost()].map((answer) =>
    answer.catch(() => false),
  )
  return (await Promise.all(answers)).includes(true)
}

async function hasStatusNotifierHost(): Promise<boolean> {
  const { stdout } = await promisify(execFile)(
    'dbus-send',
    [
      '--session',
      '--print-reply',
      '--dest=org.kde.StatusNotifierWatcher',
      '/StatusNotifierWatcher',
      'org.freedesktop.DBus.Properties.Get',
      'string:org.kde.StatusNotifierWatcher',
      'string:IsStatusNotifierHostRegistered',
    ],
    { timeout: TIMEOUT_MS },
  )
  return stdout.includes('boolean true')
}

/** On a thread that ends, because the X client would otherwise stay in memory while we idle. */
async function hasXEmbedHost(): Promise<boolean> {
  if (!process.env.DISPLAY) return false
  return runJob(xembedWorker, null, () => undefined, AbortSignal.timeout(TIMEOUT_MS))
}

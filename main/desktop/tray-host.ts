/** Whether anything shows tray icons. On Linux, Electron makes a Tray without complaint either way. */
import { execFile } from 'node:child_process'
import { setTimeout } from 'node:timers/promises'
import { promisify } from 'node:util'

const TIMEOUT_MS = 2000

/** Asked each time it matters, since a panel may start after us or be removed. */
export async function hasTrayHost(): Promise<boolean> {
  if (process.platform !== 'linux') return true
  const answers = [hasStatusNotifierHost(), hasXEmbedHost()].map((answer) =>
    Promise.race([answer.catch(() => false), setTimeout(TIMEOUT_MS, false)]),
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

async function hasXEmbedHost(): Promise<boolean> {
  if (!process.env.DISPLAY) return false
  const { default: x11 } = await import('x11')
  const { promise, resolve, reject } = Promise.withResolvers<boolean>()
  const client = x11.createClient({ shm: false, disableBigRequests: true }, (error) => {
    if (error) return reject(error)
    client.InternAtom(false, `_NET_SYSTEM_TRAY_S${client.screenNum}`, (error, atom) => {
      if (error) return reject(error)
      client.GetSelectionOwner(atom, (error, owner) => {
        client.terminate()
        resolve(!error && owner !== 0)
      })
    })
  })
  client.on('error', reject)
  return promise
}

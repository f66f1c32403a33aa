import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { homedir } from 'node:os'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { electronFlags, hasDisplay, obtainElectron } from '../../../build/electron.js'
import { errorMessage, Failure } from '../../platform/failure.ts'
import { withLaunch, type Launch, type LaunchOptions } from '../launch.ts'

const START_TIMEOUT_MS = 60_000
const ALREADY_RUNNING =
  'Codex Prompt Layers is already running, so its window was brought forward. It keeps the Codex and the Codex home that it started with.'
const CHROMIUM_LOG_PREFIX = /^\[\d+[:/].*?\] /

export function open(options: LaunchOptions, dir?: string): Promise<void> {
  return withLaunch(options, dir, async (launch) => {
    const reason = await runWindow(launch, options)
    if (reason === undefined) return

    console.error(`${reason}, so the app is served to your browser instead.`)
    const { serveUntilStopped } = await import('./serve.ts')
    const { openBrowser } = await import('../../web/browser.ts')
    await serveUntilStopped(launch, 0, ({ url, oneTimeUrl }) => {
      console.log(url)
      openBrowser(oneTimeUrl)
    })
  })
}

/** Resolves when the app has quit or has been found running, or with the reason why there can be none. */
async function runWindow(launch: Launch, options: LaunchOptions): Promise<string | undefined> {
  if (!hasDisplay()) return 'There is no display'
  const electron = obtainElectron()
  if (electron.path === undefined) return electron.reason

  const child = spawnElectron(electron.path, launch, options)
  const seen = { window: false, stop: false, complaint: '' }
  const deadline = setTimeout(() => child.kill('SIGKILL'), START_TIMEOUT_MS)
  createInterface(child.stderr!).on('line', (line) => {
    // Chromium's log is noise unless the start fails, and its lines about D-Bus are noise even then.
    if (!line.includes('dbus')) seen.complaint ||= line.replace(CHROMIUM_LOG_PREFIX, '').trim()
    if (seen.window && !CHROMIUM_LOG_PREFIX.test(line)) console.error(line)
  })
  child.once('message', () => {
    seen.window = true
    clearTimeout(deadline)
  })
  void launch.stopped.then(() => {
    seen.stop = true
    // On Windows a signal would end the app before it gave Codex its base URL back.
    if (seen.window) child.send('quit', () => undefined)
    else child.kill()
  })

  const ending = await once(child, 'close').then(
    ([code, signal]) => (code === 0 ? undefined : String(signal ?? `exit status ${code}`)),
    errorMessage,
  )
  clearTimeout(deadline)
  // A second launch hands its folder to the first, and ends well without a window of its own.
  if (!seen.stop && !seen.window && ending === undefined) console.error(ALREADY_RUNNING)
  if (seen.stop || ending === undefined) return undefined
  if (!seen.window) return `Electron could not start (${seen.complaint || ending})`
  throw new Failure('window-crashed', `The window ended unexpectedly (${ending}). Open it again.`)
}

function spawnElectron(path: string, { env, codexPath, project }: Launch, { demo }: LaunchOptions) {
  const args = [
    ...electronFlags,
    join(import.meta.dirname, 'desktop.js'),
    ...(codexPath ? [`--codex=${codexPath}`] : []),
    ...(demo ? ['--demo'] : []),
    ...(project ? [`--project=${project}`] : []),
  ]
  return spawn(path, args, {
    // The window's one message says that its page has loaded.
    stdio: ['ignore', 'inherit', 'pipe', 'ipc'],
    env: {
      // A demo has a HOME of its own, but X11 still needs the user's key to the display.
      XAUTHORITY: join(homedir(), '.Xauthority'),
      ...process.env,
      ...env,
      ELECTRON_RUN_AS_NODE: undefined,
    },
  })
}

import { readFileSync } from 'node:fs'
import { expect, onTestFinished } from 'vitest'
import { freePort } from '../../main/platform/free-port.ts'
import { SettingsStore } from '../../main/platform/storage/settings.ts'
import { urlFor } from '../../main/proxy/routing.ts'
import { cli, openApp, scratchUser } from '../support/app.ts'
import { startCommand } from '../support/command.ts'

export const CONFIG = 'home/.codex/config.toml'
const NO_CODEX = '/no/codex'
/** A process may take seconds to start on a busy machine. */
export const PATIENTLY = { timeout: 20_000 }

/** A scratch user whose proxy has a free port, so that nothing ever tries the default one. */
export async function proxyUser(config, files = {}) {
  const scratch = scratchUser({ [CONFIG]: config, ...files })
  const port = await freePort()
  const settings = new SettingsStore(scratch.dataHome)
  settings.put('proxy-port', port)
  settings.close()
  let opened = openApp(scratch, { codex: NO_CODEX })
  const call = (name, input) => opened.call(name, input)
  /** Of a proxy in another process. */
  const pid = async () => (await call('proxy.read')).state.pid
  // A stand-in is no child of ours. It leaves when it is not needed, or else when told to.
  onTestFinished(async () => {
    const left = await pid()
    if (left) process.kill(left, 'SIGTERM')
    await expect.poll(pid, PATIENTLY).toBeUndefined()
  })
  return {
    scratch,
    port,
    url: urlFor(port),
    call,
    pid,
    async quitAndReopen() {
      await opened.app.close()
      opened = openApp(scratch, { codex: NO_CODEX })
    },
    config: () => readFileSync(scratch.configPath, 'utf8'),
    cli: (args, options) => cli(scratch, args, { codex: NO_CODEX, ...options }),
    async start(args = [], env = {}) {
      const command = startCommand(['proxy', ...args, '--codex', NO_CODEX], {
        env: { ...scratch.env, ...env },
      })
      onTestFinished(() => command.stop())
      return { ...command, url: await command.firstLine() }
    },
  }
}

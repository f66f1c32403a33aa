import { spawn } from 'node:child_process'
import type { Socket } from 'node:net'
import type { Environment } from '../platform/homes.ts'
import { cliCommand } from '../platform/self.ts'

/** Reads one line. If the pipe ends without it, we are dead, and it runs its arguments. */
const WAIT_IN_SHELL = 'trap "" INT TERM HUP; read -r line && exit; trap - INT TERM HUP; exec "$@"'
const WAIT_IN_NODE = `let isDismissed = false
process.stdin.on('data', () => (isDismissed = true)).on('close', () => {
  const [command, ...args] = process.argv.slice(1)
  if (!isDismissed) require('node:child_process').spawn(command, args, { detached: true, stdio: 'ignore', windowsHide: true }).unref()
})`

/** Runs `codex-layers ARGS` if this process dies before it calls the function that is returned. */
export function postGuardian(args: readonly string[], env: Environment): () => void {
  const cli = cliCommand()
  // A shell waits in under a megabyte; Node would take forty.
  const [command, ...waiting] =
    process.platform === 'win32'
      ? [process.execPath, '-e', WAIT_IN_NODE]
      : ['/bin/sh', '-c', WAIT_IN_SHELL, 'codex-layers-guardian']
  const guardian = spawn(command ?? '', [...waiting, ...cli.command, ...args], {
    env: { ...env, ...cli.env },
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
    windowsHide: true,
  })
  guardian.on('error', (error) =>
    console.error(`The proxy's watcher could not start: ${error.message}`),
  )
  guardian.stdin.on('error', () => undefined)
  guardian.unref()
  ;(guardian.stdin as Socket).unref()
  return () => guardian.stdin.end('dismissed\n')
}

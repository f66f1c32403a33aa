import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { outFolder, root } from '../../build/paths.js'

const GAUGE = `process.on('SIGUSR2', () => { gc(); gc(); console.log(JSON.stringify(process.memoryUsage())) })`

/** Makes Node answer SIGUSR2 with a line of its memory use, after collecting garbage. */
export const MEMORY_GAUGE = ['--expose-gc', '--import', `data:text/javascript,${GAUGE}`]

/** Starts the built `codex-layers` for a command that stays, such as `serve`. */
export function startCommand(args, { env, cwd, nodeArgs = [] }) {
  const child = spawn(process.execPath, [...nodeArgs, join(root, 'build/launcher.js'), ...args], {
    cwd,
    env: { ...env, CODEX_LAYERS_OUT: outFolder },
    stdio: ['ignore', 'pipe', 'pipe'],
  })
  let stderr = ''
  child.stderr.setEncoding('utf8').on('data', (text) => (stderr += text))
  const ended = once(child, 'close').then(([status]) => ({ status, stderr }))
  const lines = createInterface(child.stdout)
  const line = once(lines, 'line')
  return {
    pid: child.pid,
    ended,
    lines,
    firstLine: () =>
      Promise.race([
        line.then(([text]) => text),
        ended.then(() => Promise.reject(new Error(`codex-layers printed nothing:\n${stderr}`))),
      ]),
    stop(signal = 'SIGTERM') {
      child.kill(signal)
      return ended
    },
  }
}

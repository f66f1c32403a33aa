import { execFileSync, spawn } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, mkdirSync, readdirSync, symlinkSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { setTimeout as delay } from 'node:timers/promises'
import { codexBinaries } from './codex.ts'
import { repository } from './scratch.ts'

const PACKAGE = '@bitkyc08/opencodex'
const VERSION = '2.100.40'
const PORT = 10100
const folder = join(repository, 'node_modules/.cache', `opencodex-${VERSION}`)
const modules = join(folder, 'node_modules')

export const OPENCODEX_PAGE = `http://127.0.0.1:${PORT}/#codex-set/prompt`

export const hasOpencodex = existsSync(join(modules, PACKAGE))

export function installOpencodex() {
  if (hasOpencodex) return
  mkdirSync(folder, { recursive: true })
  const args = ['install', '--prefix', folder, '--ignore-scripts', `${PACKAGE}@${VERSION}`]
  execFileSync('npm', args, { stdio: ['ignore', 2, 2] })
}

function bun() {
  return join(modules, '@oven', readdirSync(join(modules, '@oven')).sort()[0], 'bin/bun')
}

/** The command and arguments that run `script` with opencodex's own prompt module as `ocx`. */
export function opencodexScript(script) {
  const source = JSON.stringify(join(modules, PACKAGE, 'src/codex/prompt-layers.ts'))
  return [bun(), ['-e', `const ocx = await import(${source}); ${script}`]]
}

/** Evaluates `expression` in such a script, for a scratch user. */
export function askOpencodex(scratch, expression) {
  const command = opencodexScript(`console.log(JSON.stringify(${expression}))`)
  return JSON.parse(execFileSync(...command, { env: scratch.env, cwd: scratch.home }))
}

/** Starts it for a scratch user, with its Codex routing off. Resolves when it answers. */
export async function startOpencodex(scratch, upstreamUrl) {
  const bin = join(scratch.root, 'bin')
  if (!existsSync(bin)) {
    const mock = {
      adapter: 'openai-responses',
      baseUrl: upstreamUrl,
      apiKey: 'dummy-key',
      allowPrivateNetwork: true,
      models: ['m1'],
    }
    const config = {
      port: PORT,
      defaultProvider: 'mock',
      providers: { mock },
      clientIntegrations: { codex: false },
      codexAutoStart: false,
    }
    scratch.write({ 'home/.opencodex/config.json': JSON.stringify(config) })
    mkdirSync(bin)
    symlinkSync(codexBinaries.current, join(bin, 'codex'))
  }
  const server = spawn(bun(), [join(modules, PACKAGE, 'src/cli/index.ts'), 'start'], {
    cwd: scratch.home,
    detached: true,
    stdio: 'ignore',
    env: {
      ...scratch.env,
      PATH: bin + delimiter + scratch.env.PATH,
      OCX_DISABLE_UPDATE_CHECK: '1',
    },
  })
  const exited = once(server, 'exit')
  const stop = async () => {
    process.kill(-server.pid, 'SIGTERM')
    await exited
  }
  for (let attempt = 0; attempt < 3000; attempt++) {
    const answer = await fetch(`http://127.0.0.1:${PORT}/healthz`).catch(() => null)
    if (answer?.ok) return { pid: server.pid, stop }
    await delay(10)
  }
  await stop()
  throw new Error('opencodex did not start')
}

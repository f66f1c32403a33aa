import { spawn } from 'node:child_process'
import { EventEmitter, once } from 'node:events'
import { createInterface } from 'node:readline'
import { codexBinaries } from './codex.ts'

function dummyToken(claims) {
  const parts = [{ alg: 'none' }, claims].map((part) => Buffer.from(JSON.stringify(part)))
  return `${parts.map((part) => part.toString('base64url')).join('.')}.dummy`
}

/** auth.json for each way to sign in, with credentials that are good nowhere. */
export function authJson(login) {
  if (login === 'api-key') return JSON.stringify({ OPENAI_API_KEY: 'dummy-key' })
  const token = dummyToken({
    exp: 4_102_444_800,
    'https://api.openai.com/auth': { chatgpt_plan_type: 'pro', chatgpt_account_id: 'dummy' },
  })
  return JSON.stringify({
    auth_mode: 'chatgpt',
    tokens: { id_token: token, access_token: token, refresh_token: 'dummy', account_id: 'dummy' },
    last_refresh: new Date().toISOString(),
  })
}

/** Arguments and variables that keep everything but model requests on the mock upstream. */
export function offlineCodex(upstream) {
  const settings = [
    `chatgpt_base_url="${upstream.origin}/backend-api/"`,
    ...['shell_snapshot', 'plugins', 'apps'].map((feature) => `features.${feature}=false`),
  ]
  return {
    args: settings.flatMap((setting) => ['-c', setting]),
    env: { HTTPS_PROXY: upstream.origin, NO_PROXY: '127.0.0.1', GIT_ALLOW_PROTOCOL: 'none' },
  }
}

/**
 * One thread in a real Codex, for a scratch user. Its model requests go to `baseUrl`, or where
 * config.toml says. `resume` or `fork` is the id of an earlier thread, and `params` go to the call
 * that opens it. The caller must `close` it.
 */
export async function startConversation(scratch, upstream, options = {}) {
  const { codex = codexBinaries.current, login = 'api-key', baseUrl, resume, args = [] } = options
  scratch.write({ 'home/.codex/auth.json': authJson(login) })
  const offline = offlineCodex(upstream)
  const routing = baseUrl ? ['-c', `openai_base_url="${baseUrl}"`] : []
  const child = spawn(codex, [...offline.args, ...routing, ...args, 'app-server'], {
    cwd: scratch.project,
    env: { ...scratch.env, ...offline.env },
    stdio: ['pipe', 'pipe', 'ignore'],
  })
  const exited = once(child, 'exit')
  const messages = new EventEmitter()
  createInterface(child.stdout).on('line', (line) => {
    const message = JSON.parse(line)
    const { id, method, params } = message
    messages.emit(method ? `${method} ${params?.threadId}` : `reply ${id}`, message)
  })
  const next = async (name) => {
    const ended = exited.then(() => Promise.reject(new Error(`Codex ended before "${name}"`)))
    return (await Promise.race([once(messages, name), ended]))[0]
  }
  const send = (message) => child.stdin.write(`${JSON.stringify(message)}\n`)
  let lastId = 0
  const ask = async (method, params) => {
    send({ id: ++lastId, method, params })
    const { result, error } = await next(`reply ${lastId}`)
    if (error) throw new Error(error.message)
    return result
  }

  await ask('initialize', {
    clientInfo: { name: options.client ?? 'test', version: '1' },
    capabilities: { experimentalApi: options.isExperimental ?? false },
  })
  send({ method: 'initialized' })
  const opening = resume ? 'resume' : options.fork ? 'fork' : 'start'
  const { thread } = await ask(`thread/${opening}`, {
    threadId: resume ?? options.fork,
    ...options.params,
  })
  const threadId = thread.id
  const turn = async (method, params) => {
    const [done] = await Promise.all([
      next(`turn/completed ${threadId}`),
      ask(method, { threadId, ...params }),
    ])
    return done.params.turn
  }
  return {
    threadId,
    ask,
    /** Asks, and waits for the end of the turn that this starts. */
    turn,
    /** Gives the finished turn: `{ status, error }`. */
    say: (text, params) => turn('turn/start', { input: [{ type: 'text', text }], ...params }),
    compact: () => turn('thread/compact/start'),
    /** Makes Codex read its skills again now, so that the next turn knows of a change. */
    reloadSkills: () => ask('skills/list', { cwds: [scratch.project], forceReload: true }),
    async close() {
      child.stdin.end()
      const deadline = setTimeout(() => child.kill('SIGKILL'), 3000)
      await exited
      clearTimeout(deadline)
    },
  }
}

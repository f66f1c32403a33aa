import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { createInterface } from 'node:readline'

/** One command hook for each event. */
export function hooksJson(handlers) {
  const group = ({ matcher, ...handler }) => [{ matcher, hooks: [{ type: 'command', ...handler }] }]
  return JSON.stringify({
    hooks: Object.fromEntries(
      Object.entries(handlers).map(([event, handler]) => [event, group(handler)]),
    ),
  })
}

/** What Codex lists in the scratch user's own home, with none of the product's code involved. */
export async function realHooks(codex, scratch, cwd = scratch.project) {
  const env = { ...scratch.env, HTTPS_PROXY: 'http://127.0.0.1:9', GIT_ALLOW_PROTOCOL: 'none' }
  const server = spawn(codex, ['app-server'], { env, cwd, stdio: ['pipe', 'pipe', 'ignore'] })
  const exited = once(server, 'exit')
  const send = (message) => server.stdin.write(`${JSON.stringify(message)}\n`)
  send({ id: 1, method: 'initialize', params: { clientInfo: { name: 'test', version: '1' } } })
  send({ id: 2, method: 'hooks/list', params: { cwds: [cwd] } })
  try {
    for await (const line of createInterface({ input: server.stdout })) {
      const { id, result } = JSON.parse(line)
      if (id === 2) return result.data[0].hooks
    }
    throw new Error('Codex listed no hooks')
  } finally {
    server.kill('SIGKILL')
    await exited
  }
}

/** What Codex writes when a person trusts these hooks. */
export function trustRecords(hooks) {
  const record = ({ key, currentHash }) => {
    // Newer versions also hash the files of a hook's plugin.
    const [entry, content] = currentHash.split('/')
    const ofContent = content ? `trusted_content_hash = "${content}"\n` : ''
    return `[hooks.state."${key}"]\ntrusted_hash = "${entry}"\n${ofContent}`
  }
  return hooks.map(record).join('')
}

/** A handler that gives the model this text, which must hold no single quote. */
export function contextHook(hookEventName, additionalContext) {
  const output = { hookSpecificOutput: { hookEventName, additionalContext } }
  return { command: `echo '${JSON.stringify(output)}'` }
}

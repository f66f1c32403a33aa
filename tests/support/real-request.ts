import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { createServer } from 'node:http'
import { createInterface } from 'node:readline'

/** Stands in for OpenAI's server: it takes Codex's first model request and answers nothing. */
export async function startUpstream() {
  const first = Promise.withResolvers()
  const seen = []
  const server = createServer(async (request, response) => {
    seen.push(`${request.method} ${request.url}`)
    const body = Buffer.concat(await request.toArray().catch(() => [])).toString()
    const isTurn = request.url.endsWith('/responses') && !request.headers['x-openai-subagent']
    if (isTurn && body.includes('the first word')) first.resolve(JSON.parse(body))
    else response.writeHead(404).end()
  })
  server.on('upgrade', (request, socket) => {
    seen.push(`UPGRADE ${request.url}`)
    socket.on('error', () => undefined).end('HTTP/1.1 426 No\r\ncontent-length: 0\r\n\r\n')
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const origin = `http://127.0.0.1:${server.address().port}`
  return {
    origin,
    url: `${origin}/v1`,
    seen,
    first: first.promise,
    close() {
      server.closeAllConnections()
      server.close()
    },
  }
}

/**
 * What Codex really sends from the scratch user's own home, with none of the product's code
 * involved: `[label, text]` for each layer. It writes in that home, as real use does.
 */
export async function realRequest(binary, scratch, options = {}) {
  const { cwd = scratch.project, model, profile, env = {} } = options
  const upstream = options.upstream ?? (await startUpstream())
  const args = ['-c', `openai_base_url="${upstream.url}"`, '-c', 'features.shell_snapshot=false']
  for (const override of options.overrides ?? []) args.push('-c', override)
  if (model) args.push('-c', `model="${model}"`)
  // Only `exec` and the TUI take a profile.
  if (profile) args.push('-p', profile, 'exec', '--skip-git-repo-check', 'the first word')
  else args.push('app-server')
  const codex = spawn(binary, args, {
    cwd,
    detached: true,
    env: {
      ...scratch.env,
      HTTPS_PROXY: upstream.origin,
      GIT_ALLOW_PROTOCOL: 'none',
      NO_PROXY: '127.0.0.1',
      ...env,
    },
  })
  const exited = once(codex, 'exit')
  let complaint = ''
  codex.stderr.on('data', (chunk) => (complaint += chunk))
  const refused = Promise.withResolvers()
  void exited.then(() => refused.reject(new Error(`Codex ended: ${complaint}`)))
  if (profile) codex.stdin.end()
  else converse(codex, refused.reject)
  try {
    return layersOf(await Promise.race([upstream.first, refused.promise]))
  } finally {
    refused.promise.catch(() => undefined)
    if (codex.exitCode === null) process.kill(-codex.pid, 'SIGKILL')
    await exited
    upstream.close()
  }
}

function converse(codex, fail) {
  const send = (message) => codex.stdin.write(`${JSON.stringify(message)}\n`)
  codex.stdin.on('error', () => undefined)
  createInterface({ input: codex.stdout }).on('line', (line) => {
    const { id, result, error } = JSON.parse(line)
    if (error) fail(new Error(error.message))
    else if (id === 1) {
      send({ method: 'initialized' })
      send({ id: 2, method: 'thread/start', params: {} })
    } else if (id === 2) {
      const input = [{ type: 'text', text: 'the first word' }]
      send({ id: 3, method: 'turn/start', params: { threadId: result.thread.id, input } })
    }
  })
  send({ id: 1, method: 'initialize', params: { clientInfo: { name: 'test', version: '1' } } })
}

function layersOf({ tools, instructions, input }) {
  const layers = input.flatMap((item) => {
    if (item.tools) return [['tools', JSON.stringify(item.tools)]]
    const labels = item.internal_chat_message_metadata_passthrough?.content_item_kinds
    return (item.content ?? []).map(({ text }, index) => [labels?.[index], text])
  })
  return [
    ...(tools?.length ? [['tools', JSON.stringify(tools)]] : []),
    ...(instructions ? [['model.base_instructions', instructions]] : []),
    ...layers.filter(([, text]) => text !== 'the first word'),
  ]
}

import { spawn as spawnProcess } from 'node:child_process'
import { once } from 'node:events'
import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { zstdCompressSync, zstdDecompressSync } from 'node:zlib'
import { codexBinaries } from './codex.ts'
import { authJson, offlineCodex, startConversation } from './conversation.ts'
import { startMockUpstream } from './upstream.ts'

const UNSANDBOXED = ['-c', 'sandbox_mode="danger-full-access"', '-c', 'approval_policy="never"']

/** A patch in Codex's format that creates these files. */
export function addFiles(files) {
  const added = Object.entries(files).flatMap(([path, text]) => [
    `*** Add File: ${path}`,
    ...text
      .replace(/\n$/, '')
      .split('\n')
      .map((line) => `+${line}`),
  ])
  return ['*** Begin Patch', ...added, '*** End Patch'].join('\n')
}

/** Most models reach their tools through a script; gpt-5.5 calls them directly. */
function callFor({ run, patch, spawn, item }, callId, isDirect) {
  const custom = (name, input) => ({ type: 'custom_tool_call', call_id: callId, name, input })
  const call = (name, input) => ({
    type: 'function_call',
    call_id: callId,
    name,
    arguments: JSON.stringify(input),
  })
  const script = (name, input) =>
    custom('exec', `text(await tools.${name}(${JSON.stringify(input)}))`)
  if (run) return (isDirect ? call : script)('exec_command', { cmd: run, login: false })
  if (patch) return (isDirect ? custom : script)('apply_patch', patch)
  if (!spawn) return item
  const task = { task_name: callId, message: spawn.task, fork_turns: spawn.forkTurns ?? 'none' }
  return { ...call('spawn_agent', task), namespace: 'collaboration' }
}

/**
 * Has a real Codex write a session into the scratch user's home. Gives `{ id, path, requests }`,
 * the last as the mock upstream got them, sub-agents' included.
 *
 * A step is a message to send, `{ compact: true }`, `{ archive: true }`, a function of the
 * conversation, or `{ say, calls, reply, usage: [input, cached], params }`. The model makes `calls`
 * one by one: `{ run: COMMAND }`, `{ patch: TEXT }`, `{ spawn: { task, forkTurns } }` or `{ item }`.
 * A step's `answer(conversation)` replaces the upstream's, and `outcome` is how its turn must end.
 * `options` are those of `startConversation`, such as `codex`, `resume`, `fork` and `client`,
 * and `isCustomProvider`.
 */
export async function recordSession(scratch, steps, options = {}) {
  let conversation
  let step = {}
  let calls = []
  let callCount = 0
  const upstream = await startMockUpstream({
    answer({ body }) {
      if (body.client_metadata?.thread_id !== conversation.threadId) return {}
      if (step.answer) return step.answer(conversation)
      const next = calls.shift()
      const items = next && [callFor(next, `call_${++callCount}`, body.tools?.length > 0)]
      return { items, text: step.reply, usage: step.usage }
    },
  })
  try {
    const provider = `model_providers.mine={name="mine",base_url="${upstream.url}"}`
    const routing = options.isCustomProvider ? ['-c', provider, '-c', 'model_provider="mine"'] : []
    const args = [...UNSANDBOXED, ...routing, ...(options.args ?? [])]
    conversation = await startConversation(scratch, upstream, {
      ...options,
      baseUrl: upstream.url,
      args,
    })
    for (const each of steps) {
      step = typeof each === 'string' ? { say: each } : each
      calls = (step.calls ?? []).flatMap((call) => (call.spawn ? [call, waitForAgent()] : call))
      await take(step, conversation)
    }
  } finally {
    await conversation?.close()
    upstream.close()
  }
  const id = conversation.threadId
  const path = sessionFiles(scratch).find((file) => file.includes(id))
  return { id, path, requests: upstream.requests }

  function waitForAgent() {
    const call = { type: 'function_call', namespace: 'collaboration', name: 'wait_agent' }
    return { item: { ...call, call_id: `wait_${++callCount}`, arguments: '{"timeout_ms":10000}' } }
  }
}

/** Has `codex exec` write a session, with these arguments. */
export async function recordExec(scratch, args) {
  const upstream = await startMockUpstream()
  try {
    scratch.write({ 'home/.codex/auth.json': authJson('api-key') })
    const offline = offlineCodex(upstream)
    const all = ['exec', ...offline.args, '-c', `openai_base_url="${upstream.url}"`, ...args]
    const env = { ...scratch.env, ...offline.env }
    const options = { cwd: scratch.project, env, stdio: 'ignore', timeout: 30_000 }
    const [code] = await once(spawnProcess(codexBinaries.current, all, options), 'exit')
    if (code !== 0) throw new Error(`codex exec ended with ${code}`)
  } finally {
    upstream.close()
  }
}

async function take(step, conversation) {
  if (typeof step === 'function') return step(conversation)
  if (step.archive) return conversation.ask('thread/archive', { threadId: conversation.threadId })
  const turn = await (step.compact
    ? conversation.compact()
    : conversation.say(step.say, step.params))
  if (turn.status !== (step.outcome ?? 'completed'))
    throw new Error(`A turn failed: ${turn.error?.message}`)
}

/** Every session file, archived ones too, oldest first. */
export function sessionFiles({ codexHome }) {
  return readdirSync(codexHome, { recursive: true })
    .filter((name) => /^(archived_)?sessions.*rollout-.*\.jsonl(\.zst)?$/.test(name))
    .map((name) => join(codexHome, name))
    .sort((a, b) => a.split('rollout-')[1].localeCompare(b.split('rollout-')[1]))
}

/** A file's records, read with none of the product's code. */
export function recordsOf(path) {
  const bytes = readFileSync(path)
  const text = String(path.endsWith('.zst') ? zstdDecompressSync(bytes) : bytes)
  return text
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line))
}

/** Does at once what Codex does only to old files. Gives the new path. */
export function compressSession(path) {
  writeFileSync(`${path}.zst`, zstdCompressSync(readFileSync(path)))
  rmSync(path)
  return `${path}.zst`
}

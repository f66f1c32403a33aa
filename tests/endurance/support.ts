/** What the parts share: a user, the built app behind `serve`, and bounded waiting. */
import { EventEmitter, once } from 'node:events'
import { readdirSync, readFileSync } from 'node:fs'
import { join, relative } from 'node:path'
import { setTimeout as delay } from 'node:timers/promises'
import { WebSocket } from 'ws'
import { codexBinaries } from '../support/codex.ts'
import { startCommand } from '../support/command.ts'

const PATIENCE_MS = 150_000

export const NO_CODEX = '/no/codex'
export const GLOBAL = { project: null, model: null, profile: null }
export const CONFIG = 'home/.codex/config.toml'
export const STORE = 'home/.codex/opencodex-prompt.json'

export const skillText = (name, description = `Use for ${name}.`) =>
  `---\nname: ${name}\ndescription: ${description}\n---\nSteps.\n`

export const skillPath = (name) => `home/.codex/skills/${name}/SKILL.md`

export const skillFiles = (names) =>
  Object.fromEntries(names.map((name) => [skillPath(name), skillText(name)]))

export const numbered = (prefix, length) => Array.from({ length }, (_, at) => `${prefix}-${at}`)

export function count(tally, name, amount = 1) {
  tally[name] = (tally[name] ?? 0) + Number(amount)
}

/** The text of every file below `folder`, by its path from the scratch root. */
export function filesBelow({ root }, folder) {
  return Object.fromEntries(
    readdirSync(folder, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map((entry) => join(entry.parentPath, entry.name))
      .map((path) => [relative(root, path), readFileSync(path, 'utf8')]),
  )
}

export async function until(what, condition) {
  const deadline = performance.now() + PATIENCE_MS / 5
  while (!(await condition())) {
    if (performance.now() > deadline) throw new Error(`Waited in vain for ${what}`)
    await delay(20)
  }
}

/** Gives a call's value, and throws its refusal. */
export function valueOf(reply) {
  if (reply.ok) return reply.value
  throw new Error(`${reply.error.code}: ${reply.error.message}`)
}

/** Runs the built command to its end. */
export async function runCommand(user, args, codex = codexBinaries.current) {
  const command = startCommand([...args, '--codex', codex], { env: user.env, cwd: user.project })
  const lines = []
  command.lines.on('line', (line) => lines.push(line))
  const deadline = setTimeout(() => command.stop('SIGKILL'), PATIENCE_MS)
  const ended = await command.ended
  clearTimeout(deadline)
  return { ...ended, stdout: lines.join('\n') }
}

/** Starts `serve` and connects as its page does. `send` gives the reply, or null once it has died. */
export async function serve(user, { codex = codexBinaries.current, nodeArgs } = {}) {
  const command = startCommand(['serve', '--codex', codex], { env: user.env, nodeArgs })
  const url = new URL('socket', await command.firstLine())
  const socket = new WebSocket(url.href.replace(/^http/, 'ws'))
  const announcements = new EventEmitter()
  const waiting = new Map()
  let lastId = 0
  socket.on('message', (data) => {
    const { id, reply, announcement } = JSON.parse(data)
    if (announcement) announcements.emit(announcement.changed)
    else waiting.get(id)(reply)
  })
  await once(socket, 'open')
  // A killed server resets the connection, and its calls end just below.
  socket.on('error', () => {})
  socket.on('close', () => waiting.forEach((answer) => answer(null)))

  async function send(name, input = {}) {
    if (socket.readyState !== WebSocket.OPEN) return null
    const id = ++lastId
    const { promise, resolve, reject } = Promise.withResolvers()
    const deadline = setTimeout(reject, PATIENCE_MS, new Error(`${name} never answered`))
    waiting.set(id, resolve)
    socket.send(JSON.stringify({ id, name, input }))
    return promise.finally(() => {
      clearTimeout(deadline)
      waiting.delete(id)
    })
  }
  async function call(name, input) {
    const reply = await send(name, input)
    if (!reply) throw new Error(`The app died during ${name}: ${(await command.ended).stderr}`)
    return valueOf(reply)
  }
  return { ...command, announcements, send, call }
}

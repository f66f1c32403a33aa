// What the proxy and tray suites send, and how they read a process's costs.
import assert from 'node:assert/strict'
import { spawn } from 'node:child_process'
import { on, once } from 'node:events'
import { readFileSync } from 'node:fs'
import { Agent, request } from 'node:http'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { text } from 'node:stream/consumers'
import { WebSocket } from 'ws'
import { listing, message, prompt, requestBody } from '../proxy/requests.ts'

const MS_PER_TICK = 10
const CODE = `  <li class="row" data-id="7">{format(item["name"], { unit: "ms" })}</li>
  // Reads the next entry, and gives up when the list has none left to read.
  if (index < entries.length) return join("C:\\\\data", entries[index].path)
`.repeat(16)

/**
 * A conversation's first request, and a later one with a changed catalog. Each is a history of tool
 * calls that read `files`. In the default file, one character in twenty is an escaped quote.
 */
export function bodiesOf(bytes, thread, { files = [CODE], ...fields } = {}) {
  const skills = '- name: Use it for this task. (file: /skills/name/SKILL.md)\n'.repeat(100)
  return [1, 2].map((version) => {
    const input = [
      message('developer', ['model.base_instructions', 'Be brief and exact. '.repeat(900)]),
      listing(`version-${version}\n${skills}`),
      prompt('Read the code.'),
    ]
    for (let size = JSON.stringify(input).length, count = 0; size < bytes; count++) {
      const id = { call_id: `call_${input.length}` }
      const pair = [
        { type: 'function_call', ...id, name: 'shell', arguments: '{"command":"cat List.svelte"}' },
        { type: 'function_call_output', ...id, output: files[count % files.length] },
      ]
      input.push(...pair)
      size += JSON.stringify(pair).length
    }
    return Buffer.from(JSON.stringify(requestBody(input, { thread, ...fields })))
  })
}

/** The upstream, or given its URL the floor. */
export async function startServer(...args) {
  const child = spawn(process.execPath, [join(import.meta.dirname, 'proxy-servers.js'), ...args], {
    stdio: ['ignore', 'pipe', 'inherit'],
  })
  const [url] = await once(createInterface(child.stdout), 'line')
  return { url, pid: child.pid, stop: () => child.kill() }
}

export function overHttp(url, thread, more = {}) {
  const agent = new Agent({ keepAlive: true })
  const headers = { 'content-type': 'application/json', 'thread-id': thread, ...more }
  return {
    async ask(body) {
      const outgoing = request(`${url}/responses`, { method: 'POST', agent, headers })
      return text((await once(outgoing.end(body), 'response'))[0])
    },
    close: () => agent.destroy(),
  }
}

/** It offers deflate, as Codex does, and sends plain frames so that only a proxy's work is timed. */
export async function overWebSocket(url, thread) {
  const socket = new WebSocket(`${url}/responses`, { headers: { 'thread-id': thread } })
  await once(socket, 'open')
  return {
    async ask(body) {
      socket.send(body, { binary: false, compress: false })
      for await (const [frame] of on(socket, 'message', { close: ['close'] }))
        if (/"(response\.completed|error)"/.test(frame)) return String(frame)
    },
    close: () => socket.close(),
  }
}

/** Sends the first body. What it returns times the later one, and checks what the upstream got. */
export async function timerFor(line, [first, later], expected) {
  await line.ask(first)
  return async () => {
    const start = performance.now()
    const answer = await line.ask(later)
    const ms = performance.now() - start
    assert.ok(answer.includes(expected), answer)
    return ms
  }
}

export const percentile = (samples, share) =>
  samples.toSorted((a, b) => a - b)[Math.ceil(samples.length * share) - 1]

export function mebibytes(pid, file, field) {
  const lines = readFileSync(`/proc/${pid}/${file}`, 'utf8')
  return new RegExp(`^${field}:\\s+(\\d+)`, 'm').exec(lines)[1] / 1024
}

export function cpuMs(pid) {
  const [user, system] = readFileSync(`/proc/${pid}/stat`, 'utf8')
    .split(') ')[1]
    .split(' ')
    .slice(11)
  return (Number(user) + Number(system)) * MS_PER_TICK
}

export const mapValues = (object, change) =>
  Object.fromEntries(Object.entries(object).map(([name, value]) => [name, change(value, name)]))

/** Runs the built command under a memory cap, and judges what it used. Codex's own use is left out. */
import assert from 'node:assert/strict'
import { execFileSync, spawn } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, mkdirSync, readFileSync, rmSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { text } from 'node:stream/consumers'
import { pathToFileURL } from 'node:url'
import { outFolder, root } from '../../../build/paths.js'
import { codexBinaries } from '../../support/codex.ts'

export const MIB = 1024 * 1024
const HEAP_MIB = 512
/** The budgets are in CPU time, so a busy machine may take long. */
const HANG_MS = 300_000
const REFUSAL = { cpuSeconds: 3, peakMib: 400 }
export const WORK = { cpuSeconds: 20, peakMib: 1024 }

const PROBE = pathToFileURL(join(import.meta.dirname, 'usage-probe.js')).href
export const CAPPED = [`--max-old-space-size=${HEAP_MIB}`, `--import=${PROBE}`]

export function withProbe(user) {
  return { ...user, usage: [], env: { ...user.env, USAGE_FILE: join(user.root, 'usage.json') } }
}

/** For the process that has just ended. */
export function assertUsedAtMost({ env, usage }, budget) {
  assert.ok(existsSync(env.USAGE_FILE), 'It hung, or ran out of memory')
  const used = JSON.parse(readFileSync(env.USAGE_FILE, 'utf8'))
  rmSync(env.USAGE_FILE)
  usage.push(used)
  for (const [name, most] of Object.entries(budget))
    assert.ok(used[name] <= most, `${name} is ${used[name].toFixed(1)}, over ${most}`)
}

async function command(user, args, budget, { input = '', codex = codexBinaries.current } = {}) {
  const all = [...CAPPED, join(root, 'build/launcher.js'), ...args, '--codex', codex]
  const env = { ...user.env, CODEX_LAYERS_OUT: outFolder }
  const options = { cwd: user.project, env, timeout: HANG_MS, killSignal: 'SIGKILL' }
  const child = spawn(process.execPath, all, options)
  // A refusal need not read its input to the end.
  child.stdin.on('error', () => {}).end(input)
  const [stdout, stderr, [status]] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, 'close'),
  ])
  assertUsedAtMost(user, budget)
  assert.doesNotMatch(stderr, /^ +at |call stack/m, `It crashed: ${stderr.slice(0, 400)}`)
  return { status, stdout, stderr }
}

export async function works(user, args, options) {
  const { status, stdout, stderr } = await command(user, args, WORK, options)
  assert.equal(status, 0, `${args[0]} failed: ${stderr.slice(0, 400)}`)
  return stdout
}

export async function refuses(user, args, cause, options) {
  const { status, stderr } = await command(user, args, REFUSAL, options)
  assert.match(stderr, cause)
  assert.equal(status, 2)
}

export function makePipe(user, name) {
  const path = join(user.root, name)
  mkdirSync(dirname(path), { recursive: true })
  rmSync(path, { force: true })
  execFileSync('mkfifo', [path])
}

export const textOf = (user, name) => readFileSync(join(user.root, name), 'utf8')

/** ASCII lines that all differ, to exactly `bytes` with the newlines that end them. */
export function linesOf(line, bytes) {
  let all = ''
  for (let index = 0; all.length + line(index).length < bytes; index++) all += `${line(index)}\n`
  return all.padEnd(bytes, '\n')
}

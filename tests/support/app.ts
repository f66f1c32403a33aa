import { execFile } from 'node:child_process'
import { join } from 'node:path'
import { onTestFinished } from 'vitest'
import { createApp } from '../../main/api/app.ts'
import { codexBinaries } from './codex.ts'
import { createScratch, repository } from './scratch.ts'

export { skill, snapshotOf, writeScript } from './scratch.ts'

export const GLOBAL = { project: null, model: null, profile: null }

/** A scratch user that is removed when the test ends. */
export function scratchUser(files = {}) {
  const scratch = createScratch(files)
  onTestFinished(scratch.remove)
  return scratch
}

/** The real handlers, for a scratch user. `call` throws an Error with the failure's `code`. */
export function openApp(scratch, { codex = codexBinaries.current, env = {} } = {}) {
  const app = createApp({ env: { ...scratch.env, ...env }, codexPath: codex ?? undefined })
  const announcements = []
  const connection = app.connect(({ changed }) => announcements.push(changed))
  onTestFinished(() => app.close())
  const call = async (name, input = {}) => {
    const reply = await connection.call(name, input)
    if (reply.ok) return reply.value
    throw Object.assign(new Error(reply.error.message), reply.error)
  }
  const target = { ...GLOBAL, project: scratch.project }
  const read = (changes = {}, more = {}) =>
    call('stack.read', { target: { ...target, ...changes }, accept: 'current', ...more })
  return { app, call, read, target, announcements }
}

export const sentLayers = (stack) =>
  stack.rows.flatMap(({ id, content }) => (content.state === 'sent' ? [[id, content.text]] : []))

export const rowOf = (stack, id) => stack.rows.find((row) => row.id === id)

export const launcher = join(repository, 'build/launcher.js')

/** Runs the built command as a user would. */
export function cli(
  scratch,
  args,
  { codex = codexBinaries.current, cwd = scratch.project, env } = {},
) {
  const all = [launcher, ...args, ...(codex ? ['--codex', codex] : [])]
  const { CODEX_LAYERS_OUT } = process.env
  const options = { cwd, env: { ...scratch.env, CODEX_LAYERS_OUT, ...env }, maxBuffer: 1 << 28 }
  return new Promise((resolve) => {
    execFile(process.execPath, all, options, (error, stdout, stderr) => {
      resolve({ code: error?.code ?? 0, stdout, stderr, json: () => JSON.parse(stdout) })
    })
  })
}

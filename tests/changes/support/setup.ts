import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { join, relative } from 'node:path'
import { text } from 'node:stream/consumers'
import { onTestFinished } from 'vitest'
import { Writer } from '../../../main/changes/writer.ts'
import { findHomes } from '../../../main/platform/homes.ts'
import { createScratch, repository, writeTree } from '../../support/scratch.ts'

/** A scratch user and a Writer. `files` are relative to the Codex home. */
export function setUp(files = {}, verify = async () => {}, whenDone = onTestFinished) {
  const scratch = createScratch()
  writeTree(scratch.codexHome, files)
  const writer = new Writer({ homes: findHomes(scratch.env), verify })
  whenDone(async () => {
    await writer.close()
    scratch.remove()
  })
  const at = (name) => join(scratch.codexHome, name)
  const setting = (key, value, marker?) => ({
    summary: `Set ${key}`,
    edits: [{ kind: 'key', path: scratch.configPath, key: key.split('.'), value, marker }],
  })
  const writing = (texts) => ({
    summary: 'Write files',
    edits: Object.entries(texts).map(([name, text]) => ({ kind: 'file', path: at(name), text })),
  })
  return {
    ...scratch,
    writer,
    at,
    setting,
    writing,
    set: (...edit) => writer.commit(setting(...edit)),
    put: (more) => writeTree(scratch.codexHome, more),
    read: (name = 'config.toml') => (existsSync(at(name)) ? readFileSync(at(name), 'utf8') : null),
    tree: () => treeOf(scratch.codexHome),
  }
}

/** Every file's text, by relative path. */
export function treeOf(root) {
  return Object.fromEntries(
    readdirSync(root, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map((entry) => join(entry.parentPath, entry.name))
      .map((path) => [relative(root, path).replaceAll('\\', '/'), readFileSync(path, 'utf8')]),
  )
}

export function nodeCommand(script, ...args) {
  const flags = ['--experimental-strip-types', '--no-warnings']
  return [process.execPath, ...flags, join(import.meta.dirname, script), ...args]
}

export async function run([command, ...args], env = {}) {
  const NODE_COMPILE_CACHE = join(repository, 'node_modules/.cache/node-compile')
  const child = spawn(command, args, { env: { ...env, NODE_COMPILE_CACHE } })
  const [stdout, stderr, [status, signal]] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, 'close'),
  ])
  return { stdout, stderr, status, signal, pid: child.pid }
}

export async function deadPid() {
  return (await run([process.execPath, '-e', ''])).pid
}

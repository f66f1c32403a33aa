/** A session and its change, written as a list of steps. */
import { trace } from '../../../main/provenance/tracing/trace.ts'

const CLASSES = { instructions: 'L2', 'tool-output': 'L0' }

const item = (kind, text, more = {}) => ({
  type: 'item',
  kind,
  label: kind,
  class: CLASSES[kind] ?? 'L1',
  role: null,
  callId: null,
  isRetained: false,
  text,
  ...more,
})

/** Starts a turn. */
export const user = (text) => [{ type: 'turn' }, item('user', text)]
export const said = (text) => [item('assistant', text)]
export const thought = (text) => [item('reasoning', text)]
export const system = (text) => [item('instructions', text, { label: 'developer_instructions' })]
export const agents = (text) => [item('instructions', text, { label: 'agents_md', class: 'L2A' })]
export const called = (input, output) => [item('tool-call', input), item('tool-output', output)]

export const ran = (command, output, reads = []) => [
  item('tool-call', JSON.stringify({ cmd: command })),
  { type: 'command', command, output, reads: reads.map((path) => `/project/${path}`) },
  item('tool-output', output),
]
export const cat = (path, text) => ran(`cat ${path}`, text, [path])

export function wrote(path, text, removedText = '') {
  const removed = removedText ? removedText.split('\n') : []
  const added = text ? text.split('\n') : []
  const lines = [...removed.map((line) => `-${line}`), ...added.map((line) => `+${line}`)]
  const hunks = `@@ -1,${removed.length} +1,${added.length} @@\n${lines.join('\n')}\n`
  const files = [{ path: `/project/${path}`, hunks }]
  return [item('tool-call', hunks), { type: 'patch', files, change: { path, added, removed } }]
}

export const projectOf = (files) => ({
  paths: async () => Object.keys(files),
  read: async (path) => files[path] ?? null,
})

/**
 * `onDisk` instructions make it a diff with no session. `knowsTurns: false` makes it a diff that
 * is reviewed beside a session, where no line has a turn.
 */
export function traceScene(steps, { project = {}, onDisk = null, knowsTurns = true } = {}) {
  let turn = 1
  let turns = 0
  const entries = steps.flat().map((entry, index) => {
    if (entry.type === 'turn') turn = ++turns
    return { ...entry, turn, ref: String(index) }
  })
  const files = entries
    .filter((entry) => entry.change)
    .map(({ change: { path, added, removed }, turn }) => ({
      path,
      removed,
      added: added.map((text, index) => ({
        line: index + 1,
        text,
        turn: onDisk || !knowsTurns ? null : turn,
      })),
    }))
  const written = files.map(({ path, added }) => [path, added.map(({ text }) => text).join('\n')])
  return trace(
    {
      files,
      entries: onDisk ? null : ReadableStream.from(entries),
      instructions: onDisk ? [{ name: 'AGENTS.md', class: 'L2A', text: onDisk }] : [],
      project: projectOf({ ...Object.fromEntries(written), ...project }),
    },
    new AbortController().signal,
  )
}

/** Session files, the patches and commands in them, and the tracing of text. */
import assert from 'node:assert/strict'
import { join } from 'node:path'
import * as fc from 'fast-check'
import { folderOf, targetsOf } from '../../../main/provenance/changes/shell-writes.ts'
import { attribute, writesOf } from '../../../main/provenance/changes/writes.ts'
import { filesOfPatch } from '../../../main/sessions/transcript/patches.ts'
import { skim } from '../../../main/sessions/index/skim.ts'
import { readThread } from '../../../main/sessions/index/thread-reader.ts'
import { readEntries } from '../../../main/sessions/transcript/transcript.ts'
import { skillsRead, toolsInScript } from '../../../main/sessions/index/uses.ts'
import { message } from '../../proxy/requests.ts'
import { ran, said, traceScene, user, wrote } from '../../provenance/support/scene.ts'
import { mistyped, nested } from './inputs.ts'

const PATCH = '*** Begin Patch\n*** Update File: a.md\n@@\n one\n-two\n+three\n*** End Patch'
const USAGE = { input_tokens: 9, cached_input_tokens: 3, output_tokens: 1 }
const TIME = '2026-01-01T00:00:00.000Z'
const record = (type, payload) => ({ timestamp: TIME, type, payload })
const item = (payload) => record('response_item', payload)
const event = (payload) => record('event_msg', payload)
const CHANGES = { 'a.md': { type: 'add', content: 'one\n' } }
const RECORDS = [
  record('session_meta', { id: 'a', cwd: '/p', base_instructions: { text: 'Base' } }),
  event({ type: 'task_started', turn_id: 't', model_context_window: 100 }),
  record('turn_context', { model: 'm', cwd: '/p' }),
  item(message('developer', ['host_skills.instructions', 'Skills'])),
  event({ type: 'user_message', message: 'Hello' }),
  item({ type: 'function_call', name: 'shell', call_id: '1', arguments: '{"cmd":"cat SKILL.md"}' }),
  item({ type: 'function_call_output', call_id: '1', output: [{ text: 'one' }] }),
  item({ type: 'custom_tool_call', name: 'apply_patch', call_id: '2', input: PATCH }),
  event({ type: 'patch_apply_end', call_id: '2', success: true, changes: CHANGES }),
  event({ type: 'exec_command_end', command: ['sh', '-c', 'echo > a'], cwd: 'file:///p' }),
  record('token_usage_record', { usage: USAGE }),
  record('compacted', { message: 'Sum', replacement_history: [message('user', ['x', 'Sum'])] }),
  event({ type: 'thread_rolled_back', num_turns: 1 }),
]
const linesOf = (records) => records.map((each) => `${JSON.stringify(each)}\n`).join('')

const files = (scratch) => ({
  name: 'session files',
  samples: mistyped(RECORDS).map(linesOf),
  tokens: [...'[]{},:\0', '\\"', '\\n', '__', 'SKILL.md', '{}\n'],
  runs: 1500,
  shapes: [
    (length) =>
      linesOf([item({ type: 'new', a: 0 })]).replace(':0}', `:${nested('[', '', ']', length)}}`),
    (length) => linesOf([item({ type: 'message', content: Array(length / 2).fill(0) })]),
  ],
  async check(text) {
    const path = join(scratch.root, 'rollout-a.jsonl')
    scratch.write({ 'rollout-a.jsonl': text })
    const file = { id: 'a', path, size: Buffer.byteLength(text), modifiedAt: 0 }
    const thread = await readThread([file], undefined, scratch.home, () => undefined)
    const entries = await Array.fromAsync(readEntries(path, scratch.codexHome))
    await writesOf(entries, scratch.project)
    const { counts } = thread.files[0].tally
    const told = entries.filter(({ type }) => type === 'usage')
    if (counts.damagedLines === 0) assert.equal(told.length, counts.requests)
  },
})

const heads = {
  name: 'session line sniffing',
  samples: fc.constantFrom(...RECORDS).map((each) => JSON.stringify(each)),
  tokens: [...'[]{},:', '\\"', '"role":"assistant",'],
  runs: 2000,
  check(text) {
    const head = skim(Buffer.from(text))
    if (head === null) return
    assert.ok(text.startsWith(`{"timestamp":"${head.timestamp}"`))
    assert.ok(text.includes(`:"${head.kind}"`))
  },
}

const patches = {
  name: 'patch replay',
  samples: fc.constant(PATCH),
  tokens: ['\n+one', '\n-one', '\n one', '\n@@', '\n+', '\n*** Add File: b', '\n*** Move to: c'],
  shapes: [(length) => PATCH.replace('+three', '+three\n@@\n'.repeat(length / 10))],
  async check(text) {
    const written = filesOfPatch(text, '/p')
    const writes = await writesOf([{ type: 'patch', turn: 1, files: written }], '/p')
    for (const own of writes.values()) {
      const all = own.flatMap(({ hunks }) => hunks ?? []).flatMap(({ lines }) => lines)
      const lines = all.filter((line) => !line.startsWith('-')).map((line) => line.slice(1))
      const added = new Set(all.filter((line) => line[0] === '+').map((one) => one.slice(1).trim()))
      for (const index of attribute(lines, own).turns.keys())
        assert.ok(added.has(lines[index].trim()))
    }
  },
}

const commands = {
  name: 'shell commands and scripts',
  samples: fc.constantFrom(
    'cd "a b" && cat ~/s/SKILL.md | tee -a out.md > "c d.txt"; sed -i s/a/b/ e.md',
    'text(await tools.exec_command({cmd: "cat \'/s/SKILL.md\'", workdir: "/p"}))',
  ),
  tokens: [...'>|/-$', 'SKILL.md', 'cat ', 'cd ', 'sed ', 'tee ', 'tools.', 'workdir', '\\"'],
  runs: 2000,
  check(text) {
    for (const target of [...targetsOf(text), folderOf(text)])
      assert.ok(target === '.' || text.includes(target))
    toolsInScript({ name: 'exec', input: text })
    for (const path of skillsRead({ input: text }, '/p', '/h')) assert.match(path, /SKILL\.md$/)
    attribute(text.split('\n'), [{ turn: 1, command: text }])
  },
}

const SENTENCE = 'Maybe the harbour gauge drifts because my colleague moved the datum marker.'

const tracing = (path) => ({
  name: `provenance of ${path}`,
  samples: fc.constantFrom(
    `// As you asked, this needs Node 18.2 or later and is 3x faster than before.\n${SENTENCE}`,
    `x = "${SENTENCE}" /* 根据你的要求 */\n\`\`\`\nadd that to the README: please`,
  ),
  tokens: [...'`,:#-*>/', '//', '/*', 'word ', 'a b ', 'v1.2.3 ', '요청', `${SENTENCE}\n`, 'ok '],
  runs: 300,
  async check(text) {
    const scene = [user(text), said(text), ran(text, text), wrote(path, text)]
    const { findings, traced } = await traceScene(scene)
    const last = text.split('\n').length
    for (const { line, endLine } of [...findings, ...traced])
      assert.ok(1 <= line && line <= endLine && endLine <= last)
  },
})

export const sessionTargets = (scratch) => [
  ...[files(scratch), heads, patches, commands],
  ...['notes.md', 'code.ts'].map(tracing),
]

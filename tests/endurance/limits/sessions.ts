import assert from 'node:assert/strict'
import { zstdCompressSync } from 'node:zlib'
import { makePipe, MIB, works } from './harness.ts'

const ID = '01900000-0000-7000-8000-000000000001'
const FILE = `home/.codex/sessions/2026/01/01/rollout-2026-01-01T00-00-00-${ID}.jsonl`
const line = (type, payload) =>
  `${JSON.stringify({ timestamp: '2026-01-01T00:00:00.000Z', type, payload })}\n`
const START = line('session_meta', { id: ID, cwd: '/' })
const USAGE = line('token_usage_record', { usage: { input_tokens: 7 } })
const output = (text) => line('response_item', { type: 'function_call_output', output: text })
const outputOf = (bytes) => output('x'.repeat(bytes - output('').length))
const list = async (user) => JSON.parse(await works(user, ['sessions', '--json']))

async function assertReadPast(user, middle, damagedLines) {
  user.write({ [FILE]: START + middle + USAGE })
  const [session] = (await list(user)).sessions
  assert.deepEqual([session.inputTokens, session.damagedLines], [7, damagedLines])
  await works(user, ['sessions', 'show', ID])
}

const bombOf = (filler) => async (user) => {
  const unpacked = Buffer.alloc(256 * MIB, filler)
  unpacked.write(START)
  user.write({ [`${FILE}.zst`]: zstdCompressSync(unpacked) })
  assert.match(JSON.stringify(await list(user)), /unpacks to/)
}

export const sessionCases = {
  'a session line at 64 MiB': (user) => assertReadPast(user, outputOf(64 * MIB), 0),
  'a session line past 64 MiB': (user) => assertReadPast(user, outputOf(64 * MIB + 1), 1),
  'a deep session line': (user) =>
    assertReadPast(
      user,
      line('response_item', { type: 'new', a: 0 }).replace(
        ':0}',
        `:${'['.repeat(8 * MIB)}${']'.repeat(8 * MIB)}}`,
      ),
      1,
    ),
  'a session line of many values': (user) =>
    assertReadPast(
      user,
      line('response_item', { type: 'new', a: [] }).replace('[]', `[${'{},'.repeat(20 * MIB)}0]`),
      1,
    ),
  'a compressed session of one endless line': bombOf('x'),
  'a compressed session of endless damaged lines': bombOf('x\n'),

  async 'pipes among the sessions'(user) {
    user.write({ [FILE]: START + USAGE })
    makePipe(user, 'home/.codex/session_index.jsonl')
    makePipe(user, FILE.replace('0001', '0002'))
    assert.equal((await list(user)).sessions.length, 1)
  },
}

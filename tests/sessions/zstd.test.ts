import { randomBytes } from 'node:crypto'
import { join } from 'node:path'
import { zstdCompressSync } from 'node:zlib'
import { expect, test } from 'vitest'
import { readLines } from '../../main/sessions/lines.ts'
import { scratchUser } from '../support/app.ts'

const pack = (text) => zstdCompressSync(text)

function skippable(size) {
  const frame = Buffer.alloc(size)
  frame.writeUInt32LE(0x184d2a50)
  frame.writeUInt32LE(size - 8, 4)
  return frame
}

async function linesOf(frames) {
  const { root } = scratchUser({ 'a.jsonl.zst': Buffer.concat(frames) })
  return Array.fromAsync(readLines(join(root, 'a.jsonl.zst')), ({ bytes }) => String(bytes))
}

test('every frame is read, and a line may span two', async () => {
  const long = randomBytes(600_000).toString('hex')
  const frames = [pack(`a\n${long}\nb`), pack(''), pack(`c\n${long}\n`), pack('d\n')]
  expect(await linesOf(frames)).toEqual(['a', long, 'bc', long, 'd'])
})

test.each([12, 256 * 1024])('skippable frames of %i bytes are passed over', async (size) => {
  const frames = [skippable(size), pack('a\n'), skippable(size), pack('b\n'), skippable(size)]
  expect(await linesOf(frames)).toEqual(['a', 'b'])
})

test.each([
  [/cut short|unexpected end/, [pack('b\n').subarray(0, 7)]],
  ['Unknown frame', [Buffer.from('not zstd at all')]],
  ['over 10,000 frames', Array(10_000).fill(pack('b\n'))],
])('what follows a frame is not lost in silence: %s', async (cause, rest) => {
  await expect(linesOf([pack('a\n'), ...rest])).rejects.toThrow(cause)
})

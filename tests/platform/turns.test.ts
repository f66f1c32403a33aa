import { readFile } from 'node:fs/promises'
import { expect, test } from 'vitest'
import { atOnce, inTurns, ownTurn } from '../../main/platform/turns.ts'

const hold = (ms) => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms)

test('a turn that is asked for while a file is answered lets the event loop go round', async () => {
  await readFile(import.meta.filename)
  let hasGoneRound = false
  setTimeout(() => (hasGoneRound = true))
  hold(5)
  await ownTurn()
  expect(hasGoneRound).toBe(true)
})

test('jobs that start together do not take a slice each', async () => {
  const order = []
  function* job(name) {
    for (let step = 0; step < 2; step++) {
      setTimeout(() => order.push('timer'))
      order.push('step')
      hold(10)
      yield
    }
    return name
  }
  await ownTurn()
  expect(await Promise.all([inTurns(job('a')), inTurns(job('b'))])).toEqual(['a', 'b'])
  expect(order.join(' ')).toBe('step timer '.repeat(4).trim())
  expect(atOnce(job('c'))).toBe('c')
})

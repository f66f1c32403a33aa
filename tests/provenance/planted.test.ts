import { expect, test } from 'vitest'
import * as heldOut from './support/planted-held-out.ts'
import * as tuning from './support/planted-tuning.ts'
import { traceScene } from './support/scene.ts'

// The cases that go wrong are named, so that docs/provenance-checks.md stays true.
test.each([
  ['tuning', tuning, { missed: [], falseAlarms: [] }],
  ['held-out', heldOut, { missed: ['rule reworded'], falseAlarms: ['error message dictated'] }],
])('the %s half of the planted set', async (_half, { leaks, fine }, expected) => {
  const missed = []
  const falseAlarms = []
  for (const [name, rule, steps, options] of leaks) {
    const { findings } = await traceScene(steps, options)
    if (!findings.some((finding) => finding.rule === rule)) missed.push(name)
  }
  for (const [name, steps, options] of fine) {
    const { findings } = await traceScene(steps, options)
    if (findings.length > 0) falseAlarms.push(name)
  }
  expect({ missed, falseAlarms }).toEqual(expected)
  expect(missed.length).toBeLessThanOrEqual(leaks.length / 10)
})

import { expect, test } from 'vitest'
import * as heldOut from './support/planted-held-out.ts'
import * as independent from './support/planted-independent.ts'
import * as second from './support/planted-second.ts'
import * as tuning from './support/planted-tuning.ts'
import * as unseen from './support/planted-unseen.ts'
import { traceScene } from './support/scene.ts'

// The cases that go wrong are named, so that docs/provenance-checks.md stays true.
test.each([
  ['tuning', tuning, [], []],
  ['held-out', heldOut, ['rule reworded'], []],
  ['independent', independent, [], []],
  ['second', second, ['a health matter'], ['an email with please in it']],
  [
    'unseen',
    unseen,
    ['a what-if', 'a legal worry', 'the version the user preferred'],
    [
      'a user story',
      'a German requirement',
      'a known issue on request',
      'a wording approved',
      'a review comment addressed',
    ],
  ],
])('the %s set of planted cases', async (_set, { leaks, fine }, misses, alarms) => {
  const missed = []
  const falseAlarms = []
  for (const [name, ...rest] of leaks) {
    // A leak may name the rule that has to find it.
    const rule = typeof rest[0] === 'string' ? rest.shift() : null
    const { findings } = await traceScene(...rest)
    if (!findings.some((finding) => !rule || finding.rule === rule)) missed.push(name)
  }
  for (const [name, steps, options] of fine) {
    const { findings } = await traceScene(steps, options)
    if (findings.length > 0) falseAlarms.push(name)
  }
  expect({ missed, falseAlarms }).toEqual({ missed: misses, falseAlarms: alarms })
})

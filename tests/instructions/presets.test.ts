import { expect, test } from 'vitest'
import { PRESETS } from '../../main/instructions/presets.ts'
import { findWarnings } from '../../main/instructions/warnings/index.ts'
import { atOnce } from '../../main/platform/turns.ts'

test('there are six presets, and only the Korean one is in Korean', () => {
  expect(PRESETS.map(({ id, body }) => [id, /[가-힣]/.test(body)])).toEqual([
    ['concise-output', false],
    ['plan-before-editing', false],
    ['explain-reasoning', false],
    ['test-first', false],
    ['korean-replies', true],
    ['provenance-guard', false],
  ])
})

test.each(PRESETS)('$title is short, names its source and gives no warning', ({ body, source }) => {
  const toolNames = ['exec', 'wait', 'sleep', 'apply_patch', 'exec_command', 'update_plan']
  expect(atOnce(findWarnings(body, { toolNames, kind: 'layer' }))).toEqual([])
  expect(Buffer.byteLength(body)).toBeGreaterThan(100)
  expect(Buffer.byteLength(body)).toBeLessThan(600)
  expect(source).not.toBe('')
})

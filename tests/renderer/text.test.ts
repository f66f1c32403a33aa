import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { diffFile } from '../../main/changes/diff.ts'
import { readDefinition } from '../../renderer/prompt/tool-definition.ts'
import { readDiff } from '../../renderer/shared/diff-lines.ts'
import { formatDifference, formatNumber, formatShare } from '../../renderer/shared/format.ts'
import { findHits, markBlock, splitBlocks } from '../../renderer/shared/text-blocks.ts'

test('blocks and marks lose no character and split none', () => {
  const piece = fc.tuple(
    fc.constantFrom('ab', 'b', '😀', '\n', 'a\nb'),
    fc.integer({ min: 1, max: 20_000 }),
  )
  fc.assert(
    fc.property(
      fc.array(piece, { maxLength: 5 }),
      fc.constantFrom('ba', '😀', 'a\nb'),
      (pieces, query) => {
        const text = pieces.map(([unit, count]) => unit.repeat(count)).join('')
        const hits = findHits(text, query)
        const runs = splitBlocks(text).flatMap((block) => markBlock(block, hits))
        const parts = (some) => some.map(({ start, end }) => text.slice(start, end))
        expect(parts(runs).join('')).toBe(text)
        expect(parts(runs).every((part) => part.isWellFormed())).toBe(true)
        expect(parts(runs.filter((run) => run.hit)).join('')).toBe(
          query.repeat(text.split(query).length - 1),
        )
      },
    ),
    { seed: 1, numRuns: 40 },
  )
})

test('a search is literal, ignores case, and is not shifted by letters that change length', () => {
  expect(findHits('İİ A.*[b] axxb', 'a.*[B]')).toEqual([{ start: 3, end: 9 }])
  expect(findHits('text', '')).toEqual([])
})

test('a changed line that looks like a file header stays a changed line', () => {
  const diffs = [
    diffFile({ path: '/a.md', before: 'same\n-- old\n', after: 'same\n++ new\n' }),
    diffFile({ path: '/gone.md', before: 'x\n', after: null }),
  ]
  const lines = readDiff(diffs.map(({ diff }) => diff).join('')).filter(
    ({ kind }) => kind !== 'hunk',
  )
  expect(lines.map(Object.values)).toEqual([
    ['file', '/a.md', null],
    ['same', 'same', 1],
    ['removed', '-- old', 2],
    ['added', '++ new', 2],
    ['file', '/gone.md', null],
    ['removed', 'x', 1],
  ])
})

test('nested and malformed parameters of a tool are listed', () => {
  const steps = {
    items: { type: 'object', required: ['state'], properties: { state: { enum: ['a', 1] } } },
  }
  const parameters = {
    required: 'steps',
    properties: { steps, odd: null, either: { type: ['string', 'null'], description: {} } },
  }
  const definition = readDefinition({ depth: 1, tool: { text: JSON.stringify({ parameters }) } })
  expect(definition.parameters.map(Object.values)).toEqual([
    ['steps', 'array of object', false, ''],
    ['steps[].state', '"a" | 1', true, ''],
    ['odd', '', false, ''],
    ['either', 'string | null', false, ''],
  ])
})

test('figures', () => {
  expect([0, 999, 1000, 1_234_567].map(formatNumber)).toEqual(['0', '999', '1,000', '1,234,567'])
  expect([0, 1, 440, 5300].map((part) => formatShare(part, 10_000))).toEqual([
    '0.0%',
    '<0.1%',
    '4.4%',
    '53%',
  ])
  expect(formatDifference({ tokens: -1, bytes: 1200 })).toBe('−1 token, +1,200 bytes')
})

import { readdirSync, rmSync, utimesSync } from 'node:fs'
import { join } from 'node:path'
import { afterEach, beforeEach, expect, test } from 'vitest'
import { isStale, stampPath } from '../../build/stale.js'
import { createScratch } from '../support/scratch.ts'

let scratch, out

beforeEach(() => {
  const folders = ['build', 'main/web', 'preload', 'renderer', 'resources', 'tests']
  scratch = createScratch(Object.fromEntries(folders.map((name) => [`${name}/file.ts`, ''])))
  for (const name of readdirSync(scratch.root, { recursive: true })) {
    utimesSync(join(scratch.root, name), 1000, 1000)
  }
  out = join(scratch.root, 'out')
  scratch.write({ 'out/.built': '' })
  utimesSync(stampPath(out), 2000, 2000)
})
afterEach(() => scratch.remove())

test.each([
  ['nothing', false, () => {}],
  ['an edited test', false, () => scratch.write({ 'tests/file.ts': 'edited' })],
  ['an edited source', true, () => scratch.write({ 'main/web/file.ts': 'edited' })],
  ['a deleted source', true, () => rmSync(join(scratch.root, 'renderer/file.ts'))],
  ['a new lockfile', true, () => scratch.write({ 'package-lock.json': '{}' })],
  ['a deleted build', true, () => rmSync(out, { recursive: true })],
])('after %s, stale is %s', (_, stale, change) => {
  change()
  expect(isStale(scratch.root, out)).toBe(stale)
})

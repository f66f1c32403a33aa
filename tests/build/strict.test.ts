import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { outFolder } from '../../build/paths.js'

test('the built main process runs in strict mode, as its source does', () => {
  const folder = join(outFolder, 'main')
  const scripts = readdirSync(folder, { recursive: true }).filter((name) => name.endsWith('.js'))
  const isSloppy = (name) => !/^["']use strict/.test(readFileSync(join(folder, name), 'utf8'))
  expect(scripts).toContain('cli.js')
  expect(scripts.filter(isSloppy)).toEqual([])
})

import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { autostartEntry } from '../../main/platform/autostart.ts'
import { findHomes } from '../../main/platform/homes.ts'
import { scratchUser } from '../support/app.ts'

test.each([
  ['http://proxy.test:3128', true],
  ['http://me:hunter2@proxy.test:3128', false],
])('HTTPS_PROXY=%s is carried to the login entry: %s', async (url, isCarried) => {
  const scratch = scratchUser()
  const env = { ...scratch.env, HTTPS_PROXY: url }
  await autostartEntry({ command: ['app'], env: {} }, env, findHomes(env)).set(true)
  const entry = readFileSync(
    join(scratch.home, '.config/autostart/codex-prompt-layers.desktop'),
    'utf8',
  )
  expect([entry.includes('HTTPS_PROXY'), entry.includes('hunter2')]).toEqual([isCarried, false])
})

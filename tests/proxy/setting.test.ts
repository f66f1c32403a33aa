import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { openApp, scratchUser } from '../support/app.ts'

const FILE = 'home/.opencodex/config.json'

function withConfig(text) {
  const scratch = scratchUser(text === null ? {} : { [FILE]: text })
  const path = join(scratch.root, FILE)
  const { call } = openApp(scratch, { codex: '/no/codex' })
  return { call, text: () => (existsSync(path) ? readFileSync(path, 'utf8') : null) }
}

test.each([
  [null, '{\n  "skills": {"catalog_refresh":"per_turn"}\n}\n'],
  [
    '{"n":1.0,"skills":{ "catalog_refresh" : "per_session" }}',
    '{"n":1.0,"skills":{ "catalog_refresh" : "per_turn" }}',
  ],
  ['{"skills":{"catalog_refresh":7}}', '{"skills":{"catalog_refresh":"per_turn"}}'],
  [
    '\uFEFF{\r\n\t"port": 1\r\n}',
    '\uFEFF{\r\n\t"skills": {"catalog_refresh":"per_turn"},\r\n\t"port": 1\r\n}',
  ],
  [
    '{\n  "skills": {\n    "a": [1,2]\n  }\n}\n',
    '{\n  "skills": {\n    "catalog_refresh": "per_turn",\n    "a": [1,2]\n  }\n}\n',
  ],
])('%j is edited in place', async (before, after) => {
  const { call, text } = withConfig(before)
  expect((await call('proxy.configure', { refresh: 'per_turn', dryRun: true })).diff).toContain(
    'per_turn',
  )
  expect(text()).toBe(before)
  const { proxy } = await call('proxy.configure', { refresh: 'per_turn' })
  expect([text(), proxy.rules.refresh]).toEqual([after, 'per_turn'])
})

test('the defaults need no file', async () => {
  const { call, text } = withConfig(null)
  const { proxy } = await call('proxy.configure', { refresh: 'per_session' })
  expect(proxy.rules).toMatchObject({ refresh: 'per_session', dropsAppended: false, problem: null })
  expect(text()).toBeNull()
})

test.each(['"PER_TURN"', 'null', 'true', '""'])('the value %s is a clear error', async (value) => {
  const { call } = withConfig(`{"skills":{"catalog_refresh":${value}}}`)
  const message = `config.json is ${value}. It must be "per_session" or "per_turn".`
  expect((await call('proxy.read')).rules.problem).toContain(message)
  await expect(call('proxy.start', { port: 0 })).rejects.toThrow(message)
})

test.each([
  '{"apiKey": dummy-key}',
  '["dummy-key"]',
  '{"skills":"dummy-key"}',
  '{"skills":null}',
  '{"skills":{},"skills":{}}',
])('%s is left alone, and not quoted', async (before) => {
  const { call, text } = withConfig(before)
  const { code, message } = await call('proxy.configure', { refresh: 'per_turn' }).catch(
    (error) => error,
  )
  expect(code).toMatch(/invalid-json|wrong-shape/)
  expect(message).not.toContain('dummy')
  expect(text()).toBe(before)
})

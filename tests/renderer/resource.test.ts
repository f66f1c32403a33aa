import { svelte } from '@sveltejs/vite-plugin-svelte'
import { join } from 'node:path'
import { runnerImport } from 'vite'
import { expect, test } from 'vitest'

// Runes need Svelte's compiler.
const source = join(import.meta.dirname, '../../renderer/state/resource.svelte.ts')
const { Resource } = (await runnerImport(source, { plugins: [svelte()], logLevel: 'error' })).module

test('a late reply never replaces a newer one', async () => {
  const resource = new Resource()
  const older = Promise.withResolvers()
  const late = resource.load(older.promise)
  await resource.load({ ok: true, value: 'newer' })
  older.resolve({ ok: true, value: 'older' })
  await late
  expect(resource.value).toBe('newer')
})

test('an early reply shows while the newer one is on its way', async () => {
  const resource = new Resource()
  const early = resource.load({ ok: true, value: 'cached' })
  void resource.load(Promise.withResolvers().promise)
  await early
  expect([resource.value, resource.isLoading]).toEqual(['cached', true])
})

test('a cancelled request is no error, and any other failure clears the value', async () => {
  const resource = new Resource()
  await resource.load({ ok: true, value: 'shown' })
  await resource.load({ ok: false, error: { code: 'cancelled' } })
  expect([resource.value, resource.error]).toEqual(['shown', null])
  await resource.load({ ok: false, error: { code: 'no-folder' } })
  expect([resource.value, resource.error]).toEqual([null, { code: 'no-folder' }])
})

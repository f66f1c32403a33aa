import { expect, onTestFinished, test } from 'vitest'
import { createDemo } from '../../main/cli/demo/demo.ts'
import { GLOBAL, openApp, scratchUser } from '../support/app.ts'

test('the demo has layers in step with its config, one warning, a variant and two setups', async () => {
  const scratch = scratchUser()
  const demo = await createDemo(scratch.env)
  onTestFinished(() => demo.remove())
  const { call } = openApp(scratch, { codex: '/no/codex', env: demo.env })
  const { layers, sync } = await call('layers.read')
  const checks = await Promise.all(
    layers.map(({ body }) => call('text.check', { target: GLOBAL, kind: 'layer', body })),
  )
  expect(sync).toEqual({ state: 'in-step' })
  expect(layers.map(({ enabled }) => enabled)).toEqual([true, true, false])
  expect(checks.flatMap(({ warnings }) => warnings)).toMatchObject([{ kind: 'placeholder' }])
  expect(await call('bases.read')).toMatchObject({
    choice: { kind: 'default' },
    variants: [{ problem: null }],
  })

  const { setups } = await call('setups.read')
  expect(setups.map(({ name }) => name)).toEqual(['Lean', 'Review'])
  await call('setup.use', { target: GLOBAL, name: 'Review' })
  expect((await call('layers.read')).layers).toHaveLength(3)
  expect(await call('bases.read')).toMatchObject({ choice: { id: 'd4f6b8' }, variants: [{}] })
})

test("the demo's sessions can be read, and hold a fork and two cache drops", async () => {
  const scratch = scratchUser()
  const demo = await createDemo(scratch.env)
  onTestFinished(() => demo.remove())
  const { call } = openApp(scratch, { codex: '/no/codex', env: demo.env })
  const { sessions, totals } = await call('sessions.list', { project: null, accept: 'current' })
  expect(totals).toMatchObject({ sessions: 12, damagedLines: 0 })
  expect(sessions.filter(({ parent }) => parent?.relation === 'fork')).toHaveLength(1)
  const { id } = sessions.find(({ compactions }) => compactions > 0)
  const { turns, notes } = await call('session.read', { id })
  expect(turns.flatMap(({ drop }) => drop?.cause ?? [])).toEqual(['layer', 'compaction'])
  expect(notes).toEqual([])
})

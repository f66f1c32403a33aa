import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import { StateWatch } from '../../main/platform/state-watch.ts'
import { scratchUser } from '../support/app.ts'

test('a look that fails is announced, and the watch goes on', async () => {
  const { project, write } = scratchUser({ 'project/state.json': '1' })
  const path = join(project, 'state.json')
  const list = new Map([[project, true]])
  const look = async () => ({ list, state: String(JSON.parse(readFileSync(path, 'utf8'))) })
  const announced = []
  const watch = new StateWatch(look, () => announced.push(readFileSync(path, 'utf8')))
  onTestFinished(() => watch.close())
  await watch.check()
  for (const text of ['{', '2']) {
    write({ 'project/state.json': text })
    await vi.waitFor(() => expect(announced).toContain(text), 30_000)
  }
})

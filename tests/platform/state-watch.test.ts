import { readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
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

test('a change is seen in the first and the last of many folders', async () => {
  const names = Array.from({ length: 250 }, (_item, index) => `project/${index}/state`)
  const { root, write } = scratchUser(Object.fromEntries(names.map((name) => [name, ''])))
  const paths = names.map((name) => join(root, name))
  const list = new Map(paths.map((path) => [dirname(path), true]))
  const read = () => paths.map((path) => readFileSync(path, 'utf8')).join('')
  const announced = []
  const look = async () => ({ list, state: read() })
  const watch = new StateWatch(look, () => announced.push(read()))
  onTestFinished(() => watch.close())
  await watch.check()
  for (const [index, state] of [
    [0, 'a'],
    [249, 'aa'],
  ]) {
    write({ [names[index]]: 'a' })
    await vi.waitFor(() => expect(announced).toContain(state), 30_000)
  }
})

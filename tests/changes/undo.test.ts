import { expect, test } from 'vitest'
import { Failure } from '../../main/platform/failure.ts'
import { parseToml } from '../../main/platform/toml.ts'
import { setUp } from './support/setup.ts'

const MARKER = '# Auto-injected by opencodex'

function editByHand(user, from, to, name = 'config.toml') {
  expect(user.read(name)).toContain(from)
  user.put({ [name]: user.read(name).replace(from, to) })
}

test('repeated undo walks back to no file, and undoing an undo redoes', async () => {
  const user = setUp()
  const first = await user.set('a', 1)
  await user.set('a', 2)
  expect((await user.writer.previewUndo()).diff).toContain('-a = 2\n+a = 1\n')
  await user.writer.undo()
  const undone = await user.writer.undo()
  expect(user.read()).toBeNull()
  expect(user.writer.history.find(first.id).undoneBy).toBe(undone.id)
  await expect(user.writer.undo()).rejects.toMatchObject({ code: 'nothing-to-undo' })
  await expect(user.writer.undo(first.id)).rejects.toMatchObject({ code: 'already-undone' })
  await expect(user.writer.undo(99)).rejects.toMatchObject({ code: 'no-such-entry' })

  const redone = await user.writer.undo(undone.id)
  expect([redone.summary, user.read()]).toEqual(['Redo: Set a', 'a = 1\n'])
  expect(user.writer.history.find(first.id).undoneBy).toBeNull()
  await user.writer.undo(redone.id)
  expect(user.writer.history.find(first.id).undoneBy).toBe(undone.id)
})

test('undo keeps later edits by others and restores the old spelling', async () => {
  const user = setUp({ 'config.toml': 'limit = 0x10 # hex\nb = 1\n' })
  await user.set('limit', 5)
  editByHand(user, 'b = 1', 'b = 2')
  await user.writer.undo()
  expect(user.read()).toBe('limit = 0x10 # hex\nb = 2\n')
})

test('a deleted key returns to its place when the file changed elsewhere', async () => {
  const text = 'a = 1\nb = 2\nc = 3\nd = 4\ne = 5\n'
  const user = setUp({ 'config.toml': text })
  await user.set('a', undefined)
  editByHand(user, 'e = 5', 'e = 6')
  await user.writer.undo()
  expect(user.read()).toBe(text.replace('e = 5', 'e = 6'))
})

test('undo refuses, naming the key, when that key was changed since', async () => {
  const user = setUp()
  await user.set('skills.limit', 1)
  editByHand(user, '= 1', '= 2')
  const before = user.tree()
  await expect(user.writer.undo()).rejects.toThrow(/Cannot undo: skills\.limit in /)
  expect(user.tree()).toEqual(before)
})

test('a change already taken back by hand does not block the walk', async () => {
  const user = setUp({ 'config.toml': 'a = 0\n' })
  await user.set('a', 1)
  await user.set('a', 2)
  editByHand(user, 'a = 2', 'a = 1 # mine')
  expect((await user.writer.undo()).files).toEqual([])
  await user.writer.undo()
  expect(user.read()).toBe('a = 0 # mine\n')
})

test('undoing an import takes the marker off again, and redoing puts it back', async () => {
  const user = setUp({ 'config.toml': "text = 'mine'\nb = 1\n" })
  await user.set('text', 'mine', MARKER)
  editByHand(user, 'b = 1', 'b = 2')
  const undone = await user.writer.undo()
  expect(user.read().split('\n').sort()).toEqual(['', 'b = 2', "text = 'mine'"])
  editByHand(user, 'b = 2', 'b = 3')
  await user.writer.undo(undone.id)
  expect(user.read()).toContain(`${MARKER}\ntext = `)
})

test('undo of a list keeps the items that others added since', async () => {
  const user = setUp({ 'config.toml': 'names = ["a", "b", "c"]\n' })
  await user.set('names', ['a', 'c', 'ours'])
  editByHand(user, '"ours"', '"ours", "theirs"')
  await user.writer.undo()
  expect(parseToml(user.read(), '').names).toEqual(['a', 'b', 'c', 'theirs'])
})

test('undo of a list of tables keeps later tables, and refuses when ours was edited', async () => {
  const user = setUp()
  const [one, two] = ['one', 'two'].map((path) => ({ path, enabled: false }))
  const first = await user.set('skills.config', [one])
  await user.set('skills.config', [one, two])
  await user.writer.undo(first.id)
  expect(parseToml(user.read(), '').skills.config).toEqual([two])
  editByHand(user, 'false', 'true')
  await expect(user.writer.undo()).rejects.toMatchObject({ code: 'undo-conflict' })
})

test('a whole-file edit is undone around later edits, but not through them', async () => {
  const lines = (first, last) => `${first}\n2\n3\n4\n5\n${last}\n`
  const user = setUp({ 'SKILL.md': lines('old', 'end') })
  await user.writer.commit(user.writing({ 'SKILL.md': lines('new', 'end') }))
  user.put({ 'SKILL.md': lines('newer', 'end') })
  await expect(user.writer.undo()).rejects.toMatchObject({ code: 'undo-conflict' })
  user.put({ 'SKILL.md': lines('new', 'theirs') })
  await user.writer.undo()
  expect(user.read('SKILL.md')).toBe(lines('old', 'theirs'))
})

test('a file that we created is not deleted once someone has edited it', async () => {
  const user = setUp()
  await user.writer.commit(user.writing({ 'a.md': 'ours\n' }))
  user.put({ 'a.md': 'ours\ntheirs\n' })
  await expect(user.writer.undo()).rejects.toMatchObject({ code: 'undo-conflict' })
})

test('verify has the last word on an undo', async () => {
  const user = setUp({ 'config.toml': 'a = 1\n' }, async ([file]) => {
    if (file.after === 'a = 1\n') throw new Failure('codex-refuses', 'Codex would not load this.')
  })
  await user.set('a', 2)
  await expect(user.writer.undo()).rejects.toMatchObject({ code: 'codex-refuses' })
  expect(user.read()).toBe('a = 2\n')
})

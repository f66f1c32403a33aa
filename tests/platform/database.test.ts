import { readdirSync, readFileSync, rmSync, statSync, truncateSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { LazyDatabase, openDatabase } from '../../main/platform/storage/database.ts'
import { nodeCommand, run } from '../changes/support/setup.ts'
import { createScratch } from '../support/scratch.ts'

const FIRST = ['CREATE TABLE notes (text)']
const SECOND = [...FIRST, 'ALTER TABLE notes ADD tag']
const RUBBISH = 'not a database '.repeat(100)
const notesIn = (database) => database.prepare('SELECT * FROM notes').all()

function setUp(files = {}) {
  const { dataHome, remove } = createScratch(files)
  onTestFinished(remove)
  const path = join(dataHome, 'test.db')
  return {
    dataHome,
    path,
    open(migrations, kind, work = notesIn) {
      const database = openDatabase(path, migrations, kind)
      try {
        return work(database)
      } finally {
        database.close()
      }
    },
    setAside: () =>
      readdirSync(dataHome)
        .filter((name) => /damaged-\d+$/.test(name))
        .map((name) => readFileSync(join(dataHome, name), 'latin1')),
  }
}

const addNote = (database) => database.exec("INSERT INTO notes (text) VALUES ('kept')")

test.skipIf(process.platform === 'win32')('the folder and every file are private', () => {
  const { dataHome, open } = setUp()
  const modeOf = (name) => statSync(join(dataHome, name)).mode & 0o777
  const modes = open(FIRST, 'record', () => readdirSync(dataHome).map(modeOf))
  expect([modeOf('.'), ...new Set(modes)]).toEqual([0o700, 0o600])
})

test('migrates without losing rows, and refuses a record from a newer version', () => {
  const { open } = setUp()
  open(FIRST, 'record', addNote)
  expect(open(SECOND, 'record')).toEqual([{ text: 'kept', tag: null }])
  expect(() => open(FIRST, 'record')).toThrow(/newer version/)
  expect(open(SECOND, 'record')).toHaveLength(1)
})

test('a cache that is corrupt or from a newer version is rebuilt', () => {
  const { open, setAside } = setUp({ 'data/test.db': RUBBISH })
  open(SECOND, 'cache', addNote)
  expect(open(FIRST, 'cache')).toEqual([])
  expect(setAside()).toEqual([])
})

test('damage that only a query finds sets the record aside', () => {
  const { path, open, setAside } = setUp()
  open(FIRST, 'record', addNote)
  const damaged = readFileSync(path).fill(0xff, 4096)
  writeFileSync(path, damaged)
  const database = new LazyDatabase(path, FIRST, 'record')
  expect(database.use(notesIn)).toEqual([])
  database.close()
  expect(setAside()).toEqual([damaged.toString('latin1')])
})

test.skipIf(process.platform === 'win32')('a database deleted while open is made again', () => {
  const { path, open } = setUp()
  const database = new LazyDatabase(path, FIRST, 'record')
  database.use(addNote)
  rmSync(path)
  database.use(addNote)
  database.close()
  expect(open(FIRST, 'record')).toHaveLength(1)
})

test('an emptied record is set aside, not taken for a new one', () => {
  const { path, open, setAside } = setUp()
  open(FIRST, 'record', addNote)
  truncateSync(path)
  expect(open(FIRST, 'record')).toEqual([])
  expect(setAside()).toEqual([''])
})

test.for(['cache', 'record'])('a %s with a value that cannot be decoded is replaced', (kind) => {
  const { path, open, setAside } = setUp()
  open(FIRST, kind, addNote)
  const database = new LazyDatabase(path, FIRST, kind)
  expect(database.use((open) => notesIn(open).map(({ text }) => JSON.parse(text)))).toEqual([])
  database.close()
  expect(setAside()).toHaveLength(kind === 'record' ? 1 : 0)
})

test.skipIf(process.platform === 'win32').for([
  ['emptied', () => ''],
  ['overwritten', (bytes) => bytes.fill(0xff)],
])('a write to a record that was %s while open is kept', ([, harm]) => {
  const { path, open, setAside } = setUp()
  open(FIRST, 'record', addNote)
  const database = new LazyDatabase(path, FIRST, 'record')
  database.use(notesIn)
  writeFileSync(path, harm(readFileSync(path)))
  database.use(addNote)
  database.close()
  expect(open(FIRST, 'record')).toHaveLength(1)
  expect(setAside()).toHaveLength(1)
})

test('a file in place of the folder is a clear failure', () => {
  expect(() => setUp({ data: '' }).open(FIRST, 'cache')).toThrow(/folder is writable/)
})

test.for([
  ['a new database', {}],
  ['a damaged one', { 'data/test.db': RUBBISH }],
])('20 processes open %s at once', async ([, files]) => {
  const { path, open, setAside } = setUp(files)
  const opening = Array.from({ length: 20 }, () => run(nodeCommand('database-opener.ts', path)))
  expect((await Promise.all(opening)).map((result) => result.stderr).join('')).toBe('')
  expect(open(FIRST, 'record')).toHaveLength(20)
  expect(setAside()).toEqual(Object.values(files))
})

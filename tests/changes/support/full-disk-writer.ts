// Tries one change on a small file system, with one more free page each time, until it fits.
import { mkdirSync, readdirSync, readFileSync, rmSync, statfsSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { Writer } from '../../../main/changes/writer.ts'

const disk = process.argv[2]
const homes = { user: disk, codex: join(disk, 'codex'), data: join(disk, 'data') }
const [config, store] = ['config.toml', 'store.json'].map((name) => join(homes.codex, name))
const attempts = []

for (let freePages = 0; freePages < 200 && attempts.at(-1)?.code !== 'saved'; freePages++) {
  for (const name of readdirSync(disk)) rmSync(join(disk, name), { recursive: true })
  mkdirSync(homes.codex)
  writeFileSync(config, 'a = 1\n')
  writeFileSync(store, 'old')
  const { bavail, bsize } = statfsSync(disk)
  writeFileSync(join(disk, 'ballast'), Buffer.alloc((bavail - freePages) * bsize))

  const writer = new Writer({ homes, verify: async () => {} })
  const edits = [
    { kind: 'key', path: config, key: ['a'], value: 2 },
    { kind: 'file', path: store, text: 'new' },
  ]
  const { code, message } = await writer.commit({ summary: 'Fill', edits }).then(
    () => ({ code: 'saved' }),
    (error) => error,
  )
  const files = readdirSync(homes.codex).map((name) => [
    name,
    readFileSync(join(homes.codex, name), 'utf8'),
  ])
  rmSync(join(disk, 'ballast'))
  const recorded = writer.history.list({ limit: 9 }).length
  attempts.push({ code, message, recorded, files: Object.fromEntries(files) })
  await writer.close()
}
console.log(JSON.stringify(attempts))

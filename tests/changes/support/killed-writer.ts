// Commits the change given as JSON, or recovers, and dies just before its Nth write to the disk.
import fs from 'node:fs/promises'
import { syncBuiltinESMExports } from 'node:module'
import { Writer } from '../../../main/changes/writer.ts'
import { findHomes } from '../../../main/platform/homes.ts'

const [fatalCall, change] = process.argv.slice(2).map((argument) => JSON.parse(argument))
let calls = 0

function count(owner, name, writes = () => true) {
  const real = owner[name]
  owner[name] = function (...args) {
    if (writes(...args) && ++calls === fatalCall) process.kill(process.pid, 'SIGKILL')
    return real.apply(this, args)
  }
}

const handle = await fs.open(import.meta.filename)
await handle.close()
for (const name of ['writeFile', 'sync', 'chmod']) count(Object.getPrototypeOf(handle), name)
for (const name of ['writeFile', 'link', 'rename', 'unlink', 'mkdir', 'rmdir']) count(fs, name)
count(fs, 'open', (_, flags) => flags === 'wx')
syncBuiltinESMExports()

const writer = new Writer({ homes: findHomes(process.env), verify: async () => {} })
await (change ? writer.commit(change) : writer.recover())

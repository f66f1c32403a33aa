// Commits the change given as JSON, or recovers, and dies just before its Nth write to the disk.
import fs from 'node:fs'
import { syncBuiltinESMExports } from 'node:module'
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

for (const name of ['writeFile', 'link', 'rename', 'unlink', 'mkdir', 'fchmod'])
  count(fs, `${name}Sync`)
for (const name of ['writeFile', 'fsync']) count(fs, name)
for (const name of ['writeFile', 'rmdir']) count(fs.promises, name)
count(fs, 'openSync', (_, flags) => flags === 'wx')
syncBuiltinESMExports()

const { Writer } = await import('../../../main/changes/writer.ts')
const writer = new Writer({ homes: findHomes(process.env), verify: async () => {} })
await (change ? writer.commit(change) : writer.recover())

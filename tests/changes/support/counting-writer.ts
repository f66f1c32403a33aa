// Adds one to a counter file and sets a key of its own, with a slow verify.
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { Writer } from '../../../main/changes/writer.ts'
import { findHomes } from '../../../main/platform/homes.ts'

const homes = findHomes(process.env)
const counter = join(homes.codex, 'counter.txt')
await new Writer({ homes, verify: () => sleep(300) }).commit({
  summary: 'Count',
  edits: async (read) => [
    { kind: 'file', path: counter, text: String(Number(await read(counter)) + 1) },
    { kind: 'key', path: join(homes.codex, 'config.toml'), key: [process.argv[2]], value: true },
  ],
})

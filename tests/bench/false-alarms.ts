/**
 * Counts the warnings on a folder of instruction files, each read as a layer, and lists them so
 * that they can be judged.
 */
import { readdirSync, readFileSync } from 'node:fs'
import { join, relative } from 'node:path'
import { findWarnings } from '../../main/instructions/warnings/index.ts'
import { atOnce } from '../../main/platform/turns.ts'

const [folder, ...toolNames] = process.argv.slice(2)
if (!folder) {
  console.error('Usage: node tests/bench/false-alarms.ts FOLDER [TOOL_NAME…]')
  process.exit(2)
}

const files = readdirSync(folder, { recursive: true, withFileTypes: true })
  .filter((entry) => entry.isFile())
  .map((entry) => join(entry.parentPath, entry.name))
  .sort()
const counts = {}
let bytes = 0
let warnedFiles = 0

for (const path of files) {
  const text = readFileSync(path, 'utf8')
  const warnings = atOnce(findWarnings(text, { toolNames, kind: 'layer' }))
  bytes += Buffer.byteLength(text)
  if (warnings.length > 0) warnedFiles++
  for (const { kind, from, to } of warnings) {
    counts[kind] = (counts[kind] ?? 0) + 1
    const line = text.slice(0, from).split('\n').length
    const words = kind === 'credential' ? '(hidden)' : JSON.stringify(text.slice(from, to))
    console.log(`${kind}\t${relative(folder, path)}:${line}\t${words}`)
  }
}

console.log(`\n${files.length} files, ${bytes} bytes; ${warnedFiles} with a warning`)
console.table(counts)

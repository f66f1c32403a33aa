import { readFileSync, utimesSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'

const DAY_MS = 86_400_000

/** Moves every time stamp in a session's file, and the file's own, into the past. */
export function ageSession({ path }, days) {
  const earlier = (stamp) => new Date(Date.parse(stamp) - days * DAY_MS).toISOString()
  const text = readFileSync(path, 'utf8')
  writeFileSync(path, text.replace(/(?<="timestamp":")[^"]+/g, earlier))
  ageFile(path, days)
}

export function ageFiles(scratch, names, days) {
  for (const name of names) ageFile(join(scratch.root, name), days)
}

function ageFile(path, days) {
  const then = new Date(Date.now() - days * DAY_MS)
  utimesSync(path, then, then)
}

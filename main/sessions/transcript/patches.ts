/** What a patch wrote, from Codex's report of it or, in older files, from the call itself. */
import { resolve } from 'node:path'
import type { WrittenFile } from './entries.ts'
import { fieldsOf, stringOf } from '../records.ts'

const FILE_HEADER = /^\*\*\* (Add|Update|Delete) File: (.+)$/
const MOVE = '*** Move to: '

export function filesOfChanges(changes: unknown, cwd: string): WrittenFile[] {
  return Object.entries(fieldsOf(changes)).map(([path, value]) => {
    const change = fieldsOf(value)
    const content = stringOf(change.content) ?? ''
    const lines = content === '' ? [] : content.replace(/\n$/, '').split('\n')
    const whole = hunkOf(lines.map((line) => (change.type === 'delete' ? '-' : '+') + line))
    return {
      ...placeOf(cwd, path, stringOf(change.move_path)),
      hunks: stringOf(change.unified_diff) ?? whole,
    }
  })
}

/** Codex's patch format has no line numbers, so every hunk says that it starts at line 1. */
export function filesOfPatch(patch: string, cwd: string): WrittenFile[] {
  const files: { path: string; movedTo: string | null; hunks: string[][] }[] = []
  for (const line of patch.split(/\r?\n/)) {
    const path = FILE_HEADER.exec(line)?.[2]
    if (path) files.push({ path: path.trim(), movedTo: null, hunks: [[]] })
    const file = files.at(-1)
    if (path || !file) continue
    if (line === '*** End Patch') break
    if (line.startsWith(MOVE)) file.movedTo = line.slice(MOVE.length).trim()
    else if (line.startsWith('@@')) file.hunks.push([])
    else if (!line.startsWith('***')) file.hunks.at(-1)?.push(line || ' ')
  }
  return files.map(({ path, movedTo, hunks }) => ({
    ...placeOf(cwd, path, movedTo),
    hunks: hunks.map(hunkOf).join(''),
  }))
}

function placeOf(cwd: string, path: string, movedTo: string | null): Omit<WrittenFile, 'hunks'> {
  const from = resolve(cwd, path)
  return movedTo === null ? { path: from } : { path: resolve(cwd, movedTo), movedFrom: from }
}

function hunkOf(lines: readonly string[]): string {
  if (lines.length === 0) return ''
  const range = (otherSide: string): string => {
    const count = lines.filter((line) => !line.startsWith(otherSide)).length
    return `${Math.min(count, 1)},${count}`
  }
  return `@@ -${range('+')} +${range('-')} @@\n${lines.join('\n')}\n`
}

import { once } from 'node:events'
import { realpath } from 'node:fs/promises'
import { delimiter, join } from 'node:path'
import { spawn } from 'cross-spawn'
import which from 'which'
import type { Surroundings } from '../codex/survey.ts'
import { foldersOnPath } from '../platform/programs.ts'
import { isWithin } from './outside.ts'

/** Editors with a window of their own that take `PATH:LINE:COLUMN`, and the flags that it needs. */
const EDITORS = new Map([
  ['code', ['--goto']],
  ['cursor', ['--goto']],
  ['codium', ['--goto']],
  ['zed', []],
  ['subl', []],
])

export interface Place {
  /** Absolute, so that it cannot pass for an option. */
  readonly path: string
  readonly line: number
  readonly column: number
}

/** Returns the editor's name, or null when there is none outside the project. */
export async function openInEditor(
  { path, line, column }: Place,
  root: string,
  { env, homes }: Surroundings,
): Promise<string | null> {
  // An editor's launcher looks for its own helpers on PATH, so it gets the same safe one.
  const folders = await foldersOutside(root, env.PATH ?? env.Path ?? '')
  const preferred = (env.VISUAL ?? env.EDITOR ?? '').toLowerCase().split(/[\s"'\\/]|\.cmd|\.exe/)
  const isPreferred = (name: string): number => Number(preferred.includes(name))
  for (const name of [...EDITORS.keys()].sort((a, b) => isPreferred(b) - isPreferred(a))) {
    for (const folder of folders) {
      const command = await which(join(folder, name), { nothrow: true })
      if (command === null || !(await isOutside(root, command))) continue
      const editor = spawn(command, [...(EDITORS.get(name) ?? []), `${path}:${line}:${column}`], {
        cwd: homes.user,
        env: { ...env, PATH: folders.join(delimiter) },
        detached: true,
        stdio: 'ignore',
      })
      editor.unref()
      if (await once(editor, 'spawn').catch(() => null)) return name
    }
  }
  return null
}

async function foldersOutside(root: string, searchPath: string): Promise<string[]> {
  const folders = foldersOnPath(searchPath)
  const verdicts = await Promise.all(folders.map((folder) => isOutside(root, folder)))
  return folders.filter((_folder, index) => verdicts[index])
}

function isOutside(root: string, path: string): Promise<boolean> {
  return realpath(path).then(
    (real) => !isWithin(root, real),
    () => false,
  )
}

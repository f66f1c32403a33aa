/** Damaged records are kept under another name, with a mark until someone has been told. */
import { readdirSync, renameSync, writeFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import { isAbsent } from '../files.ts'
import { removeFileSync } from '../remove.ts'

export const UNTOLD_SUFFIX = '.untold'
export const SIDE_SUFFIXES = ['-wal', '-shm']

const CONTENTS: Readonly<Record<string, string>> = {
  history: 'the history of changes, so earlier changes cannot be undone',
  settings: 'your settings and unsaved drafts',
  setups: 'your saved setups',
  provenance: 'your provenance approvals',
}

export interface DamageNotice {
  /** Where the damaged file is now. */
  readonly path: string
  readonly message: string
}

export function setAside(path: string): void {
  const aside = `${path}.damaged-${Date.now()}`
  // The mark comes first, so that a kill cannot leave the loss unmentioned.
  writeFileSync(aside + UNTOLD_SUFFIX, '', { mode: 0o600 })
  for (const suffix of [...SIDE_SUFFIXES, '']) {
    try {
      renameSync(path + suffix, aside + suffix)
    } catch (error) {
      if (!isAbsent(error)) throw error
    }
  }
}

export function untoldDamage(dataHome: string): DamageNotice[] {
  const names = namesIn(dataHome)
  return names
    .filter((name) => names.includes(name + UNTOLD_SUFFIX))
    .map((name) => ({
      path: join(dataHome, name),
      message: `It held ${CONTENTS[name.split('.')[0]!]}. A new one has been started, and Codex's own files are unharmed.`,
    }))
}

export function markTold(dataHome: string, path: string): void {
  removeFileSync(join(dataHome, basename(path) + UNTOLD_SUFFIX))
}

function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder)
  } catch {
    // Whatever needs a database says what is wrong with the folder.
    return []
  }
}

import { renameSync } from 'node:fs'
import { join } from 'node:path'
import { Failure } from '../platform/failure.ts'
import { readTextFile } from '../platform/files.ts'
import { sha256 } from '../platform/hash.ts'
import type { Step, Transaction } from './change.ts'
import { createSynced, removeFile, whenFree } from './disk.ts'
import { resolveTarget, canonical } from './target.ts'

export const JOURNAL_OWNERS = ['codex-layers', 'opencodex'] as const
export type JournalOwner = (typeof JOURNAL_OWNERS)[number]

const FORMATS = {
  'codex-layers': { name: 'codex-layers.journal', tag: 'codex-layers-journal-v1' },
  opencodex: { name: 'opencodex-prompt.journal', tag: 'ocx-journal-v1' },
}
const MAX_JOURNAL_BYTES = 256 * 1024 * 1024

export function journalPath(codexHome: string, owner: JournalOwner): string {
  return join(codexHome, FORMATS[owner].name)
}

/** The journal appears whole or not at all. The caller flushes the folder. */
export async function writeJournal(codexHome: string, transaction: Transaction): Promise<void> {
  const body = JSON.stringify(transaction)
  const text = `${FORMATS['codex-layers'].tag} ${sha256(body)}\n${body}\n`
  if (Buffer.byteLength(text) > MAX_JOURNAL_BYTES) {
    throw new Failure('too-large', 'This change is too large. Make it in several smaller ones.')
  }
  const staged = stagedPath(codexHome)
  try {
    await createSynced(staged, text, { mode: 0o600 })
    await whenFree(() => renameSync(staged, journalPath(codexHome, 'codex-layers')))
  } catch (error) {
    await removeFile(staged)
    throw error
  }
}

/** A journal that never got its name stands for a write that never began. */
export function discardUnfinishedJournal(codexHome: string): Promise<void> {
  return removeFile(stagedPath(codexHome))
}

/** Null when there is none; a Failure when it cannot be trusted. */
export async function readJournal(
  codexHome: string,
  owner: JournalOwner,
): Promise<Transaction | null> {
  const text = await readTextFile(journalPath(codexHome, owner), MAX_JOURNAL_BYTES)
  if (text === null) return null
  const [header, body = ''] = text.split('\n', 2)
  const checksum = sha256(body)
  if (header !== `${FORMATS[owner].tag} ${checksum}`) throw untrusted('fails its checksum')
  const record = parseRecord(body)
  if (owner === 'codex-layers') return record as unknown as Transaction
  return {
    token: checksum,
    at: new Date().toISOString(),
    summary: 'A change made in opencodex',
    undoes: null,
    steps: [
      opencodexStep(record, 'Config', join(codexHome, 'config.toml')),
      opencodexStep(record, 'Store', join(codexHome, 'opencodex-prompt.json')),
    ],
  }
}

function parseRecord(body: string): Record<string, unknown> {
  try {
    return { ...(JSON.parse(body) as object) }
  } catch {
    throw untrusted('is not JSON')
  }
}

function opencodexStep(
  record: Record<string, unknown>,
  file: 'Config' | 'Store',
  path: string,
): Step {
  const recorded = record[`${file.toLowerCase()}Path`]
  const theirs = typeof recorded === 'string' && canonical(recorded)
  if (theirs !== resolveTarget(path)) throw untrusted('belongs to another Codex home')

  const image = (side: 'pre' | 'post') => {
    const text = record[`${side}${file}Bytes`]
    const hash = record[`${side}${file}`]
    if (text === null && hash === '\0absent') return null
    if (typeof text === 'string' && hash === sha256(text)) return text
    throw untrusted('holds a text that does not match its hash')
  }
  return { path, before: image('pre'), after: image('post'), mode: 0o600 }
}

function untrusted(reason: string): Failure {
  return new Failure('bad-journal', `The journal ${reason}.`)
}

function stagedPath(codexHome: string): string {
  return `${journalPath(codexHome, 'codex-layers')}.new`
}

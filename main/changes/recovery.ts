import { lstatSync } from 'node:fs'
import { Failure } from '../platform/failure.ts'
import type { FileChange, FileDiff, Transaction } from './change.ts'
import { diffFile } from './diff.ts'
import type { History } from './history.ts'
import { JOURNAL_OWNERS, journalPath, readJournal, type JournalOwner } from './journal.ts'
import { readFor } from './link.ts'
import { Replacement } from './replacement.ts'
import { unlessAbsent } from './target.ts'
import { finish, revertAll } from './transaction.ts'

interface Journal {
  readonly owner: JournalOwner
  readonly path: string
}

/** A complete write is kept; a half write is rolled back. */
export interface Recovery extends Journal {
  readonly action: 'keep' | 'roll-back'
  readonly summary: string
  /** What recovery changes. */
  readonly files: readonly FileDiff[]
}

export type PendingJournal =
  Recovery | (Journal & { readonly action: 'refuse'; readonly reason: string })

export function journalsPresent(codexHome: string): JournalOwner[] {
  return JOURNAL_OWNERS.filter((owner) =>
    unlessAbsent(() => lstatSync(journalPath(codexHome, owner))),
  )
}

/** Says what recovery would do. Writes nothing. */
export async function describeJournal(
  codexHome: string,
  owner: JournalOwner,
  history: History,
): Promise<PendingJournal | null> {
  try {
    return (await assess(codexHome, owner, history))?.recovery ?? null
  } catch (error) {
    if (!(error instanceof Failure)) throw error
    return { owner, path: journalPath(codexHome, owner), action: 'refuse', reason: error.message }
  }
}

/** Needs the lock. Safe to interrupt and to run again. */
export async function recoverJournal(
  codexHome: string,
  owner: JournalOwner,
  history: History,
): Promise<Recovery | null> {
  const assessment = await assess(codexHome, owner, history)
  if (!assessment) return null
  const { recovery, transaction } = assessment
  const replacements = Replacement.prepare(transaction.steps, transaction.token)
  if (recovery.action === 'roll-back') await revertAll(replacements)
  else if (owner === 'codex-layers' && !history.has(transaction.token)) history.record(transaction)
  await finish(replacements, recovery.path)
  return recovery
}

async function assess(
  codexHome: string,
  owner: JournalOwner,
  history: History,
): Promise<{ recovery: Recovery; transaction: Transaction } | null> {
  const path = journalPath(codexHome, owner)
  const refuse = (error: unknown): never => {
    if (!(error instanceof Failure)) throw error
    throw new Failure(
      'recovery-refused',
      `An interrupted write cannot be recovered. ${error.message} Nothing was changed. Compare your files with ${path}, then move that journal away to go on with the files as they are.`,
    )
  }
  const transaction = await readJournal(codexHome, owner).catch(refuse)
  if (!transaction) return null
  // Once a write is in the history it is complete, whatever has happened to its files since.
  const reverts = history.has(transaction.token)
    ? null
    : await revertsFor(transaction).catch(refuse)
  const action = reverts ? 'roll-back' : 'keep'
  const files = (reverts ?? []).map(diffFile)
  return { transaction, recovery: { owner, path, action, summary: transaction.summary, files } }
}

/** Null when the write is complete. */
async function revertsFor({ steps }: Transaction): Promise<FileChange[] | null> {
  const reverts: FileChange[] = []
  let complete = true
  for (const step of steps) {
    const { path, before, after } = step
    const text = await readFor(step, path)
    if (text !== before && text !== after) {
      throw new Failure('unknown-state', `${path} matches neither its old nor its new text.`)
    }
    if (text !== after) complete = false
    if (text !== before) reverts.push({ path, before: after, after: before })
  }
  return complete ? null : reverts
}

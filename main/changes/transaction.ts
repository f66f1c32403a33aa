import { errorMessage, Failure } from '../platform/failure.ts'
import type { Transaction } from './change.ts'
import { explainDiskError, removeFile, syncFolder } from './disk.ts'
import type { History, HistoryEntry } from './history.ts'
import { journalPath, writeJournal } from './journal.ts'
import { Replacement } from './replacement.ts'

/** Journals, replaces and records; on any error the old files are back. Needs the lock. */
export async function runTransaction(
  transaction: Transaction,
  codexHome: string,
  history: History,
): Promise<HistoryEntry> {
  const journal = journalPath(codexHome, 'codex-layers')
  const replacements = Replacement.prepare(transaction.steps, transaction.token)
  await writeJournal(codexHome, transaction)
  const begun: Replacement[] = []
  let entry: HistoryEntry
  try {
    // Side by side, the file system can serve both flushes with one commit.
    await allFinished([syncFolder(codexHome), stageAll(replacements)])
    for (const replacement of replacements) {
      begun.push(replacement)
      await replacement.apply()
    }
    entry = history.record(transaction)
  } catch (error) {
    await revertAll(begun).catch((cause: unknown) => {
      throw new Failure(
        'journal-pending',
        `${errorMessage(explainDiskError(error))} The old text could not be put back yet; ${journal} holds it, and the next change or repair settles the write.`,
        { cause },
      )
    })
    await finish(replacements, journal)
    throw error
  }
  await finish(replacements, journal)
  return entry
}

export async function revertAll(replacements: readonly Replacement[]): Promise<void> {
  for (const replacement of replacements.toReversed()) await replacement.revert()
}

/** No flush: should a power cut bring the journal back, recovery finds nothing left to do. */
export async function finish(replacements: readonly Replacement[], journal: string): Promise<void> {
  for (const replacement of replacements) await replacement.cleanUp()
  await removeFile(journal)
}

async function stageAll(replacements: readonly Replacement[]): Promise<void> {
  for (const replacement of replacements) await replacement.stage()
}

/** Unlike Promise.all, leaves nothing running behind an error. */
async function allFinished(tasks: readonly Promise<void>[]): Promise<void> {
  await Promise.allSettled(tasks)
  await Promise.all(tasks)
}

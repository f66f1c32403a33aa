/** What people have approved, and what the hook has already said. Neither holds any text. */
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { LazyDatabase, type Database } from '../platform/storage/database.ts'
import type { ProvenanceFinding } from './types.ts'

const MIGRATIONS = [
  `CREATE TABLE approvals (
    root TEXT NOT NULL, id TEXT NOT NULL, path TEXT NOT NULL, content_hash TEXT NOT NULL,
    turn INTEGER, approved_at INTEGER NOT NULL, PRIMARY KEY (root, id));
  CREATE TABLE reported (key TEXT PRIMARY KEY, at INTEGER NOT NULL)`,
  'ALTER TABLE approvals ADD COLUMN turnless_id TEXT',
]
const REPORTS_KEPT_MS = 90 * 24 * 60 * 60 * 1000

interface Approval extends ProvenanceFinding {
  /** The id that it has in a review with no session. */
  readonly turnlessId: string
}

export class ProvenanceRecords {
  readonly #path: string

  constructor(dataHome: string) {
    this.#path = join(dataHome, 'provenance.db')
  }

  /** When each was approved, by the finding's id, which covers file, content and turn. */
  approvalsIn(root: string): Map<string, number> {
    if (!existsSync(this.#path)) return new Map()
    const query = `SELECT turnless_id, approved_at FROM approvals WHERE root = :root
      UNION ALL SELECT id, approved_at FROM approvals WHERE root = :root`
    return new Map(
      this.#use((database) =>
        database.prepare<object, [string, number]>(query).raw().all({ root }),
      ),
    )
  }

  approve(root: string, findings: readonly Approval[]): void {
    this.#write((database) => {
      const insert = database.prepare(
        'INSERT OR IGNORE INTO approvals VALUES (?, ?, ?, ?, ?, ?, ?)',
      )
      for (const { id, path, contentHash, turn, turnlessId } of findings)
        insert.run(root, id, path, contentHash, turn, Date.now(), turnlessId)
    })
  }

  withdraw(root: string, findings: readonly Approval[]): void {
    this.#write((database) => {
      const remove = database.prepare(
        'DELETE FROM approvals WHERE root = ? AND ? IN (id, turnless_id)',
      )
      for (const { id } of findings) remove.run(root, id)
    })
  }

  /** The items whose key is new. Of several hooks that run at once, one gets each. */
  claimUnreported<Item>(items: readonly Item[], keyOf: (item: Item) => string): Item[] {
    if (items.length === 0) return []
    return this.#write((database) => {
      database.prepare('DELETE FROM reported WHERE at < ?').run(Date.now() - REPORTS_KEPT_MS)
      const insert = database.prepare('INSERT OR IGNORE INTO reported VALUES (?, ?)')
      return items.filter((item) => insert.run(keyOf(item), Date.now()).changes > 0)
    })
  }

  #write<Result>(work: (database: Database) => Result): Result {
    return this.#use((database) => database.transaction(work).immediate(database))
  }

  #use<Result>(work: (database: Database) => Result): Result {
    const database = new LazyDatabase(this.#path, MIGRATIONS, 'record')
    try {
      return database.use(work)
    } finally {
      database.close()
    }
  }
}

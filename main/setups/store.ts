import { existsSync, utimesSync } from 'node:fs'
import { join } from 'node:path'
import { Footprint } from '../codex/footprint.ts'
import { LazyDatabase, type Database } from '../platform/storage/database.ts'
import { Failure } from '../platform/failure.ts'
import type { Homes } from '../platform/homes.ts'
import type { WatchPoints } from '../platform/state-watch.ts'
import type { Contents } from './contents.ts'
import { assertNameIsFree, cleanName, foldName, named } from './names.ts'

const MAX_SETUPS = 50

const MIGRATIONS = [
  `CREATE TABLE setups (
     home TEXT NOT NULL,
     folded_name TEXT NOT NULL,
     name TEXT NOT NULL,
     saved_at INTEGER NOT NULL,
     is_last INTEGER NOT NULL DEFAULT 0,
     contents TEXT NOT NULL,
     PRIMARY KEY (home, folded_name)
   )`,
]

export interface Saved {
  readonly name: string
  readonly savedAt: number
  /** It was used, or saved from the live state, more recently than any other. */
  readonly isLast: boolean
  readonly contents: Contents
}

type Row = { name: string; savedAt: number; isLast: number; contents: string }

/** The setups of one Codex home. Reading never creates the database. */
export class SetupStore {
  readonly #path: string
  readonly #home: string
  readonly #database: LazyDatabase

  constructor(homes: Homes) {
    this.#path = join(homes.data, 'setups.db')
    this.#home = homes.codex
    this.#database = new LazyDatabase(this.#path, MIGRATIONS, 'record')
  }

  /** By name. */
  list(): Saved[] {
    return this.#rows().sort((a, b) => a.name.localeCompare(b.name, 'en', { numeric: true }))
  }

  has(name: string): boolean {
    return this.#rows().some((row) => foldName(row.name) === foldName(name))
  }

  find(name: string): Saved {
    return named(this.list(), name)
  }

  put(typed: string, contents: Contents, replace = false): void {
    const name = cleanName(typed)
    this.#write((database) => {
      if (!replace) assertNameIsFree(this.#rows(), name)
      if (!this.has(name) && this.#rows().length >= MAX_SETUPS) {
        throw new Failure(
          'too-many-setups',
          `There can be ${MAX_SETUPS} setups at most. Delete one first.`,
        )
      }
      database
        .prepare('INSERT OR REPLACE INTO setups VALUES (?, ?, ?, ?, 0, ?)')
        .run(this.#home, foldName(name), name, Date.now(), JSON.stringify(contents))
    })
  }

  rename(name: string, typed: string): void {
    const to = cleanName(typed)
    this.#write((database) => {
      const rows = this.#rows()
      const renamed = named(rows, name)
      assertNameIsFree(
        rows.filter((row) => row !== renamed),
        to,
      )
      database
        .prepare('UPDATE setups SET folded_name = ?, name = ? WHERE home = ? AND folded_name = ?')
        .run(foldName(to), to, this.#home, foldName(name))
    })
  }

  delete(name: string): void {
    this.#write((database) => {
      this.find(name)
      database
        .prepare('DELETE FROM setups WHERE home = ? AND folded_name = ?')
        .run(this.#home, foldName(name))
    })
  }

  noteLast(name: string): void {
    this.#write((database) =>
      database
        .prepare('UPDATE setups SET is_last = (folded_name = ?) WHERE home = ?')
        .run(foldName(name), this.#home),
    )
  }

  watchPoints(): WatchPoints {
    const footprint = new Footprint()
    footprint.files(this.#path)
    return { list: footprint.watchList, state: footprint.fingerprint }
  }

  close(): void {
    this.#database.close()
  }

  #rows(): Saved[] {
    if (!existsSync(this.#path)) return []
    const query =
      'SELECT name, saved_at AS savedAt, is_last AS isLast, contents FROM setups WHERE home = ?'
    return this.#database.use((database) =>
      database
        .prepare<[string], Row>(query)
        .all(this.#home)
        .map((row) => ({
          ...row,
          isLast: row.isLast === 1,
          contents: JSON.parse(row.contents) as Contents,
        })),
    )
  }

  #write(work: (database: Database) => unknown): void {
    this.#database.use((database) => database.transaction(work).immediate(database))
    // A commit goes to the log alone. This tells other processes, once they can read it.
    const now = new Date()
    utimesSync(this.#path, now, now)
  }
}

import { join } from 'node:path'
import { LazyDatabase } from './database.ts'
import { Failure } from '../failure.ts'

const MIGRATIONS = [
  `CREATE TABLE entries (
     shelf TEXT NOT NULL,
     key TEXT NOT NULL,
     value TEXT NOT NULL,
     UNIQUE (shelf, key)
   );
   CREATE INDEX entries_by_age ON entries (shelf);`,
]

/** One kind of cached value. Past its capacity, the oldest go. */
export interface Shelf<Value> {
  readonly name: string
  get(key: string): Value | undefined
  put(entries: Iterable<readonly [string, Value]>): void
}

/** Values that can be worked out again, kept between runs. */
export class Cache {
  readonly #database: LazyDatabase

  constructor(dataHome: string) {
    this.#database = new LazyDatabase(join(dataHome, 'cache.db'), MIGRATIONS, 'cache')
  }

  /** Put a version in `name`, and raise it when the shape of `Value` changes. */
  shelf<Value>(name: string, capacity: number): Shelf<Value> {
    return {
      name,
      get: (key) =>
        this.#try((database) => {
          const json = database
            .prepare<[string, string], string>(
              'SELECT value FROM entries WHERE shelf = ? AND key = ?',
            )
            .pluck()
            .get(name, key)
          return json === undefined ? undefined : (JSON.parse(json) as Value)
        }),
      put: (entries) => {
        this.#try((database) => {
          const insert = database.prepare('INSERT OR REPLACE INTO entries VALUES (?, ?, ?)')
          const trim = database.prepare(
            `DELETE FROM entries WHERE shelf = $name AND rowid <= (
               SELECT rowid FROM entries WHERE shelf = $name
               ORDER BY rowid DESC LIMIT 1 OFFSET $capacity)`,
          )
          database
            .transaction(() => {
              for (const [key, value] of entries) insert.run(name, key, JSON.stringify(value))
              trim.run({ name, capacity })
            })
            .immediate()
        })
      },
    }
  }

  close(): void {
    this.#database.close()
  }

  /** A full or read-only disk makes looking slower, not impossible. */
  #try<Result>(work: Parameters<typeof LazyDatabase.prototype.use<Result>>[0]): Result | undefined {
    try {
      return this.#database.use(work)
    } catch (error) {
      if (error instanceof Failure) return undefined
      throw error
    }
  }
}

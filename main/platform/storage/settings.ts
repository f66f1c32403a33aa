import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { LazyDatabase } from './database.ts'

const MIGRATIONS = ['CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL)']

/** Named values of our own, as JSON. */
export class SettingsStore<Values> {
  readonly #path: string
  readonly #database: LazyDatabase

  constructor(dataHome: string) {
    this.#path = join(dataHome, 'settings.db')
    this.#database = new LazyDatabase(this.#path, MIGRATIONS, 'record')
  }

  get<Name extends keyof Values & string>(name: Name): Values[Name] | undefined {
    return this.#values<Values[Name]>('SELECT value FROM settings WHERE name = ?', name)[0]
  }

  /** An undefined value leaves that setting as it is. */
  set(values: Partial<Values>): void {
    const entries = Object.entries(values).filter(([, value]) => value !== undefined)
    this.#database.use((database) => {
      const upsert = database.prepare('INSERT OR REPLACE INTO settings VALUES (?, ?)')
      database
        .transaction(() => {
          for (const [name, value] of entries) upsert.run(name, JSON.stringify(value))
        })
        .immediate()
    })
  }

  put<Name extends keyof Values & string>(name: Name, value: Values[Name]): void {
    this.set({ [name]: value } as unknown as Partial<Values>)
  }

  /** Of several processes that try at once, the first wins. */
  getOrPut<Name extends keyof Values & string>(name: Name, value: Values[Name]): Values[Name] {
    this.#database.use((database) =>
      database
        .prepare('INSERT OR IGNORE INTO settings VALUES (?, ?)')
        .run(name, JSON.stringify(value)),
    )
    return this.get(name) ?? value
  }

  remove(name: keyof Values & string): void {
    this.#database.use((database) =>
      database.prepare('DELETE FROM settings WHERE name = ?').run(name),
    )
  }

  /** Least recently written first. */
  startingWith<Name extends keyof Values & string>(prefix: Name): Values[Name][] {
    const query = 'SELECT value FROM settings WHERE instr(name, ?) = 1 ORDER BY rowid'
    return this.#values(query, prefix)
  }

  namesStartingWith(prefix: string): string[] {
    const query = 'SELECT json_quote(name) FROM settings WHERE instr(name, ?) = 1'
    return this.#values(query, prefix)
  }

  close(): void {
    this.#database.close()
  }

  #values<Value>(query: string, name: string): Value[] {
    if (!existsSync(this.#path)) return []
    return this.#database.use((database) =>
      database
        .prepare<[string], string>(query)
        .pluck()
        .all(name)
        .map((json) => JSON.parse(json) as Value),
    )
  }
}

import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { deflateSync, inflateSync } from 'node:zlib'
import { LazyDatabase, type Database } from '../platform/storage/database.ts'
import { Failure } from '../platform/failure.ts'
import { sha256 } from '../platform/hash.ts'
import type { Homes } from '../platform/homes.ts'
import type { EditedKey, FileDiff, Step, Transaction } from './change.ts'

export interface HistoryEntry {
  readonly id: number
  /** ISO 8601, UTC. */
  readonly at: string
  readonly summary: string
  /** The undo in force against this entry. A redo clears it. */
  readonly undoneBy: number | null
  readonly undoes: number | null
  readonly files: readonly string[]
}

export interface HistoryDetail extends HistoryEntry {
  readonly diffs: readonly FileDiff[]
}

const MIGRATIONS = [
  `CREATE TABLE entries (
     id INTEGER PRIMARY KEY,
     home TEXT NOT NULL,
     token TEXT NOT NULL UNIQUE,
     at TEXT NOT NULL,
     summary TEXT NOT NULL,
     undoes INTEGER REFERENCES entries,
     undone_by INTEGER REFERENCES entries
   );
   CREATE TABLE texts (hash TEXT PRIMARY KEY, deflated BLOB NOT NULL);
   CREATE TABLE steps (
     entry INTEGER NOT NULL REFERENCES entries,
     position INTEGER NOT NULL,
     path TEXT NOT NULL,
     before_hash TEXT REFERENCES texts,
     after_hash TEXT REFERENCES texts,
     details TEXT NOT NULL,
     PRIMARY KEY (entry, position)
   ) WITHOUT ROWID;`,
]

const SELECT_ENTRIES = `
  SELECT id, at, summary, undone_by AS undoneBy, undoes,
    (SELECT json_group_array(path ORDER BY position) FROM steps WHERE entry = id) AS files
  FROM entries WHERE home = ?`

type EntryRow = Omit<HistoryEntry, 'files'> & { files: string }
type StepRow = { path: string; before: Buffer | null; after: Buffer | null; details: string }

/** The changes made with one Codex home, newest first. Reading never creates the database. */
export class History {
  readonly #path: string
  readonly #home: string
  readonly #database: LazyDatabase

  constructor(homes: Homes) {
    this.#path = join(homes.data, 'history.db')
    this.#home = homes.codex
    this.#database = new LazyDatabase(this.#path, MIGRATIONS, 'record')
  }

  /** `before` is an id, for paging. */
  list({ limit, before }: { limit: number; before?: number }): HistoryEntry[] {
    return this.#entries('id < ?', [before ?? Number.MAX_SAFE_INTEGER], limit)
  }

  find(id: number): HistoryEntry {
    const [entry] = this.#entries('id = ?', [id], 1)
    if (entry) return entry
    throw new Failure('no-such-entry', `The history has no change ${id}. Pick one from its list.`)
  }

  newestUndoable(): HistoryEntry | undefined {
    return this.#entries('undoes IS NULL AND undone_by IS NULL', [], 1)[0]
  }

  steps(id: number): Step[] {
    return this.#rows(
      `SELECT path, details,
         (SELECT deflated FROM texts WHERE hash = before_hash) AS "before",
         (SELECT deflated FROM texts WHERE hash = after_hash) AS "after"
       FROM steps WHERE entry = ? ORDER BY position`,
      [id],
      ({ path, before, after, details }: StepRow) => ({
        ...(JSON.parse(details) as Partial<Step>),
        path,
        before: before && inflateSync(before).toString(),
        after: after && inflateSync(after).toString(),
      }),
    )
  }

  has(token: string): boolean {
    return this.#rows('SELECT 1 FROM entries WHERE token = ?', [token]).length > 0
  }

  /** The step that created the file, unless it was last seen as someone's own empty file. */
  creationOf(path: string): Step | undefined {
    const [row] = this.#rows<{ entry: number; position: number; created: number }>(
      `SELECT entry, position, before_hash IS NULL AS created FROM steps
       WHERE path = ? AND (before_hash IS NULL OR before_hash = ?) ORDER BY entry DESC LIMIT 1`,
      [path, sha256('')],
    )
    return row?.created ? this.steps(row.entry)[row.position] : undefined
  }

  /** Each key that was ever edited in a file, the one that was first edited last. */
  editedKeys(path: string): EditedKey[] {
    return this.#rows(
      `SELECT value ->> 'key' AS "key", max(value ->> 'marker') AS marker
       FROM steps, json_each(details, '$.keys') WHERE steps.path = ?
       GROUP BY 1 ORDER BY min(entry) DESC`,
      [path],
      (row: { key: string; marker: string | null }) => ({
        key: JSON.parse(row.key) as EditedKey['key'],
        marker: row.marker ?? undefined,
      }),
    )
  }

  /** Every write of a file, newest first. */
  *stepsOf(path: string): Generator<Step & { entry: number }> {
    const rows = this.#rows<{ entry: number; position: number }>(
      'SELECT entry, position FROM steps WHERE path = ? ORDER BY entry DESC',
      [path],
    )
    for (const { entry, position } of rows) {
      const step = this.steps(entry)[position]
      if (step) yield { ...step, entry }
    }
  }

  /** The other Codex homes that were changed with this data folder. */
  otherHomes(): string[] {
    const sql = 'SELECT DISTINCT home FROM entries WHERE home != ?'
    return this.#rows(sql, [this.#home], ({ home }: { home: string }) => home)
  }

  /** The first step to write a file, from entry `from` on. */
  firstStepOf(path: string, from: number): Step | undefined {
    const [row] = this.#rows<{ entry: number; position: number }>(
      'SELECT entry, position FROM steps WHERE path = ? AND entry >= ? ORDER BY entry LIMIT 1',
      [path, from],
    )
    return row && this.steps(row.entry)[row.position]
  }

  record({ token, at, summary, undoes, steps }: Transaction): HistoryEntry {
    const insert = (database: Database) => {
      const { lastInsertRowid } = database
        .prepare('INSERT INTO entries (home, token, at, summary, undoes) VALUES (?, ?, ?, ?, ?)')
        // The undone entry is gone if a damaged history was set aside in the meantime.
        .run(this.#home, token, at, summary, idIfPresent(database, undoes))
      const id = Number(lastInsertRowid)
      steps.forEach((step, position) => insertStep(database, id, position, step))
      markUndone(database, id)
      return id
    }
    const id = this.#database.use((database) => database.transaction(insert).immediate(database))
    return { id, at, summary, undoneBy: null, undoes, files: steps.map((step) => step.path) }
  }

  close(): void {
    this.#database.close()
  }

  #entries(condition: string, values: readonly number[], limit: number): HistoryEntry[] {
    return this.#rows<EntryRow>(`${SELECT_ENTRIES} AND ${condition} ORDER BY id DESC LIMIT ?`, [
      this.#home,
      ...values,
      limit,
    ]).map((row) => ({ ...row, files: JSON.parse(row.files) as string[] }))
  }

  #rows<Row, Value = Row>(
    sql: string,
    values: readonly unknown[],
    decode = (row: Row) => row as unknown as Value,
  ): Value[] {
    if (!existsSync(this.#path)) return []
    return this.#database.use((database) =>
      (database.prepare(sql).all(...values) as Row[]).map(decode),
    )
  }
}

function idIfPresent(database: Database, id: number | null): unknown {
  return database.prepare('SELECT id FROM entries WHERE id = ?').pluck().get(id) ?? null
}

function insertStep(database: Database, entry: number, position: number, step: Step): void {
  const { path, before, after, ...details } = step
  const hashes = [before, after].map((text) => (text === null ? null : storeText(database, text)))
  database
    .prepare('INSERT INTO steps VALUES (?, ?, ?, ?, ?, ?)')
    .run(entry, position, path, ...hashes, JSON.stringify(details))
}

/** Each distinct text is stored once: one change's result is usually the next one's start. */
function storeText(database: Database, text: string): string {
  const hash = sha256(text)
  if (!database.prepare('SELECT 1 FROM texts WHERE hash = ?').get(hash)) {
    database.prepare('INSERT INTO texts VALUES (?, ?)').run(hash, deflateSync(text, { level: 1 }))
  }
  return hash
}

/** Along a chain of undos of undos, entries are in force and undone by turns. */
function markUndone(database: Database, newest: number): void {
  const mark = database
    .prepare<[number | null, number], number>(
      'UPDATE entries SET undone_by = ? WHERE id = (SELECT undoes FROM entries WHERE id = ?) RETURNING id',
    )
    .pluck()
  let id: number | undefined = newest
  for (let inForce = true; id !== undefined; inForce = !inForce) {
    id = mark.get(inForce ? id : null, id)
  }
}

import { closeSync, mkdirSync, openSync, renameSync, statSync, type BigIntStats } from 'node:fs'
import { dirname } from 'node:path'
import Sqlite from 'better-sqlite3'
import { errorCode, errorMessage, Failure } from '../failure.ts'
import { removeFileSync } from '../remove.ts'
import { setAside, SIDE_SUFFIXES } from './set-aside.ts'

export type Database = Sqlite.Database

/** A cache can be made again from other files; a record cannot. */
type Kind = 'cache' | 'record'

const BUSY_TIMEOUT_MS = 15_000
const SMALLEST_PAGE_BYTES = 512

/** `migrations` only ever grows: entry N takes the schema from version N to N + 1. */
export function openDatabase(path: string, migrations: readonly string[], kind: Kind): Database {
  try {
    return openCurrent(path, migrations, kind) ?? setUp(path, migrations, kind)
  } catch (error) {
    throw explain(error, path)
  }
}

/** Opens on first use, and survives a deleted file or damage that only a later query finds. */
export class LazyDatabase {
  readonly #path: string
  readonly #migrations: readonly string[]
  readonly #kind: Kind
  #database: Database | undefined
  #opened: BigIntStats | undefined

  constructor(path: string, migrations: readonly string[], kind: Kind) {
    this.#path = path
    this.#migrations = migrations
    this.#kind = kind
  }

  /**
   * `work` runs a second time, on a new database, if the first turns out to be damaged. Decode
   * stored values inside it: SQLite has no checksums, so only decoding finds a spoilt one.
   */
  use<Result>(work: (database: Database) => Result): Result {
    // The outer use deals with any damage, once its transaction has ended.
    if (this.#database?.inTransaction) return work(this.#database)
    const schema = [this.#path, this.#migrations, this.#kind] as const
    try {
      try {
        if (this.#database && this.#hasChangedOnDisk()) {
          this.close()
          this.#keep(setUp(...schema))
        }
        return work(this.#database ?? this.#keep(openDatabase(...schema)))
      } catch (error) {
        if (!isDamage(error) && !isUndecodable(error)) throw error
        this.close()
        return work(this.#keep(setUp(...schema, isDamage(error) ? undefined : this.#opened?.ino)))
      }
    } catch (error) {
      throw explain(error, this.#path)
    }
  }

  close(): void {
    this.#database?.close()
    this.#database = undefined
  }

  #keep(database: Database): Database {
    this.#opened = statOf(this.#path)
    return (this.#database = database)
  }

  /** Going on from the pages in memory could add to a ruined record. Commits change only the log. */
  #hasChangedOnDisk(): boolean {
    const [was, now] = [this.#opened, statOf(this.#path)]
    return was?.ino !== now?.ino || (this.#kind === 'record' && was?.mtimeNs !== now?.mtimeNs)
  }
}

/** The usual case, which takes no lock: the file is there, sound and up to date. */
function openCurrent(path: string, migrations: readonly string[], kind: Kind): Database | null {
  let database: Database | undefined
  try {
    if (isBlank(path)) return null
    database = connect(path, kind)
    if (versionOf(database) === migrations.length) return database
  } catch {
    // setUp meets the same error again, and deals with it while no other process does.
  }
  database?.close()
  return null
}

/** Creates, migrates or replaces the database, one process at a time. */
function setUp(
  path: string,
  migrations: readonly string[],
  kind: Kind,
  spoiltInode?: bigint,
): Database {
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 })
  // An empty database serves as a lock that the system releases if this process dies.
  const guard = new Sqlite(createPrivately(`${path}-setup`), { timeout: BUSY_TIMEOUT_MS })
  try {
    guard.exec('BEGIN IMMEDIATE')
    const found = statOf(path)
    if (!found || found.ino === spoiltInode || !isUsable(path, migrations, kind)) {
      if (found && kind === 'record') setAside(path)
      create(path, kind)
    }
    const database = connect(path, kind)
    try {
      migrate(database, migrations)
      return database
    } catch (error) {
      database.close()
      throw error
    }
  } finally {
    guard.close()
  }
}

/** The file never appears empty, so one that is empty has lost what it held. */
function create(path: string, kind: Kind): void {
  const staged = `${path}-new`
  // A process that still has the former file open must not share its log with the new one.
  for (const suffix of [...SIDE_SUFFIXES, '', '-new']) removeFileSync(path + suffix)
  const database = connect(createPrivately(staged), kind)
  try {
    database.pragma('journal_mode = WAL')
  } finally {
    database.close()
  }
  renameSync(staged, path)
}

function isUsable(path: string, migrations: readonly string[], kind: Kind): boolean {
  if (isBlank(path)) return false
  let database: Database | undefined
  try {
    database = connect(path, kind)
    if (versionOf(database) <= migrations.length) {
      return database.pragma('quick_check(1)', { simple: true }) === 'ok'
    }
    if (kind === 'cache') return false
    throw new Failure(
      'newer-database',
      `${path} was written by a newer version of Codex Prompt Layers. Update the app to use it.`,
    )
  } catch (error) {
    if (isDamage(error)) return false
    throw error
  } finally {
    database?.close()
  }
}

function connect(path: string, kind: Kind): Database {
  const database = new Sqlite(path, { fileMustExist: true, timeout: BUSY_TIMEOUT_MS })
  try {
    // This also reads the schema, so a damaged one is found here.
    database.pragma(`synchronous = ${kind === 'record' ? 'FULL' : 'NORMAL'}`)
    // On macOS a plain flush leaves the data in the drive's cache.
    if (kind === 'record') database.pragma('fullfsync = ON')
    return database
  } catch (error) {
    database.close()
    throw error
  }
}

function migrate(database: Database, migrations: readonly string[]): void {
  const due = migrations.slice(versionOf(database))
  if (due.length === 0) return
  database
    .transaction(() => {
      for (const migration of due) database.exec(migration)
      database.pragma(`user_version = ${migrations.length}`)
    })
    .immediate()
}

/** SQLite would take such a file for a new database, and delete its log. */
function isBlank(path: string): boolean {
  return (statOf(path)?.size ?? 0) < SMALLEST_PAGE_BYTES
}

function statOf(path: string): BigIntStats | undefined {
  return statSync(path, { bigint: true, throwIfNoEntry: false })
}

/** SQLite would create the file with mode 0644. Its side files copy the mode that it finds. */
function createPrivately(path: string): string {
  try {
    closeSync(openSync(path, 'wx', 0o600))
  } catch (error) {
    if (errorCode(error) !== 'EEXIST') throw error
  }
  return path
}

function versionOf(database: Database): number {
  return database.pragma('user_version', { simple: true }) as number
}

function isDamage(error: unknown): boolean {
  return /^SQLITE_(CORRUPT|NOTADB|IOERR_SHORT_READ)/.test(errorCode(error) ?? '')
}

/** From JSON.parse, zlib or SQLite's own JSON functions. */
function isUndecodable(error: unknown): boolean {
  return (
    error instanceof SyntaxError ||
    /^Z_(DATA|BUF)_ERROR$/.test(errorCode(error) ?? '') ||
    errorMessage(error) === 'malformed JSON'
  )
}

/** Trouble with the disk is the user's to fix; a bad query is a bug and stays as it is. */
function explain(error: unknown, path: string): unknown {
  const environmental = /^(E[A-Z]+$|SQLITE_(BUSY|CANTOPEN|FULL|IOERR|PERM|READONLY))/
  if (!environmental.test(errorCode(error) ?? '')) return error
  // Windows neither renames nor deletes a database that another process has open.
  const remedy =
    errorCode(error) === 'EBUSY'
      ? 'Quit the app and its proxy, then try again.'
      : 'Check that its folder is writable and that the disk has free space.'
  return new Failure(
    'database-unavailable',
    `Cannot use ${path} (${errorMessage(error)}). ${remedy}`,
    { cause: error },
  )
}

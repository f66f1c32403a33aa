import { closeSync, mkdirSync, openSync, renameSync, rmSync, statSync } from 'node:fs'
import { dirname } from 'node:path'
import Sqlite from 'better-sqlite3'
import { errorCode, errorMessage, Failure } from './failure.ts'

export type Database = Sqlite.Database

/** A cache can be made again from other files; a record cannot. */
type Kind = 'cache' | 'record'

const BUSY_TIMEOUT_MS = 15_000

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
  readonly #schema: Parameters<typeof openDatabase>
  #database: Database | undefined
  #inode: bigint | undefined

  constructor(path: string, migrations: readonly string[], kind: Kind) {
    this.#schema = [path, migrations, kind]
  }

  /** `work` runs a second time, on a new database, if the first turns out to be damaged. */
  use<Result>(work: (database: Database) => Result): Result {
    try {
      try {
        if (this.#inode !== this.#inodeOnDisk()) this.close()
        return work(this.#database ?? this.#open(openDatabase))
      } catch (error) {
        if (!isDamage(error)) throw error
        this.close()
        return work(this.#open(setUp))
      }
    } catch (error) {
      throw explain(error, this.#schema[0])
    }
  }

  close(): void {
    this.#database?.close()
    this.#database = undefined
  }

  #open(open: typeof openDatabase): Database {
    this.#database = open(...this.#schema)
    this.#inode = this.#inodeOnDisk()
    return this.#database
  }

  #inodeOnDisk(): bigint | undefined {
    return statSync(this.#schema[0], { bigint: true, throwIfNoEntry: false })?.ino
  }
}

/** The usual case, which takes no lock: the file is there, sound and up to date. */
function openCurrent(path: string, migrations: readonly string[], kind: Kind): Database | null {
  let database: Database | undefined
  try {
    database = connect(path, kind)
    if (versionOf(database) === migrations.length) return database
  } catch {
    // setUp meets the same error again, and deals with it while no other process does.
  }
  database?.close()
  return null
}

/** Creates, migrates or replaces the database, one process at a time. */
function setUp(path: string, migrations: readonly string[], kind: Kind): Database {
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 })
  // An empty database serves as a lock that the system releases if this process dies.
  const guard = new Sqlite(createPrivately(`${path}-setup`), { timeout: BUSY_TIMEOUT_MS })
  try {
    guard.exec('BEGIN IMMEDIATE')
    if (!isUsable(createPrivately(path), migrations, kind)) discard(path, kind)
    const database = connect(createPrivately(path), kind)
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

function isUsable(path: string, migrations: readonly string[], kind: Kind): boolean {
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
    return database
  } catch (error) {
    database.close()
    throw error
  }
}

function migrate(database: Database, migrations: readonly string[]): void {
  const due = migrations.slice(versionOf(database))
  if (due.length === 0) return
  database.pragma('journal_mode = WAL')
  database
    .transaction(() => {
      for (const migration of due) database.exec(migration)
      database.pragma(`user_version = ${migrations.length}`)
    })
    .immediate()
}

function discard(path: string, kind: Kind): void {
  const aside = `${path}.damaged-${Date.now()}`
  for (const suffix of ['-wal', '-shm', '']) {
    try {
      if (kind === 'record') renameSync(path + suffix, aside + suffix)
      else rmSync(path + suffix)
    } catch (error) {
      if (errorCode(error) !== 'ENOENT') throw error
    }
  }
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
  return /^SQLITE_(CORRUPT|NOTADB)/.test(errorCode(error) ?? '')
}

/** Trouble with the disk is the user's to fix; a bad query is a bug and stays as it is. */
function explain(error: unknown, path: string): unknown {
  const environmental = /^(E[A-Z]+$|SQLITE_(BUSY|CANTOPEN|FULL|IOERR|PERM|READONLY))/
  if (!environmental.test(errorCode(error) ?? '')) return error
  return new Failure(
    'database-unavailable',
    `Cannot use ${path} (${errorMessage(error)}). Check that its folder is writable and that the disk has free space.`,
    { cause: error },
  )
}

/** The index's tables, and everything that writes to them. */
import { join, sep } from 'node:path'
import { LazyDatabase, type Database } from '../../platform/storage/database.ts'
import { sha256 } from '../../platform/hash.ts'
import type { Homes } from '../../platform/homes.ts'
import { ARCHIVE_FOLDER, signatureOf } from '../files.ts'
import { COUNTS } from './tally.ts'
import type { FileState, ThreadState } from './thread-reader.ts'

// `threads` is keyed by what the file names say; `sessions` by what the files themselves say.
const MIGRATIONS = [
  `CREATE TABLE threads (
     number INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE, signature TEXT NOT NULL, files TEXT NOT NULL
   );
   CREATE INDEX threads_by_signature ON threads (name, signature);
   CREATE TABLE problems (thread INTEGER NOT NULL, path TEXT NOT NULL, message TEXT NOT NULL);
   CREATE TABLE sessions (
     thread INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, path TEXT NOT NULL, project TEXT,
     client TEXT, codexVersion TEXT, model TEXT, startedAt INTEGER NOT NULL, updatedAt INTEGER NOT NULL,
     ${COUNTS.map((name) => `${name} INTEGER NOT NULL`).join(', ')},
     fileBytes INTEGER NOT NULL, isArchived INTEGER NOT NULL, parentId TEXT, relation TEXT
   );
   CREATE INDEX sessions_by_start
     ON sessions (startedAt, id, project, inputTokens, cachedTokens, outputTokens, damagedLines);
   CREATE INDEX sessions_by_project ON sessions (project, updatedAt);
   CREATE TABLE sightings (
     kind TEXT NOT NULL, name TEXT NOT NULL, at INTEGER NOT NULL, thread INTEGER NOT NULL,
     ref TEXT NOT NULL, isGuess INTEGER NOT NULL, PRIMARY KEY (thread, kind, name)
   ) WITHOUT ROWID;
   CREATE INDEX sightings_by_name ON sightings (kind, name, at, isGuess);`,
]

const THREAD_TABLES = ['sessions', 'sightings', 'problems']

/** Each Codex home has a database of its own. */
export function indexDatabase(homes: Homes): LazyDatabase {
  const name = `sessions-${sha256(homes.codex).slice(0, 16)}.sqlite`
  return new LazyDatabase(join(homes.data, name), MIGRATIONS, 'cache')
}

export function loadThread(database: Database, name: string): ThreadState | undefined {
  const json = database
    .prepare<[string], string>(
      `SELECT json_object('files', json(files), 'seen', json((
         SELECT json_group_array(json_object('kind', kind, 'name', name, 'at', at, 'ref', ref,
           'isGuess', json(iif(isGuess, 'true', 'false')))) FROM sightings WHERE thread = number
       ))) FROM threads WHERE name = ?`,
    )
    .pluck()
    .get(name)
  return json === undefined ? undefined : (JSON.parse(json) as ThreadState)
}

/**
 * Replaces each thread whole, or removes it if its state is null. Nothing is ever added to a stored
 * figure, so neither a second process nor a kill can make one count twice.
 */
export function saveThreads(
  database: Database,
  threads: ReadonlyMap<string, ThreadState | null>,
  codexHome: string,
): void {
  const removeThread = database.prepare('DELETE FROM threads WHERE name = ? RETURNING number')
  const removals = THREAD_TABLES.map((table) =>
    database.prepare(`DELETE FROM ${table} WHERE thread = ?`),
  )
  const holderOf = database.prepare('SELECT path FROM sessions WHERE id = ?').pluck()
  const addThread = database.prepare('INSERT INTO threads VALUES (NULL, ?, ?, ?)')
  const addProblem = database.prepare('INSERT INTO problems VALUES (?, ?, ?)')
  const addSighting = database.prepare('INSERT INTO sightings VALUES (?, ?, ?, ?, ?, ?)')
  const addSession = database.prepare(
    `INSERT INTO sessions VALUES (@thread, @id, @path, @project, @client, @codexVersion, @model,
       @startedAt, @updatedAt, ${COUNTS.map((name) => `@${name}`).join(', ')},
       @fileBytes, @isArchived, @parentId, @relation)`,
  )

  const add = (name: string, { files, seen }: ThreadState): void => {
    const session = sessionOf(files, codexHome)
    const holder = session && (holderOf.get(session.id) as string | undefined)
    const problems = holder
      ? [[session.path, `It holds the same session as ${holder}. Move one of the two away.`]]
      : files.flatMap(({ file, problem }) => (problem === null ? [] : [[file.path, problem]]))
    // A cause may go away with no change to the file, so one with a problem is tried each time.
    const signature = problems.length > 0 ? '' : signatureOf(files.map(({ file }) => file))
    const thread = addThread.run(name, signature, JSON.stringify(files)).lastInsertRowid
    for (const problem of problems) addProblem.run(thread, ...problem)
    if (session === null || holder) return
    addSession.run({ thread, ...session })
    for (const { kind, name, at, ref, isGuess } of seen)
      addSighting.run(kind, name, at, thread, ref, Number(isGuess))
  }

  database
    .transaction(() => {
      for (const [name, state] of threads) {
        const number = removeThread.pluck().get(name)
        if (number !== undefined) for (const removal of removals) removal.run(number)
        if (state !== null) add(name, state)
      }
    })
    .immediate()
}

export function clearIndex(database: Database): void {
  database
    .transaction(() => {
      for (const table of ['threads', ...THREAD_TABLES]) database.exec(`DELETE FROM ${table}`)
    })
    .immediate()
}

function sessionOf(states: readonly FileState[], codexHome: string) {
  const files = states.filter(({ lastLine }) => lastLine !== null)
  const [first, last] = [files[0], files.at(-1)]
  if (first === undefined || last === undefined) return null
  const sum = (of: (state: FileState) => number): number =>
    files.reduce((total, state) => total + of(state), 0)
  const timeOf = (timestamp: string | null, { file }: FileState): number =>
    Date.parse(timestamp ?? '') || Math.floor(file.modifiedAt)
  const { origin, ledger } = first.tally
  return {
    id: ledger.threadId,
    path: last.file.path,
    project: origin?.project ?? first.tally.cwd,
    client: origin?.client ?? null,
    codexVersion: origin?.codexVersion ?? null,
    model: files.findLast(({ tally }) => tally.model !== null)?.tally.model ?? null,
    startedAt: timeOf(first.tally.startedAt, first),
    updatedAt: timeOf(last.tally.updatedAt, last),
    ...Object.fromEntries(COUNTS.map((name) => [name, sum(({ tally }) => tally.counts[name])])),
    fileBytes: sum(({ file }) => file.size),
    isArchived: Number(last.file.path.startsWith(join(codexHome, ARCHIVE_FOLDER) + sep)),
    parentId: origin?.parent?.id ?? null,
    relation: origin?.parent?.relation ?? null,
  }
}

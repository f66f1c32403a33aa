/**
 * Setting up its five SQLite databases takes Codex a third of a dry run. So it does that once,
 * in an empty home, and every shadow starts from a copy. They hold nothing of the user's.
 */
import { readdir, readFile, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { deflate, inflateSync } from 'node:zlib'
import type { Environment } from '../platform/homes.ts'
import { AppServer } from './app-server.ts'
import { containedEnvironment } from './containment.ts'
import type { Codex } from './find.ts'
import { listen } from './listener.ts'
import { bounded } from './process.ts'
import { Scratch } from './scratch.ts'

const TIMEOUT_MS = 10_000

/** By file name, deflated, in base64. */
export type EmptyDatabases = Readonly<Record<string, string>>

export async function makeEmptyDatabases(
  codex: Codex,
  env: Environment,
  signal: AbortSignal,
): Promise<EmptyDatabases> {
  const scratch = await Scratch.create(env)
  const listener = await listen()
  try {
    const home = scratch.root
    const args = ['-c', 'cli_auth_credentials_store="ephemeral"', '-c', 'features.plugins=false']
    const server = new AppServer({
      command: codex.command,
      args,
      cwd: home,
      env: containedEnvironment(env, codex, home, listener),
    })
    await bounded(server.initialize(), signal, TIMEOUT_MS).finally(() => server.kill())
    const names = (await readdir(home)).filter((name) => /\.sqlite(-wal)?$/.test(name))
    const pack = async (name: string) =>
      [
        name,
        (await promisify(deflate)(await readFile(join(home, name)))).toString('base64'),
      ] as const
    return Object.fromEntries(await Promise.all(names.map(pack)))
  } finally {
    listener.close()
    await scratch.remove()
  }
}

export async function placeDatabases(databases: EmptyDatabases, home: string): Promise<void> {
  await Promise.all(
    Object.entries(databases).map(([name, packed]) =>
      writeFile(join(home, name), inflateSync(Buffer.from(packed, 'base64'))),
    ),
  )
}

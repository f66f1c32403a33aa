import { constants } from 'node:os'
import { resolve } from 'node:path'
import { createApp } from '../api/app.ts'
import type { Announcement } from '../api/protocol.ts'
import type { AppOptions } from '../api/services.ts'
import type { CallName, Input, Outputs, Target } from '../api/types.ts'
import { Failure } from '../platform/failure.ts'
import { findHomes } from '../platform/homes.ts'
import { oneLine } from '../platform/one-line.ts'

export interface CommonOptions {
  readonly json?: boolean
  readonly codex?: string
}

export interface TargetOptions extends CommonOptions {
  readonly model?: string
  readonly profile?: string
  readonly global?: boolean
}

export interface WriteOptions extends CommonOptions {
  readonly dryRun?: boolean
}

export type Call = <Name extends CallName>(name: Name, input: Input<Name>) => Promise<Outputs[Name]>

interface Lifetime {
  /** `server`: it goes on after the command, until it is stopped or has nothing left to serve. */
  readonly lifetime?: 'server' | 'own-signals'
}

interface Listening {
  readonly onAnnouncement?: (announcement: Announcement) => void
}

/** Runs a command against the same handlers as the window's. */
export async function withApp<Result>(
  {
    codex,
    lifetime,
    asksLoginShell,
    onAnnouncement = () => undefined,
  }: CommonOptions & Lifetime & Listening & Pick<AppOptions, 'asksLoginShell'>,
  command: (call: Call) => Promise<Result>,
): Promise<Result> {
  const app = createApp({ env: process.env, codexPath: codex, asksLoginShell })
  const connection = app.connect(onAnnouncement)
  for (const signal of lifetime === 'own-signals'
    ? []
    : (['SIGINT', 'SIGTERM', 'SIGHUP'] as const)) {
    const status = lifetime === 'server' ? 0 : 128 + constants.signals[signal]
    // Codex runs in a process group of its own, so it has to be stopped and cleaned up after.
    process.on(signal, () => void app.close().finally(() => process.exit(status)))
  }
  const call: Call = async (name, input) => {
    const reply = await connection.call(name, input)
    if (reply.ok) return reply.value as Outputs[typeof name]
    throw new Failure(reply.error.code, reply.error.message)
  }
  const result = await command(call)
    .finally(() => tellOfDamage(call))
    .catch(async (error: unknown) => {
      await app.close()
      throw error
    })
  if (lifetime !== 'server') await app.close()
  return result
}

/** Nobody may be reading a script's or a hook's stderr, so only a terminal counts as told. */
async function tellOfDamage(call: Call): Promise<void> {
  for (const { path, message } of await call('damage.read', {})) {
    console.error(oneLine(`codex-layers: A damaged database was set aside as ${path}. ${message}`))
    if (process.stderr.isTTY) await call('damage.dismiss', { path })
  }
}

/** With no `dir`, the current folder, unless that is the Codex home, which is no project. */
export function targetOf(
  { model, profile, global }: TargetOptions,
  dir: string | undefined,
): Target {
  if (global && dir !== undefined)
    throw new Failure('bad-input', 'Give a folder or --global, not both.')
  const isGlobal = global ?? (dir === undefined && process.cwd() === findHomes(process.env).codex)
  return {
    project: isGlobal ? null : resolve(dir ?? '.'),
    model: model ?? null,
    profile: profile ?? null,
  }
}

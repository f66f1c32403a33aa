import { writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { stringify } from 'smol-toml'
import { Failure } from '../platform/failure.ts'
import type { Environment } from '../platform/homes.ts'
import { sameValue, type TomlTable } from '../platform/toml.ts'
import { readConfigFile } from './config-files.ts'
import type { Codex } from './find.ts'
import { askCodex } from './installation.ts'
import type { Surroundings, Survey } from './survey.ts'
import { isBefore } from './versions.ts'

/** The oldest release seen to have that command. The first ones take it for a prompt. */
const FIRST_TO_LIST_FEATURES = '0.60.1'
const PREAMBLE = /^(Error: |(failed to (re)?load|error loading|invalid)[ \w]* config[ \w]*: )+/i

/** Codex's reason, when the failure is Codex declining to start and not Codex breaking. */
export function refusalIn({ code, message }: Failure): string | null {
  // An app-server that lacks a method or a field says "Invalid request".
  if (code === 'codex-error')
    return /^Invalid request|^Method not found/.test(message) ? null : message
  return /exit code 1 [^]*?(?:It said: |\n)(Error: [^]*)/.exec(message)?.[1] ?? null
}

export function configRefused(reason: string): Failure {
  const cause = reason
    .replace(PREAMBLE, '')
    .replace(/\s+/g, (gap) => (gap.includes('\n') ? ' ' : gap))
  return new Failure('config-refused', `Codex does not start with this config: ${cause.trim()}`)
}

/** The shadow's config is laid out anew, so its line numbers would mislead. The key does not. */
export function withKeyForPosition(reason: string, shadowPath: string, shadowText: string): string {
  const [before, after = ''] = reason.split(`${shadowPath}:`)
  const [position, line] = /^(\d+):\d+: /.exec(after) ?? []
  if (position === undefined) return reason
  const lines = shadowText.split('\n').slice(0, Number(line))
  const table = lines.findLast((text) => text.startsWith('['))?.replace(/^\[+|\]+$/g, '')
  const name = /^([^[].*?) = /.exec(lines.at(-1) ?? '')?.[1]
  return `${before}${[table, name].filter(Boolean).join('.')}: ${after.slice(position.length)}`
}

export interface Asking {
  readonly codex: Codex
  readonly env: Environment
  readonly signal: AbortSignal
}

/** What Codex says against a config, or null. Listing features loads it and runs nothing. */
export async function complaintAbout(
  config: TomlTable,
  { codex, env, signal }: Asking,
): Promise<string | null> {
  const prepare = (home: string): Promise<void> =>
    writeFile(join(home, 'config.toml'), stringify(config))
  try {
    await askCodex(codex, env, ['features', 'list'], signal, prepare)
    return null
  } catch (error) {
    const reason = error instanceof Failure && refusalIn(error)
    if (reason) return reason
    throw error
  }
}

/**
 * A Codex that is too old to measure may still stop at a key that is newer than itself. It is shown
 * only the changed keys of the user's config, and blamed only if it took their earlier values.
 */
export async function assertChangeLoads(
  { subject, user }: Survey,
  version: string,
  asking: Surroundings & Asking,
): Promise<void> {
  if (!subject.overlay?.has(user.path) || isBefore(version, FIRST_TO_LIST_FEATURES)) return
  const earlier = await readConfigFile(user.path, asking.homes).catch(() => user)
  // The file that the base prompt's key names may be only planned.
  const isChanged = (key: string): boolean =>
    key !== 'model_instructions_file' && !sameValue(earlier.table[key], user.table[key])
  const [before, after] = await Promise.all(
    [earlier, user].map(({ table }) => {
      const changed = Object.entries(table).filter(([key]) => isChanged(key))
      return complaintAbout(Object.fromEntries(changed), asking)
    }),
  )
  if (before || !after) return
  // The rest names the scratch file, and repeats the cause.
  const cause = after.replace(/^[^]*?config\.toml:\d+:\d+: |\n[^]*/g, '')
  throw configRefused(`${cause}. Codex ${version} is too old for this setting. Update it first.`)
}

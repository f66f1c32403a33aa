import { writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { stringify } from 'smol-toml'
import { Failure } from '../platform/failure.ts'
import type { Environment } from '../platform/homes.ts'
import type { TomlTable } from '../platform/toml.ts'
import type { Codex } from './find.ts'
import { askCodex } from './installation.ts'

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

/** What Codex says against a config, or null. Listing features loads it and runs nothing. */
export async function complaintAbout(
  config: TomlTable,
  { codex, env, signal }: { codex: Codex; env: Environment; signal: AbortSignal },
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

import { writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { Failure } from '../platform/failure.ts'
import type { Environment } from '../platform/homes.ts'
import type { ConfigFile } from './config-files.ts'
import type { Codex } from './find.ts'
import { askCodex } from './installation.ts'
import type { Survey } from './survey.ts'

const IN_CONFIG = /\S*config\.toml:(\d+:\d+): (.*)/

export function configRefused(reason: string): Failure {
  const cause = reason.replace(/^(Error: )?(failed to (re)?load|error loading) config\w*: /i, '')
  return new Failure('config-refused', `Codex does not start with this config: ${cause}`)
}

/** The shadow's config is laid out anew, so Codex is asked again for the line in the real file. */
export async function locateRefusal(
  reason: string,
  shadowConfig: string,
  { user, profile }: Survey,
  ask: (file: ConfigFile) => Promise<string | null>,
): Promise<string> {
  const place = reason.indexOf(`${shadowConfig}:`)
  if (place === -1) return reason
  for (const file of profile ? [profile, user] : [user]) {
    const [, position, cause] = IN_CONFIG.exec((await ask(file)) ?? '') ?? []
    if (position) return `${file.path}:${position}: ${cause}`
  }
  return reason.slice(place + shadowConfig.length).replace(/^:\d+:\d+: /, '')
}

/** What Codex says against one file as it stands, or null. Listing features runs nothing. */
export async function complaintAbout(
  text: string,
  codex: Codex,
  env: Environment,
  signal: AbortSignal,
): Promise<string | null> {
  const prepare = (home: string): Promise<void> =>
    writeFile(join(home, 'config.toml'), text, { mode: 0o600 })
  try {
    await askCodex(codex, env, ['features', 'list'], signal, prepare)
    return null
  } catch (error) {
    if (!(error instanceof Failure) || error.code !== 'probe-crashed') throw error
    return error.message.replace(/^[^]*?It said: /, '').replace(/\s*Caused by:\s*(\d+: )?/, ': ')
  }
}

/** Start at login on Linux, where Electron has no API for it: an XDG autostart entry. */
import { existsSync } from 'node:fs'
import { mkdir, rm, writeFile } from 'node:fs/promises'
import { dirname, isAbsolute, join } from 'node:path'
import { errorMessage, Failure } from './failure.ts'
import { readTextFile } from './files.ts'
import type { Environment, Homes } from './homes.ts'
import type { Command } from './self.ts'

/** A login session has none of what the user's shell sets. */
const CARRIED_VARIABLES = [
  'CODEX_HOME',
  'CODEX_LAYERS_HOME',
  'OPENCODEX_HOME',
  'CODEX_CA_CERTIFICATE',
  'NODE_EXTRA_CA_CERTS',
  'SSL_CERT_FILE',
  'HTTPS_PROXY',
  'https_proxy',
  'ALL_PROXY',
  'all_proxy',
  'NO_PROXY',
  'no_proxy',
]

export interface LoginItem {
  isOn(): boolean
  set(isOn: boolean): Promise<void>
  /** A program or script that it starts and that is gone, where the system lets us know. */
  lostProgram?(): Promise<string | null>
}

export function autostartEntry(
  { command, env: own }: Command,
  env: Environment,
  homes: Homes,
): LoginItem {
  const path = join(
    env.XDG_CONFIG_HOME || join(homes.user, '.config'),
    'autostart',
    'codex-prompt-layers.desktop',
  )
  const variables = [
    ...CARRIED_VARIABLES.flatMap((name) =>
      env[name] && !holdsLogin(name, env[name]) ? [[name, env[name]]] : [],
    ),
    ...Object.entries(own),
  ]
  const exec = ['env', ...variables.map(([name, value]) => `${name}=${value}`), ...command]
    .map(quoted)
    .join(' ')
  const entry = [
    '[Desktop Entry]',
    'Type=Application',
    'Name=Codex Prompt Layers',
    'Comment=Keeps the proxy for Codex running',
    `Exec=${exec}`,
    'Terminal=false',
    '',
  ]
  return {
    isOn: () => existsSync(path),
    async lostProgram() {
      const [, line = ''] = /^Exec=([^\n]*)/m.exec((await readTextFile(path)) ?? '') ?? []
      return wordsOf(line).find((word) => isAbsolute(word) && !existsSync(word)) ?? null
    },
    async set(isOn) {
      try {
        if (!isOn) return await rm(path, { force: true })
        await mkdir(dirname(path), { recursive: true })
        await writeFile(path, entry.join('\n'), { mode: 0o600 })
      } catch (error) {
        throw new Failure('unwritable', `Cannot change ${path} (${errorMessage(error)}).`)
      }
    },
  }
}

/** We store no credential, so such a proxy has to come from the login session itself. */
function holdsLogin(name: string, value: string): boolean {
  return /^https_proxy$/i.test(name) && value.includes('@')
}

/** The Desktop Entry rules: quote the argument, then escape the line as a string value. */
function quoted(argument: string): string {
  const safe = /^[\w./:=-]+$/.test(argument)
    ? argument
    : `"${argument.replace(/["`$\\]/g, '\\$&')}"`
  return safe.replaceAll('\\', '\\\\').replaceAll('\n', '\\n').replaceAll('%', '%%')
}

/** The arguments that `quoted` made a line of. */
function wordsOf(line: string): string[] {
  const text = line.replace(/\\([\\n])|%%/g, (_, char?: string) =>
    char === 'n' ? '\n' : (char ?? '%'),
  )
  return Array.from(
    text.matchAll(/"((?:\\.|[^"\\])*)"|\S+/gs),
    ([bare, inQuotes]) => inQuotes?.replace(/\\(.)/gs, '$1') ?? bare,
  )
}

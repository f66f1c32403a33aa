import { existsSync, realpathSync } from 'node:fs'
import { homedir } from 'node:os'
import { join, resolve } from 'node:path'

export type Environment = Readonly<Record<string, string | undefined>>

export interface Homes {
  readonly user: string
  readonly codex: string
  /** Our own settings, history and caches. */
  readonly data: string
}

const FOLDER_NAME = 'codex-prompt-layers'

export function findHomes(env: Environment): Homes {
  const user = (process.platform === 'win32' ? env.USERPROFILE : env.HOME) || homedir()
  return {
    user,
    codex: env.CODEX_HOME ? withoutLinks(env.CODEX_HOME) : resolve(user, '.codex'),
    data: resolve(env.CODEX_LAYERS_HOME || join(applicationData(env, user), FOLDER_NAME)),
  }
}

/** Codex resolves the links, letter case and short names in CODEX_HOME, but not in its default home. */
function withoutLinks(path: string): string {
  return existsSync(path) ? realpathSync.native(path) : resolve(path)
}

function applicationData(env: Environment, user: string): string {
  if (process.platform === 'win32') return env.APPDATA || join(user, 'AppData', 'Roaming')
  if (process.platform === 'darwin') return join(user, 'Library', 'Application Support')
  return env.XDG_CONFIG_HOME || join(user, '.config')
}

/** Resolves a path as Codex's config does: `~` is the user's home, the rest starts at `base`. */
export function resolveUserPath(path: string, base: string, userHome: string): string {
  return /^~(?:$|[\\/])/.test(path) ? join(userHome, path.slice(1)) : resolve(base, path)
}

import { realpath, stat } from 'node:fs/promises'
import { basename, dirname, join } from 'node:path'
import which from 'which'
import type { Shelf } from '../platform/storage/cache.ts'
import { Failure } from '../platform/failure.ts'
import { resolveUserPath, type Environment } from '../platform/homes.ts'
import { foldersOnPath } from '../platform/programs.ts'
import { nativeBinaryOf, npmPackageOf } from './npm-package.ts'

const LOGIN_SHELL_TIMEOUT_MS = 5000

export interface Codex {
  /** The command as the user knows it. */
  readonly path: string
  readonly foundBy: 'option' | 'setting' | 'path' | 'login-shell' | 'development'
  /** What is started: the native binary behind npm's wrapper, else the command itself. */
  readonly command: string
  /** The PATH that a script or a version manager's shim needs; null for Codex's own binary. */
  readonly searchPath: string | null
  /** Changes when Codex is updated. */
  readonly stamp: string
}

export interface Search {
  readonly env: Environment
  readonly userHome: string
  readonly option: string | null
  readonly setting: string | null
  readonly asksLoginShell: boolean
  /** Asking the login shell takes a third of a second, so its answer is kept while it works. */
  readonly loginPaths: Shelf<string>
}

export async function findCodex(search: Search): Promise<Codex> {
  const ownPath = search.env.PATH ?? search.env.Path ?? ''
  if (search.option) return named(search.option, 'option', ownPath, search)
  if (search.setting) return named(search.setting, 'setting', ownPath, search)

  const shell = search.env.SHELL ?? ''
  const found =
    (await onPath(ownPath, 'path')) ??
    (await onPath(search.loginPaths.get(shell) ?? '', 'login-shell')) ??
    (await onPath(await askLoginShell(shell, search), 'login-shell'))
  if (found) return found
  throw new Failure(
    'codex-missing',
    'Codex was not found. Install it with "npm install -g @openai/codex", or give its path in Settings or with --codex.',
  )
}

async function named(
  name: string,
  foundBy: 'option' | 'setting',
  searchPath: string,
  search: Search,
): Promise<Codex> {
  const path = resolveUserPath(name, process.cwd(), search.userHome)
  const command = await which(path, { nothrow: true })
  if (command) return describe(command, foundBy, searchPath)
  const isBareName = name === basename(name)
  const found = isBareName && (await onPath(searchPath, foundBy, name))
  if (found) return found
  const where = foundBy === 'option' ? 'given with --codex' : 'chosen in Settings'
  throw new Failure('codex-missing', `The Codex ${where}, ${path}, is not an executable file.`)
}

async function onPath(
  searchPath: string,
  foundBy: Codex['foundBy'],
  name = 'codex',
): Promise<Codex | null> {
  const commands = await Promise.all(
    foldersOnPath(searchPath).map((folder) => which(join(folder, name), { nothrow: true })),
  )
  const candidates = commands.filter((command) => command !== null)
  // npm scripts put their own dependencies first on PATH; the user's Codex comes before those.
  const own = candidates.find((command) => !dirname(command).endsWith(join('node_modules', '.bin')))
  if (own) return describe(own, foundBy, searchPath)
  return candidates[0] ? describe(candidates[0], 'development', searchPath) : null
}

async function askLoginShell(shell: string, search: Search): Promise<string> {
  if (!shell || !search.asksLoginShell || process.platform === 'win32') return ''
  const path = await loginShellPath(shell, search)
  search.loginPaths.put([[shell, path]])
  return path
}

/** Empty when the shell does not say. */
export async function loginShellPath(
  shell: string,
  { env, userHome }: Pick<Search, 'env' | 'userHome'>,
): Promise<string> {
  const { outputOf } = await import('./process.ts')
  const launch = { command: shell, args: ['-ilc', 'env'], cwd: userHome, env }
  const output = await outputOf(launch, new AbortController().signal, LOGIN_SHELL_TIMEOUT_MS).catch(
    () => '',
  )
  return /^PATH=(.*)$/m.exec(output)?.[1] ?? ''
}

// Codex is hundreds of megabytes; a shim or a script is a small fraction of that.
const SMALLEST_NATIVE_BYTES = 20 * 1024 * 1024

async function describe(
  path: string,
  foundBy: Codex['foundBy'],
  searchPath: string,
): Promise<Codex> {
  const npmPackage = npmPackageOf(path)
  // Not the real path: a version manager's shim goes by the name that it is called with.
  const command = (npmPackage && nativeBinaryOf(npmPackage)) ?? path
  const [real, { size, mtimeMs }] = await Promise.all([realpath(command), stat(command)])
  const isNative = basename(real).startsWith('codex') && size >= SMALLEST_NATIVE_BYTES
  return {
    path,
    foundBy,
    command,
    searchPath: isNative ? null : searchPath,
    // The shims of Volta, mise and Scoop stay the same when Codex is updated behind them.
    stamp: `${real}:${size}:${mtimeMs}${isNative ? '' : `:${new Date().toDateString()}`}`,
  }
}

import { Failure } from '../platform/failure.ts'
import { isTable, valueAt, type TomlTable, type TomlValue } from '../platform/toml.ts'
import { mergeTables, tableOf } from './config-files.ts'
import type { Survey } from './survey.ts'

/**
 * Under a permission profile that limits reading, Codex reads AGENTS.md and skills in its sandbox.
 * On Linux that makes a mount point for each protected path that is missing from a writable
 * folder, such as `.codex` in the project or `~/.ssh`, and some of them stay. On Windows any use
 * of the sandbox changes access lists, and one from a new home may set up its accounts again.
 */
function sandboxWrites(config: TomlTable): boolean {
  const name = config.default_permissions
  if (process.platform === 'darwin' || typeof name !== 'string') return false
  const rules = rulesOf(name, config, new Set())
  const grants = grantsIn(rules)
  const readsAll = ':root' in rules && !grants.some((grant) => ['deny', 'none'].includes(grant))
  return !readsAll && (process.platform === 'win32' || grants.includes('write'))
}

/** These describe the profile, so they are not the user's once it has been made read-only. */
export const PROFILE_LAYERS = ['permissions.instructions', 'environments.environment_context']

export function needsReadOnlyProfile({ personal }: Survey): boolean {
  return sandboxWrites(personal)
}

/** The same reading rights and no writing, so the same AGENTS.md and skills and no mount points. */
export function readOnly(permissions: TomlValue): TomlValue {
  if (permissions === 'write') return 'read'
  if (permissions === ':workspace') return ':read-only'
  if (!isTable(permissions)) return permissions
  return Object.fromEntries(
    Object.entries(permissions).map(([key, value]) => [key, readOnly(value)]),
  )
}

/** For a profile from a project or a managed config, which the shadow's config cannot change. */
export function assertSandboxWritesNothing(config: TomlTable): void {
  if (!sandboxWrites(config)) return
  const consequence =
    process.platform === 'win32'
      ? 'On Windows, Codex then builds its prompt in a sandbox that changes the permissions of your folders, so it was not started. Choose a profile that may read everything.'
      : 'On Linux, Codex then builds its prompt in a sandbox that creates files in your project and home, so it was not started. Choose the global home, or define that profile in your own config.toml.'
  throw new Failure(
    'sandbox-writes',
    `The permission profile ${JSON.stringify(config.default_permissions)} limits what Codex may read. ${consequence}`,
  )
}

function rulesOf(name: string, config: TomlTable, seen: Set<string>): TomlTable {
  if (name === ':workspace') return { ':root': 'read', ':tmpdir': 'write' }
  if (name.startsWith(':')) return { ':root': 'read' }
  const { extends: parent, filesystem } = tableOf(valueAt(config, ['permissions', name]))
  seen.add(name)
  const isInherited = typeof parent === 'string' && !seen.has(parent)
  return mergeTables(isInherited ? rulesOf(parent, config, seen) : {}, tableOf(filesystem))
}

function grantsIn(value: TomlValue): string[] {
  if (isTable(value)) return Object.values(value).flatMap(grantsIn)
  return typeof value === 'string' ? [value] : []
}

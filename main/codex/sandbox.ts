import { Failure } from '../platform/failure.ts'
import { isTable, valueAt, type TomlTable, type TomlValue } from '../platform/toml.ts'
import { mergeTables, tableOf } from './config-files.ts'

/**
 * Under a permission profile that limits reading, Codex reads AGENTS.md and skills in its sandbox.
 * On Linux that makes a mount point for each protected path that is missing from a writable
 * folder, such as `.codex` in the project or `~/.ssh`, and some of them stay.
 */
export function assertSandboxWritesNothing(config: TomlTable): void {
  const name = config.default_permissions
  if (process.platform !== 'linux' || typeof name !== 'string') return
  const rules = rulesOf(name, config, new Set())
  const grants = grantsIn(rules)
  const readsAll = ':root' in rules && !grants.some((grant) => ['deny', 'none'].includes(grant))
  if (readsAll || !grants.includes('write')) return
  throw new Failure(
    'sandbox-writes',
    `The permission profile "${name}" limits what Codex may read. On Linux, Codex then builds its prompt in a sandbox that creates files in your project and home, so it was not started. To measure the rest, choose a profile file that sets default_permissions = ":workspace".`,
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

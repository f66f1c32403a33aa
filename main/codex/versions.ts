import { Failure } from '../platform/failure.ts'

/**
 * The oldest and the newest Codex whose real requests the measurements were compared with. Older
 * ones label no layer, and some run a plugin's servers or a project's hooks whatever we pass.
 */
export const SUPPORTED = { oldest: '0.151.0', newest: '0.177.4' } as const

export function isBefore(version: string, release: string): boolean {
  const [number = '', prerelease] = version.split('-')
  // Not a numeric `localeCompare`, whose first call takes 10 ms.
  const [ours, theirs] = [number.split('.'), release.split('.')]
  const order = theirs.map((part, at) => parseInt(ours[at] ?? '0') - Number(part)).find(Boolean)
  return order === undefined ? prerelease !== undefined : order < 0
}

export function placeOfVersion(version: string): 'older' | 'supported' | 'newer' {
  if (isBefore(version, SUPPORTED.oldest)) return 'older'
  return isBefore(version, SUPPORTED.newest) || version === SUPPORTED.newest ? 'supported' : 'newer'
}

export function assertMeasurable(version: string): void {
  if (placeOfVersion(version) !== 'older') return
  throw new Failure(
    'codex-unsupported',
    `Codex ${version} is older than ${SUPPORTED.oldest}, and measuring with it could run your hooks or MCP servers. So what it sends is unobserved, and anything predicted follows newer versions. Update Codex.`,
  )
}

export function caveatOfNewer(version: string): string {
  return `Codex ${version} is newer than ${SUPPORTED.newest}, the last one checked. What is measured comes from it, but what is predicted may be wrong.`
}

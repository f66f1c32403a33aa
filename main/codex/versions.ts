/** The oldest and the newest Codex whose real requests the measurements were compared with. */
export const SUPPORTED = { oldest: '0.154.0', newest: '0.177.4' } as const

export function placeOfVersion(version: string): 'older' | 'supported' | 'newer' {
  const versus = (other: string) => version.localeCompare(other, 'en', { numeric: true })
  if (versus(SUPPORTED.oldest) < 0) return 'older'
  return versus(SUPPORTED.newest) > 0 ? 'newer' : 'supported'
}

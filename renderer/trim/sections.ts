import type { Lever, LeverGroup } from '../../main/api/types.ts'

export type SectionId = LeverGroup | 'applied' | 'late'

/** A lever's id and the section that it is listed in. */
export type Place = readonly [id: string, section: SectionId]

/** In list order. */
export const SECTIONS: Record<SectionId, { readonly title: string; readonly aside?: string }> = {
  layers: { title: 'Instructions' },
  tools: { title: 'Tools' },
  skills: { title: 'Skills' },
  mcp: { title: 'MCP servers' },
  plugins: { title: 'Plugins' },
  safety: { title: 'Safety', aside: 'never ticked for you' },
  applied: { title: 'Applied', aside: 'in config.toml already' },
  late: { title: 'Just measured', aside: 'sorted in once you leave the list' },
}

export function placeAll(levers: readonly Lever[]): Place[] {
  return levers
    .toSorted((a, b) => b.savedTokens - a.savedTokens)
    .map(({ id, group, isApplied }) => [id, isApplied ? 'applied' : group])
}

/** Leaves every listed lever where it is, and puts new ones at the end. */
export function placeLate(places: readonly Place[], levers: readonly Lever[]): Place[] {
  if (places.length === 0) return placeAll(levers)
  const late = levers.filter((lever) => !places.some(([id]) => id === lever.id))
  return [...places, ...late.map(({ id }): Place => [id, 'late'])]
}

import type { Family } from '../../main/api/types.ts'

export const FAMILY_NAMES: Record<Family, string> = {
  tools: 'Tools',
  base: 'Base',
  custom: 'Your text',
  skills: 'Skills',
  rules: 'Rules',
  agents: 'Sub-agents',
  project: 'AGENTS.md',
  context: 'Context',
  other: 'Other',
}

/** In the order of each family's first layer. */
export function tokensByFamily(
  layers: readonly { readonly family: Family; readonly tokens: number }[],
): Map<Family, number> {
  const sums = new Map<Family, number>()
  for (const { family, tokens } of layers) sums.set(family, (sums.get(family) ?? 0) + tokens)
  return sums
}

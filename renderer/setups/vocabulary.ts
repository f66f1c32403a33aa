import type { Choice, Setup } from '../../main/api/types.ts'

export const LIVE_STATE = 'Live state'

export const KIND_NAMES: Record<Choice['kind'], string> = {
  key: 'Switch',
  skill: 'Skill',
  layer: 'Custom layer',
  base: 'Base prompt',
}

/** What holds where a setup makes no choice. */
export const UNSET: Record<Choice['kind'], string> = {
  key: 'default',
  skill: 'default',
  layer: 'off',
  base: 'Codex’s own',
}

/** What a dialog is open for. */
export interface Task {
  readonly kind: 'compare' | 'write' | 'update' | 'rename' | 'delete'
  readonly setup: Setup
}

interface Standing {
  readonly label: string
  readonly tone: 'good' | 'warning'
}

/** How a setup stands to the live state, when that is worth a word. */
export function standingOf(setup: Setup, current: Setup | undefined): Standing | undefined {
  if (setup.problem) return { label: 'cannot be used', tone: 'warning' }
  if (setup.departures.length === 0) return { label: 'live', tone: 'good' }
  return setup === current ? { label: 'changed since', tone: 'warning' } : undefined
}

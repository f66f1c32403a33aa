import type { LucideIcon } from '@lucide/svelte'
import Ban from '@lucide/svelte/icons/ban'
import Check from '@lucide/svelte/icons/check'
import CircleDashed from '@lucide/svelte/icons/circle-dashed'
import CircleX from '@lucide/svelte/icons/circle-x'
import Info from '@lucide/svelte/icons/info'
import Scissors from '@lucide/svelte/icons/scissors'
import TriangleAlert from '@lucide/svelte/icons/triangle-alert'
import type { AuditFinding, AuditFix, AuditRule, Delivery } from '../../main/api/types.ts'
import { formatNumber } from '../shared/format.ts'

export interface Look {
  readonly name: string
  readonly icon: LucideIcon
  readonly color: string
}

export const DELIVERIES: Record<Delivery, Look> = {
  whole: { name: 'Whole', icon: Check, color: 'var(--good)' },
  cut: { name: 'Cut', icon: Scissors, color: 'var(--warning)' },
  never: { name: 'Never delivered', icon: Ban, color: 'var(--danger)' },
  empty: { name: 'Empty', icon: CircleDashed, color: 'var(--text-muted)' },
}

export const SEVERITIES: Record<AuditFinding['severity'], Look> = {
  error: { name: 'Error', icon: CircleX, color: 'var(--danger)' },
  warning: { name: 'Warning', icon: TriangleAlert, color: 'var(--warning)' },
  note: { name: 'Note', icon: Info, color: 'var(--text-muted)' },
}

export const RULE_TITLES: Record<AuditRule, string> = {
  cut: 'Cut short by the cap',
  'over-cap': 'No room left under the cap',
  'low-headroom': 'Close to the cap',
  'untrusted-project': 'The project is untrusted',
  'ignored-config': 'A project config is ignored',
  'broken-config': 'A config file is broken',
  'hidden-by-override': 'Hidden by an override',
  'hidden-fallback': 'A fallback file is hidden',
  'above-root': 'Above the project’s root',
  'wrong-case': 'Wrong letter case',
  'empty-file': 'An empty file',
  'claude-md': 'CLAUDE.md is not read',
  'claude-rules': 'Claude rules are not read',
  'cursor-rules': 'Cursor rules are not read',
  'copilot-instructions': 'Copilot instructions are not read',
  'inert-import': 'An @ import is not followed',
  'repeated-text': 'The same text is sent twice',
  'link-loop': 'A link that loops',
  'broken-link': 'A link that does not work',
  'outside-link': 'A link out of the project',
  'not-a-file': 'Not a regular file',
  unreadable: 'Cannot be read',
  'huge-file': 'A huge file',
  'not-text': 'Not plain text',
  'codex-disagrees': 'Codex differs from the prediction',
}

export function fixLabel(fix: AuditFix): string {
  return fix.kind === 'raise-cap'
    ? `Raise the cap to ${formatNumber(fix.bytes)}`
    : `Add ${fix.name} as a fallback`
}

export function formatHeadroom(bytes: number): string {
  return `${formatNumber(Math.abs(bytes))} B ${bytes < 0 ? 'over' : 'left'}`
}

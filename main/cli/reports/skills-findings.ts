import type { Skill, SkillNotice, Skills } from '../../api/types.ts'

/** It holds no text of any skill, so that it can go into a shared report. */
export interface Finding {
  readonly rule: string
  /** An error is something that does not reach the model, and fails `--check`. */
  readonly severity: 'error' | 'warning'
  readonly path: string
  readonly message: string
}

const LOSING_NOTICES: readonly SkillNotice['rule'][] = ['scan-limit', 'unreadable-folder']

export function findingsOf({ skills, notices, descriptions }: Skills): Finding[] {
  return [
    ...skills.flatMap((skill) => findingFor(skill, descriptions.areSent) ?? []),
    ...notices.map((notice): Finding => ({
      ...notice,
      severity: LOSING_NOTICES.includes(notice.rule) ? 'error' : 'warning',
    })),
  ]
}

function findingFor(
  { path, status, fault, lost, disabledBy }: Skill,
  areSent: boolean,
): Finding | null {
  if (fault) {
    const severity = fault.code === 'other-product' || disabledBy ? 'warning' : 'error'
    return { rule: fault.code, severity, path, message: fault.message }
  }
  if (status === 'omitted') {
    const message = 'The catalog has no room for this skill. Disable others, or raise the budget.'
    return { rule: 'omitted', severity: 'error', path, message }
  }
  if (status !== 'shortened' && (status !== 'name-only' || !areSent)) return null
  const message = `The last ${Buffer.byteLength(lost)} bytes of its description are cut. Shorten it, disable others, or raise the budget.`
  return { rule: 'shortened', severity: 'error', path, message }
}

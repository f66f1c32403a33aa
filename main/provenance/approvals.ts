import { Failure } from '../platform/failure.ts'
import { sha256 } from '../platform/hash.ts'
import type { ProvenanceRecords } from './records.ts'
import type { Findings, ProvenanceFinding, Review } from './types.ts'

/** An approval is of an id, so the id covers all that an approval is bound to. */
export function idOf(finding: Omit<ProvenanceFinding, 'id'>, sessionId: string | null): string {
  const { path, contentHash, turn, line, endLine, rule, added } = finding
  const writer = turn === null || sessionId === null ? null : [sessionId, turn]
  const bound = JSON.stringify([path, contentHash, writer, line, endLine, rule, added.marks])
  return sha256(bound).slice(0, 16)
}

/** A review with no session cannot tell turns, so there the same place in the same content counts. */
export function setApproved(
  { root, findings }: Findings,
  ids: readonly string[],
  isApproved: boolean,
  records: ProvenanceRecords,
): void {
  const picked = pickFindings(findings, ids)
  const approvals = picked.map((finding) => ({ ...finding, turnlessId: idOf(finding, null) }))
  records[isApproved ? 'approve' : 'withdraw'](root, approvals)
}

/** What a person approved is L1A, and no longer a finding. */
export function withApprovals(found: Findings, records: ProvenanceRecords): Review {
  const times = records.approvalsIn(found.root)
  const findings = found.findings.filter(({ id }) => !times.has(id))
  const approved = found.findings.flatMap((finding) => {
    const approvedAt = times.get(finding.id)
    if (approvedAt === undefined) return []
    return { ...finding, class: 'L1A' as const, formerClass: finding.class, approvedAt }
  })
  const isDrawn = approved.length + found.traced.length > 0
  return { ...found, findings, approved, mode: findings.length > 0 ? 'C' : isDrawn ? 'B' : 'A' }
}

/** All of them or none. */
export function pickFindings<Finding extends { id: string }>(
  findings: readonly Finding[],
  ids: readonly string[],
): Finding[] {
  const byId = new Map(findings.map((finding) => [finding.id, finding]))
  return [...new Set(ids)].map((id) => {
    const finding = byId.get(id)
    if (finding) return finding
    throw new Failure(
      'stale',
      `This review has no finding ${id}: its file has changed, or it is from other changes or another session. Review again.`,
    )
  })
}

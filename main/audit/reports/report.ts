import { placeOfVersion, SUPPORTED } from '../../codex/versions.ts'
import { counted } from '../../platform/figure.ts'
import type { Audit, AuditFinding, AuditFolder } from '../types.ts'

/** An audit with what it was checked against. It holds no text of any instruction. */
export interface Report extends Omit<Audit, 'source'> {
  /** `measured` when real Codex was asked about every folder. */
  readonly source: 'predicted' | 'measured'
  /** Null when no Codex is installed. */
  readonly codexVersion: string | null
  readonly appVersion: string
}

export const STATUS_WORDS: Readonly<Record<AuditFolder['status'], string>> = {
  whole: 'whole',
  cut: 'cut',
  never: 'never delivered',
  empty: 'empty',
}

export function countOf({ findings }: Report, severity: AuditFinding['severity']): number {
  return findings.filter((finding) => finding.severity === severity).length
}

export function headlineOf(report: Report): string {
  const losing = report.folders.filter(({ status }) => status === 'cut' || status === 'never')
  const tally = (['error', 'warning', 'note'] as const).map((severity) =>
    counted(countOf(report, severity), severity),
  )
  return `${counted(report.folders.length, 'start folder')}, ${losing.length} with a chain that does not arrive whole. ${tally.join(', ')}.`
}

export function provenanceOf({ source, codexVersion }: Report): string {
  if (codexVersion === null) return 'Figures are predicted; no Codex was found.'
  if (source === 'predicted' && placeOfVersion(codexVersion) !== 'supported')
    return `Figures are predicted for Codex ${SUPPORTED.oldest} to ${SUPPORTED.newest}. What your ${codexVersion} delivers is unobserved.`
  return `Figures are ${source === 'measured' ? 'measured with' : 'predicted for'} Codex ${codexVersion}.`
}

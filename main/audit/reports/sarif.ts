import { sarifReport } from '../../platform/reports.ts'
import { RULES } from '../rules.ts'
import type { Report } from './report.ts'

export function asSarif(report: Report): string {
  const { root, source, codexVersion, global, folders, findings, hashes } = report
  const files = [...(global ? [global] : []), ...folders.flatMap(({ files }) => files)]
  const sizes = new Map(files.map(({ path, diskBytes }) => [path, diskBytes]))
  return sarifReport({
    root,
    rules: RULES,
    files: hashes.map((file) => ({ ...file, bytes: sizes.get(file.path) })),
    findings: findings.map((finding) => ({ ...finding, properties: { folder: finding.folder } })),
    properties: { source, codexVersion, folders },
  })
}

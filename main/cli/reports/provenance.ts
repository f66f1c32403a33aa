import { oneLine } from '../../platform/one-line.ts'
import { jsonReport, sarifReport } from '../../platform/reports.ts'
import { dossierOf } from '../../provenance/dossier.ts'
import type { Excerpt, ProvenanceFinding, Review } from '../../provenance/types.ts'
import { headlineOf, placeOfPassage, RULES } from '../../provenance/wording.ts'
import { paint } from '../terminal.ts'

export const REVIEW_FORMATS = {
  text: asText,
  json: jsonReport,
  sarif: asSarif,
  markdown: dossierOf,
}

export function describeFinding(finding: ProvenanceFinding): string {
  const { id, rule, turn, reason, added, source } = finding
  const facts = [finding.class, rule, turn !== null && `turn ${turn}`, id].filter(Boolean)
  const quote = (sign: string, { text }: Excerpt): string[] =>
    text.split(/\r?\n/).map((line) => `  ${sign} ${oneLine(line.replaceAll('\t', '  '))}`)
  return [
    `${paint('bold', oneLine(placeOfPassage(finding)))}  ${paint('dim', facts.join('  '))}`,
    `  ${oneLine(reason)}`,
    ...quote('+', added),
    ...(source ? [`  ${oneLine(source.name)}:`, ...quote('>', source.excerpt)] : []),
  ].join('\n')
}

function asText(review: Review): string {
  const { subject, sessionId, findings, files, notes } = review
  const remarks = [
    ...files.flatMap(({ path, skipped }) => (skipped ? `Not reviewed: ${path}. ${skipped}` : [])),
    ...notes,
  ]
  const parts = [
    oneLine(`${subject}${sessionId ? ` (session ${sessionId})` : ''}. ${headlineOf(review)}`),
    ...findings.map(describeFinding),
    remarks.map((remark) => paint('dim', oneLine(remark))).join('\n'),
    findings.length > 0 &&
      'Remove each, or let it stay with "codex-layers provenance approve ID" and the same options.',
  ]
  return `${parts.filter(Boolean).join('\n\n')}\n`
}

function asSarif({ root, files, findings, subject, sessionId, mode, notes }: Review): string {
  return sarifReport({
    root,
    rules: RULES,
    files: files.map(({ path, ...properties }) => ({ path, properties })),
    findings: findings.map(({ rule, path, line, reason, id, turn, class: sourceClass }) => ({
      ...{ rule, path, line },
      severity: 'error',
      message: reason,
      properties: { id, class: sourceClass, turn },
    })),
    properties: { subject, sessionId, mode, notes },
  })
}

import type { AuditFix, ChainFile } from '../types.ts'
import { counted, figure, inert } from '../wording.ts'
import { headlineOf, placeOf, provenanceOf, STATUS_WORDS, type Report } from './report.ts'

const FIGURE_WIDTH = 10

export function asText(report: Report): string {
  const { global, folders, findings } = report
  const hasTokens = [global, ...folders.flatMap(({ files }) => files)].some(
    (file) => typeof file?.tokens === 'number',
  )
  const row = (cells: readonly string[], label: string): string =>
    `${cells
      .slice(0, hasTokens ? 3 : 2)
      .map((cell) => cell.padStart(FIGURE_WIDTH))
      .join(' ')}  ${label}`
  const fileRow = ({ diskBytes, deliveredBytes, tokens, path, status }: ChainFile): string =>
    row(
      [diskBytes, deliveredBytes, tokens ?? 0].map(figure),
      status === 'whole' ? path : `${path} (${STATUS_WORDS[status]})`,
    )

  const lines = [
    `Instructions in ${report.root}`,
    '',
    row(['On disk', 'Delivered', 'Tokens'], 'File'),
    ...(global ? ['Everywhere, outside the cap', fileRow(global)] : []),
    ...folders.flatMap(({ path, status, capBytes, headroomBytes, files }) => [
      `Start in ${path}: ${STATUS_WORDS[status]}, ${counted(Math.abs(headroomBytes), 'byte')} ${headroomBytes < 0 ? 'over' : 'under'} the cap of ${figure(capBytes)}`,
      ...files.map(fileRow),
    ]),
    ...findings.flatMap((finding) => [
      '',
      `${finding.severity} ${finding.rule} ${placeOf(finding)}`,
      `  ${finding.message}`,
      ...finding.fixes.map((fix) => `  Fix: run the same command with ${optionOf(fix)}`),
    ]),
    '',
    headlineOf(report),
    provenanceOf(report),
  ]
  return `${lines.map(inert).join('\n')}\n`
}

function optionOf(fix: AuditFix): string {
  return fix.kind === 'raise-cap' ? '--raise-cap' : `--add-fallback ${fix.name}`
}

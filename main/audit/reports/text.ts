import { counted, figure } from '../../platform/figure.ts'
import { oneLine } from '../../platform/one-line.ts'
import { placeOf } from '../../platform/reports.ts'
import { folderWords } from '../folders.ts'
import type { AuditFix, ChainFile } from '../types.ts'
import { headlineOf, provenanceOf, STATUS_WORDS, type Report } from './report.ts'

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
      `Start in ${folderWords(path)}: ${STATUS_WORDS[status]}, ${counted(Math.abs(headroomBytes), 'byte')} ${headroomBytes < 0 ? 'over' : 'under'} the cap of ${figure(capBytes)}`,
      ...files.map(fileRow),
    ]),
    ...findings.flatMap((finding) => [
      '',
      `${finding.severity} ${finding.rule} ${placeOf(finding, null)}`,
      `  ${finding.message}`,
      ...finding.fixes.map((fix) => `  Fix: codex-layers audit ${optionOf(fix)}`),
    ]),
    '',
    headlineOf(report),
    provenanceOf(report),
  ]
  return `${lines.map(oneLine).join('\n')}\n`
}

function optionOf(fix: AuditFix): string {
  return fix.kind === 'raise-cap' ? '--raise-cap' : `--add-fallback ${fix.name}`
}

import type { ChainFile } from '../types.ts'
import { figure, inert } from '../wording.ts'
import { headlineOf, placeOf, provenanceOf, STATUS_WORDS, type Report } from './report.ts'

export function asMarkdown(report: Report): string {
  const { global, folders, findings, hashes } = report
  const fileCells = ({ path, status, diskBytes, deliveredBytes, tokens }: ChainFile): string[] => [
    code(path),
    STATUS_WORDS[status],
    figure(diskBytes),
    figure(deliveredBytes),
    tokens === null ? 'not counted' : figure(tokens),
  ]
  const sections = [
    `# Instruction delivery audit\n\n${headlineOf(report)} ${provenanceOf(report)}`,
    table(
      'Findings',
      ['Severity', 'Rule', 'Place', 'Cause'],
      findings.map((finding) => [
        finding.severity,
        finding.rule,
        code(placeOf(finding)),
        code(finding.message),
      ]),
    ),
    table(
      'Start folders',
      ['Folder', 'Status', 'Cap', 'Needed', 'Headroom'],
      folders.map(({ path, status, capBytes, neededBytes, headroomBytes }) => [
        code(path),
        STATUS_WORDS[status],
        ...[capBytes, neededBytes, headroomBytes].map(figure),
      ]),
    ),
    table(
      'Chains',
      ['Start folder', 'File', 'Status', 'Bytes on disk', 'Bytes delivered', 'Tokens'],
      [
        ...(global ? [['every folder', ...fileCells(global)]] : []),
        ...folders.flatMap(({ path, files }) =>
          files.map((file) => [code(path), ...fileCells(file)]),
        ),
      ],
    ),
    table(
      'Hashes',
      ['File', 'SHA-256'],
      hashes.map(({ path, sha256 }) => [code(path), sha256 ?? 'not read']),
    ),
  ]
  return `${sections.join('\n\n')}\n`
}

function table(title: string, header: readonly string[], rows: readonly string[][]): string {
  const lines = [header, header.map(() => '---'), ...rows].map(
    (cells) => `| ${cells.join(' | ')} |`,
  )
  return `## ${title}\n\n${rows.length > 0 ? lines.join('\n') : 'None.'}`
}

/**
 * Only in a code span is a name safe from becoming a link, a mention or HTML. The two characters
 * that could end the span or its cell are spelt out.
 */
function code(text: string): string {
  return `\`${inert(text).replaceAll('`', '\\u0060').replaceAll('|', '\\u007c')}\``
}

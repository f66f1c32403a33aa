import { figure } from '../../platform/figure.ts'
import {
  markdownCode as code,
  markdownFindings,
  markdownTable as table,
} from '../../platform/reports.ts'
import type { ChainFile } from '../types.ts'
import { headlineOf, provenanceOf, STATUS_WORDS, type Report } from './report.ts'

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
    markdownFindings(findings, null),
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
      hashes.map(({ path, sha256 }) => [code(path), sha256 ?? 'not hashed']),
    ),
  ]
  return `${sections.join('\n\n')}\n`
}

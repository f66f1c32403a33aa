import { jsonReport } from '../../platform/reports.ts'
import { asMarkdown } from './markdown.ts'
import type { Report } from './report.ts'
import { asSarif } from './sarif.ts'
import { asText } from './text.ts'

export const FORMATS = {
  text: { fileName: 'audit.txt', write: asText },
  json: { fileName: 'audit.json', write: jsonReport },
  sarif: { fileName: 'audit.sarif', write: asSarif },
  markdown: { fileName: 'audit.md', write: asMarkdown },
}

export function writeReport(job: { report: Report; format: keyof typeof FORMATS }): string {
  return FORMATS[job.format].write(job.report)
}

import { inert } from '../wording.ts'
import { asMarkdown } from './markdown.ts'
import type { Report } from './report.ts'
import { asSarif } from './sarif.ts'
import { asText } from './text.ts'

export const FORMATS = {
  text: { fileName: 'audit.txt', write: asText },
  json: { fileName: 'audit.json', write: asJson },
  sarif: { fileName: 'audit.sarif', write: (report: Report) => asJson(asSarif(report)) },
  markdown: { fileName: 'audit.md', write: asMarkdown },
}

/** JSON leaves some control characters raw. Escaped, they parse to the same and steer no terminal. */
function asJson(value: object): string {
  return `${JSON.stringify(value, null, 2).replace(/[^\n -~]+/g, inert)}\n`
}

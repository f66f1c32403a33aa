import { jsonReport } from '../../platform/reports.ts'
import { asMarkdown } from './markdown.ts'
import { asSarif } from './sarif.ts'
import { asText } from './text.ts'

export const FORMATS = {
  text: { fileName: 'audit.txt', write: asText },
  json: { fileName: 'audit.json', write: jsonReport },
  sarif: { fileName: 'audit.sarif', write: asSarif },
  markdown: { fileName: 'audit.md', write: asMarkdown },
}

/** What the reports and the hook say alike. */
import { counted, figure } from '../platform/figure.ts'
import type { Excerpt, Passage, ProvenanceRule, Review } from './types.ts'

export const RULES: Readonly<Record<ProvenanceRule, string>> = {
  conversation: 'Text from the conversation that nobody asked to have written down.',
  instructions: "The agent's instructions, copied into project content.",
  residue: 'Wording that belongs to a chat and not to the file.',
  'unsupported-claim': 'A checkable claim for which no source was found.',
}

export function placeOfPassage({ path, line, endLine }: Passage): string {
  return `${path}:${line}${endLine > line ? `-${endLine}` : ''}`
}

export function markedText({ text, marks }: Excerpt): string {
  return marks.map(({ from, to }) => text.slice(from, to)).join(' ')
}

export function headlineOf({ findings, approved, addedLines, files }: Review): string {
  const skipped = files.filter((file) => file.skipped !== null).length
  return [
    `${findings.length === 0 ? 'No findings' : counted(findings.length, 'finding')} in ${counted(addedLines, 'added line')} of ${counted(files.length - skipped, 'file')}.`,
    approved.length > 0 && `${figure(approved.length)} approved.`,
    skipped > 0 && `${counted(skipped, 'file')} not reviewed.`,
  ]
    .filter(Boolean)
    .join(' ')
}

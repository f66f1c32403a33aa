/** A review as Markdown, for a pull request or a record. All that is not ours is shown as code. */
import { counted } from '../platform/figure.ts'
import { oneLine } from '../platform/one-line.ts'
import { markdownCode as code } from '../platform/reports.ts'
import type { Passage, ProvenanceRule, Review } from './types.ts'
import { headlineOf, markedText, placeOfPassage } from './wording.ts'

const MODES: Readonly<Record<Review['mode'], string>> = {
  A: 'A, mechanical: no added text was traced to a source or flagged.',
  B: 'B, reorganised evidence: all traced text comes from evidence, a request or an approval.',
  C: 'C, a decision: some text has no source that lets it stay, so a person must approve or remove it.',
}

export function dossierOf(review: Review): string {
  const { findings, approved, traced, files, notes, sessionId } = review
  const flagged = (...rules: ProvenanceRule[]): string[] =>
    findings.filter(({ rule }) => rules.includes(rule)).map((found) => entryOf(found, found.id))
  const target = [
    `${code(review.subject)}, ${sessionId ? `session ${code(sessionId)}` : 'with no session'}.`,
    files
      .map(({ path, addedLines, skipped }) =>
        skipped
          ? `- ${code(path)}: not reviewed. ${skipped}`
          : `- ${code(path)}: ${counted(addedLines, 'added line')}`,
      )
      .join('\n'),
  ]
  const decisions = findings.map(
    (found) => `- Remove or approve ${code(placeOfPassage(found))} (${code(found.id)}).`,
  )
  const sections: Record<string, readonly string[]> = {
    Target: target,
    'Suggested mode': [MODES[review.mode]],
    Evidence: traced.map((passage) => entryOf(passage)),
    'Approved changes': approved.map((found) =>
      entryOf(
        found,
        found.id,
        `Was ${found.formerClass}; approved at ${new Date(found.approvedAt).toISOString()} for the content with SHA-256 ${code(found.contentHash)}.`,
      ),
    ),
    'Rejected conversation': flagged('conversation', 'residue'),
    'Rejected unsupported claims': flagged('unsupported-claim'),
    Conflicts: flagged('instructions'),
    'Decision needed': [decisions.join('\n')],
    'Not checked': [notes.map((note) => `- ${code(note)}`).join('\n')],
  }
  const body = Object.entries(sections).map(
    ([title, parts]) => `## ${title}\n\n${parts.filter(Boolean).join('\n\n') || 'none'}`,
  )
  return `${['# Provenance dossier', headlineOf(review), ...body].join('\n\n')}\n`
}

function entryOf(passage: Passage, id?: string, remark?: string): string {
  const { turn, added, source, reason } = passage
  const facts = [passage.class, turn !== null && `turn ${turn}`, id && code(id)].filter(Boolean)
  return [
    `### ${code(placeOfPassage(passage))} (${facts.join(', ')})`,
    code(reason),
    remark,
    block(added.text),
    source ? `Source (${source.class}): ${code(source.name)}` : 'No source found.',
    // The words around the match were never written down, and a dossier is shared.
    source && block(markedText(source.excerpt)),
  ]
    .filter(Boolean)
    .join('\n\n')
}

/** The fence is longer than any in the text, so the text cannot end it. */
function block(text: string): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2)
  const fence = '`'.repeat(longest + 1)
  return `${fence}text\n${text.replace(/\r\n/g, '\n').replace(/[^\n\t]+/g, oneLine)}\n${fence}`
}

import type { Totals } from '../../main/api/types.ts'
import { formatCount } from '../shared/format.ts'
import { SOURCE_CLASSES } from '../shared/source-classes.ts'
import type { SentRow } from './rows.ts'

export function asText(rows: readonly SentRow[]): string {
  return rows.map((row) => row.content.text).join('\n\n')
}

export function asJson(rows: readonly SentRow[], totals: Totals): string {
  const layers = rows.map(
    ({
      id,
      name,
      class: sourceClass,
      content: { position, role, source, bytes, tokens, text },
    }) => ({
      id,
      name,
      class: sourceClass,
      persistence: SOURCE_CLASSES[sourceClass].rule,
      position,
      role,
      source,
      bytes,
      tokens,
      text,
    }),
  )
  const { model, tokenizer, method, bytes: totalBytes, tokens: totalTokens } = totals
  return `${JSON.stringify({ model, tokenizer, method, layers, totalBytes, totalTokens }, null, 2)}\n`
}

export function asMarkdown(rows: readonly SentRow[], totals: Totals): string {
  const size = (of: Totals | SentRow['content']) =>
    `${formatCount(of.tokens, 'token')}, ${formatCount(of.bytes, 'byte')}`
  const sections = rows.map(
    ({ name, class: sourceClass, content }) =>
      `## ${escaped(name)}\n\n${size(content)}, ${content.source}\n\nClass ${sourceClass}. ${SOURCE_CLASSES[sourceClass].rule}\n\n${fenced(content.text)}`,
  )
  const opening = `# Codex prompt for ${escaped(totals.model)}\n\n${size(totals)} (${totals.tokenizer})`
  return `${[opening, ...sections].join('\n\n')}\n`
}

function escaped(name: string): string {
  return name.replace(/[\\`*_<>[\]&]/g, '\\$&').replace(/\s+/g, ' ')
}

/** The fence is longer than any inside, so that a layer's own Markdown stays text. */
function fenced(text: string): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2)
  const fence = '`'.repeat(longest + 1)
  return `${fence}\n${text}\n${fence}`
}

/** A layer as a Markdown file: `# Title`, a blank line, then the body exactly. */
import { withoutBom } from '../platform/bom.ts'
import { LIMITS, withUnixLines } from './text.ts'
import type { Layer } from './types.ts'

const OFF = ' <!-- off -->'

type Unsaved = Omit<Layer, 'id'>

export function toMarkdown(
  { title, body, enabled }: Unsaved,
  position: number,
): { name: string; text: string } {
  const slug = (title.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ['layer']).join('-')
  return {
    name: `${String(position).padStart(2, '0')}-${slug}.md`,
    text: `# ${title}${enabled ? '' : OFF}\n\n${body}`,
  }
}

/** Without a heading that can be a title, the whole file is the body and its name the title. */
export function fromMarkdown(fileName: string, fileText: string): Unsaved {
  const text = withUnixLines(withoutBom(fileText))
  const [heading, rest = ''] = /^#[\t\p{Zs}](.*)\n\n?/u.exec(text) ?? []
  const line = rest.trimEnd()
  const enabled = !line.endsWith(OFF)
  const title = (enabled ? line : line.slice(0, -OFF.length)).trim()
  if (heading && title !== '' && title.length <= LIMITS.titleLength)
    return { title, body: text.slice(heading.length), enabled }
  const name = fileName
    .replace(/\.\w+$/, '')
    .slice(0, LIMITS.titleLength)
    .toWellFormed()
  return { title: name || 'Imported layer', body: text, enabled: true }
}

import type { AST } from 'toml-eslint-parser'
import { Failure } from '../../platform/failure.ts'
import { formatKey, type KeyPath, type TomlValue } from '../../platform/toml.ts'
import { formatValue } from './format.ts'
import { removeLines, topOfFile } from './lines.ts'
import { commentAbove, findAssignment, type Syntax } from './syntax.ts'
import { lineStart, type Splice } from './text.ts'

/** opencodex decodes only `\\`, `\"` and `\n`, so a tab stays raw. */
export function formatMarkedValue(key: KeyPath, value: TomlValue): string {
  if (typeof value !== 'string') return formatValue(value)
  if (/(?![\t\n\x80-\x9f])\p{Cc}/u.test(value))
    throw new Failure(
      'invalid-value',
      `The text for ${formatKey(key)} holds a control character. Remove it, then try again.`,
    )
  return `"${value.replace(/["\\]/g, '\\$&').replaceAll('\n', '\\n')}"`
}

/** Writes a root key below its marker. Both lines end in LF: opencodex reads a CR as damage. */
export function setMarkedKey(syntax: Syntax, key: KeyPath, source: string, marker: string): Splice {
  const line = `${formatKey(key)} = ${source}\n`
  const node = findAssignment(syntax, key)
  if (!node) {
    const top = topOfFile(syntax.text)
    return { start: top, end: top, text: `${marker}\n${line}` }
  }
  const removal = removeLines(syntax, node)
  const present = markerAbove(syntax, node, marker)
  return {
    start: present?.start ?? removal.start,
    end: removal.end,
    text: `${removal.text}${present?.text ?? marker}\n${line}`,
  }
}

export function removeMarker(syntax: Syntax, node: AST.TOMLKeyValue, marker: string): Splice[] {
  const present = markerAbove(syntax, node, marker)
  const end = lineStart(syntax.text, node.range[0])
  return present ? [{ start: present.start, end, text: '' }] : []
}

function markerAbove(syntax: Syntax, node: AST.TOMLKeyValue, marker: string) {
  const comment = commentAbove(syntax, node.range[0])
  return comment?.text.includes(marker) ? comment : undefined
}

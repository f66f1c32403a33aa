import type { AST } from 'toml-eslint-parser'
import { formatKey, type KeyPath } from '../../platform/toml.ts'
import { InlineList } from './inline-list.ts'
import {
  appendToSection,
  insertBelow,
  insertSection,
  removeHeader,
  removeLines,
  topOfFile,
} from './lines.ts'
import { keyOf, samePath, startsWith, type Syntax } from './syntax.ts'
import { insertLines, type Splice } from './text.ts'

/** Tells a header that goes with its last key from an empty one that the user wrote. */
const ADDED_HEADER = '# added by Codex Prompt Layers'

/** The innermost inline table on the way to `key`. Nothing outside its braces can add to it. */
export function enclosingInlineTable(syntax: Syntax, key: KeyPath) {
  const found = syntax.assignments.findLast(({ path }) => startsWith(key, path))
  if (found?.node.value.type !== 'TOMLInlineTable') return undefined
  return { node: found.node.value, depth: found.path.length }
}

/** Adds an absent key, in the way its table is already written. */
export function addKey(syntax: Syntax, key: KeyPath, source: string): Splice {
  const { text, assignments, sections } = syntax
  const parent = key.slice(0, -1)
  const lineFrom = (depth: number) => `${formatKey(key.slice(depth))} = ${source}`

  const inline = enclosingInlineTable(syntax, key)
  if (inline) {
    const fields = new InlineList(syntax, inline.node)
    fields.append(lineFrom(inline.depth))
    return fields.toSplice()
  }

  const section = sections.find(({ resolvedKey }) => samePath(resolvedKey, parent))
  if (section) return appendToSection(syntax, section, lineFrom(parent.length))

  // What is left is the root, or a table made by dotted keys: follow its last assignment.
  for (const { path, node } of assignments.toReversed()) {
    if (node.parent.type === 'TOMLInlineTable' || !startsWith(path, parent)) continue
    const depth = path.length - keyOf(node).length
    if (depth <= parent.length) return insertBelow(syntax, node, lineFrom(depth))
  }

  if (parent.length === 0) return insertLines(text, topOfFile(text), [lineFrom(0)])
  const header = `[${formatKey(parent)}] ${ADDED_HEADER}`
  return insertSection(syntax, text.length, [header, lineFrom(parent.length)])
}

export function removeKey(syntax: Syntax, node: AST.TOMLKeyValue): Splice[] {
  const { parent } = node
  if (parent.type === 'TOMLInlineTable') {
    const fields = new InlineList(syntax, parent)
    fields.remove(parent.body.indexOf(node))
    return [fields.toSplice()]
  }
  const removal = removeLines(syntax, node)
  if (parent.type !== 'TOMLTable' || parent.body.length > 1) return [removal]
  const header = removeHeader(syntax, parent)
  return header.text.trim() === ADDED_HEADER ? [{ ...header, text: '' }, removal] : [removal]
}

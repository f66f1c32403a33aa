import type { AST } from 'toml-eslint-parser'
import {
  formatKey,
  isTable,
  sameValue,
  valueAt,
  type KeyPath,
  type TomlTable,
  type TomlValue,
} from '../../platform/toml.ts'
import { alignLists } from './align.ts'
import { formatFields, formatValue } from './format.ts'
import { InlineList } from './inline-list.ts'
import {
  appendToSection,
  insertSection,
  removeHeader,
  removeLines,
  replaceValue,
  topOfFile,
  withEmptyLineAbove,
} from './lines.ts'
import { commentAbove, keyOf, startsWith, type Syntax } from './syntax.ts'
import { lineStart, nextLine, type Splice } from './text.ts'

export function isTableList(value: TomlValue | undefined): value is TomlTable[] {
  return Array.isArray(value) && value.length > 0 && value.every(isTable)
}

/** Turns an array written in brackets into `to`, keeping its layout and comments. */
export function editInlineArray(
  syntax: Syntax,
  node: AST.TOMLArray,
  from: TomlValue[],
  to: TomlValue[],
): Splice {
  const list = new InlineList(syntax, node)
  let position = 0
  for (const step of alignLists(from, to)) {
    if (step.kind === 'remove') {
      list.remove(position)
      continue
    }
    if (step.kind === 'insert') list.insert(position, formatValue(step.value))
    else if (!sameValue(step.from, step.to)) {
      const element = node.elements[step.index]
      const source =
        element?.type === 'TOMLInlineTable' && isTable(step.from) && isTable(step.to)
          ? editInlineEntry(syntax, element, step.from, step.to)
          : formatValue(step.to)
      list.replace(position, source)
    }
    position++
  }
  return list.toSplice()
}

function editInlineEntry(
  syntax: Syntax,
  node: AST.TOMLInlineTable,
  from: TomlTable,
  to: TomlTable,
): string {
  const fields = new InlineList(syntax, node)
  const { changed, added } = compareFields(node.body, from, to)
  for (const { field, index, value } of changed.toReversed()) {
    if (value === undefined) fields.remove(index)
    else {
      const keyAndEquals = syntax.text.slice(field.range[0], field.value.range[0])
      fields.replace(index, keyAndEquals + formatValue(value))
    }
  }
  for (const line of added) fields.append(line)
  return fields.toSplice().text
}

/** Turns the `[[key]]` sections, of which there may be none yet, into `to`. */
export function editSections(
  syntax: Syntax,
  key: KeyPath,
  from: TomlValue[],
  to: TomlTable[],
): Splice[] {
  const all = syntax.sections.filter(({ resolvedKey }) => startsWith(resolvedKey, key))
  // An entry is its own section, then those of its sub-tables.
  const entries = Map.groupBy(all, ({ resolvedKey }) => resolvedKey[key.length])
  const splices: Splice[] = []
  let offset = all[0] ? aboveSection(syntax, all[0]) : syntax.text.length
  for (const step of alignLists(from, to)) {
    if (step.kind === 'insert') {
      const fields = isTable(step.value) ? formatFields(step.value) : []
      const lines = [`[[${formatKey(key)}]]`, ...fields]
      splices.push(insertSection(syntax, offset, lines, splices.length > 0))
      continue
    }
    for (const [depth, section] of (entries.get(step.index) ?? []).entries()) {
      offset = nextLine(syntax.text, section.range[1])
      if (step.kind === 'remove')
        splices.push(
          removeHeader(syntax, section),
          ...section.body.map((field) => removeLines(syntax, field)),
        )
      else if (depth === 0 && isTable(step.from) && isTable(step.to))
        splices.push(...editSectionEntry(syntax, section, step.from, step.to))
    }
  }
  return splices
}

function editSectionEntry(
  syntax: Syntax,
  section: AST.TOMLTable,
  from: TomlTable,
  to: TomlTable,
): Splice[] {
  const { changed, added } = compareFields(section.body, from, to)
  return [
    ...changed.map(({ field, value }) =>
      value === undefined ? removeLines(syntax, field) : replaceValue(field, formatValue(value)),
    ),
    ...added.map((line) => appendToSection(syntax, section, line)),
  ]
}

/** The written fields whose value changes or goes, and the source of the new ones. */
function compareFields(body: AST.TOMLKeyValue[], from: TomlTable, to: TomlTable) {
  const changed = body
    .map((field, index) => ({ field, index, value: valueAt(to, keyOf(field)) }))
    .filter(({ field, value }) => !sameValue(valueAt(from, keyOf(field)), value))
  const added = Object.entries(to).filter(([name]) => !Object.hasOwn(from, name))
  return { changed, added: formatFields(Object.fromEntries(added)) }
}

/** The place above a section, the comments that belong to it, and the empty line before those. */
function aboveSection(syntax: Syntax, section: AST.TOMLTable): number {
  let offset = lineStart(syntax.text, section.range[0])
  for (let above = commentAbove(syntax, offset); above; above = commentAbove(syntax, offset))
    offset = above.start
  return Math.max(withEmptyLineAbove(syntax.text, offset), topOfFile(syntax.text))
}

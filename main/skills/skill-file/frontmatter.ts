/** The head of a SKILL.md, as Codex reads it. */
import type { Range } from 'yaml'
import type { SkillFaultCode } from '../types.ts'
import { fieldsOf, optionalText, parseYaml, unlessBad, type Value } from './yaml.ts'

export const MAX_NAME_CHARACTERS = 64
/** Ours, not Codex's: parsing more would stall a scan. */
export const MAX_FRONTMATTER_CHARACTERS = 256 * 1024

const FENCE = /^\p{White_Space}*---\p{White_Space}*$/u

export interface Wording {
  readonly name: string
  readonly description: string
}

export interface Span {
  readonly from: number
  readonly to: number
}

export interface Replacement extends Span {
  readonly text: string
}

export interface Frontmatter extends Wording {
  /** Where each value is written in the file; null when its key is not there. */
  readonly spans: Readonly<Record<keyof Wording, Span | null>>
  /** The YAML between the fences. */
  readonly block: Span
}

export function singleLine(text: string): string {
  return text
    .split(/\p{White_Space}+/u)
    .filter(Boolean)
    .join(' ')
}

export function characterCount(text: string): number {
  return Array.from(text).length
}

export function replaceAll(text: string, replacements: readonly Replacement[]): string {
  let result = ''
  let at = 0
  for (const { from, to, text: inserted } of replacements.toSorted((a, b) => a.from - b.from)) {
    result += text.slice(at, from) + inserted
    at = to
  }
  return result + text.slice(at)
}

/** The name and description that Codex takes from a SKILL.md, or why it drops the file. */
export function readWording(text: string, folderName: string): Wording | SkillFaultCode {
  const found = readFrontmatter(text)
  if (typeof found === 'string') return found
  const name = found.name || singleLine(folderName) || 'skill'
  if (characterCount(name) > MAX_NAME_CHARACTERS) return 'long-name'
  return found.description ? { name, description: found.description } : 'no-description'
}

export function readFrontmatter(text: string): Frontmatter | SkillFaultCode {
  const block = findBlock(text)
  if (block === null) {
    if (text.startsWith('\uFEFF')) return 'bom'
    return findBlock(text.trimStart()) ? 'leading-blank-line' : 'no-frontmatter'
  }
  if (block.to - block.from > MAX_FRONTMATTER_CHARACTERS) return 'too-large'
  const yaml = text.slice(block.from, block.to)
  return (
    readFields(yaml, [], block) ?? readFields(yaml, quoting(yaml), block) ?? 'broken-frontmatter'
  )
}

export function findBlock(text: string): Span | null {
  const from = text.indexOf('\n') + 1
  if (from === 0 || !FENCE.test(text.slice(0, from))) return null
  for (let start = from; start < text.length;) {
    const end = text.indexOf('\n', start) + 1 || text.length
    if (FENCE.test(text.slice(start, end))) return { from, to: start }
    start = end
  }
  return null
}

function readFields(yaml: string, quotes: readonly Replacement[], block: Span): Frontmatter | null {
  const inFile = (offset: number): number => {
    let grown = 0
    for (const { from, to, text } of quotes) {
      if (from + grown < offset) grown += text.length - (to - from)
    }
    return block.from + offset - grown
  }
  const spanOf = (value: Value | undefined): Span | null => {
    if (!value) return null
    const [from, to] = value.range as Range
    return { from: inFile(from), to: inFile(to) }
  }
  return unlessBad(() => {
    const root = parseYaml(replaceAll(yaml, quotes))
    const { name, description, metadata } = fieldsOf(root, ['name', 'description', 'metadata'])
    optionalText(fieldsOf(metadata, ['short-description'])['short-description'])
    return {
      name: singleLine(optionalText(name)),
      description: singleLine(optionalText(description)),
      spans: { name: spanOf(name), description: spanOf(description) },
      block,
    }
  })
}

/** On a second try, Codex quotes one-line values that read as prose. */
function quoting(yaml: string): Replacement[] {
  const quotes: Replacement[] = []
  let blockIndent = Infinity
  for (const { 0: line, index } of yaml.matchAll(/[^\n]+/g)) {
    const indent = line.search(/[^ ]|$/)
    if (line.trim() === '' || indent > blockIndent) continue
    blockIndent = Infinity
    const key = /^[^:]*:\p{White_Space}+/u.exec(line)?.[0]
    if (key === undefined || key.trim() === ':') continue
    const value = (line.slice(key.length).split(/(?:^|\p{White_Space})#/u)[0] ?? '').trimEnd()
    if (/^[|>]/.test(value)) blockIndent = indent
    if (/^[|>'"]/.test(value) || !isProse(value)) continue
    const from = index + key.length
    quotes.push({ from, to: from + value.length, text: `'${value.replaceAll("'", "''")}'` })
  }
  return quotes
}

function isProse(value: string): boolean {
  if (/:\p{White_Space}/u.test(value)) return true
  return /^[[{@`]/.test(value) && unlessBad(() => parseYaml(value)) === null
}

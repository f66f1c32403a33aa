/** New text for a SKILL.md. Each result is read back as Codex would read it. */
import { stringify } from 'yaml'
import { withoutBom } from '../../platform/bom.ts'
import { Failure } from '../../platform/failure.ts'
import { FAULT_MESSAGES } from './faults.ts'
import {
  characterCount,
  findBlock,
  MAX_NAME_CHARACTERS,
  readFrontmatter,
  readWording,
  replaceAll,
  singleLine,
  type Replacement,
  type Wording,
} from './frontmatter.ts'
import { parseYaml, unlessBad } from './yaml.ts'

/** A key with its value on the same line, and any indented lines that continue it. */
const ENTRY = /^([\w-]+:[ \t]+)([^\s|>].*(?:\r?\n[ \t]+\S.*)*)/gm
const BLOCK_HEADER = /^[|>]\S*([ \t]+#.*)/

export function normalised({ name, description }: Wording): Wording {
  return { name: singleLine(name), description: singleLine(description) }
}

/** Why a skill cannot be saved with this wording, or null. */
export function refusalOf(wording: Wording, { isNew }: { isNew: boolean }): string | null {
  const { name, description } = normalised(wording)
  if (name === '') return 'Give the skill a name.'
  if (characterCount(name) > MAX_NAME_CHARACTERS)
    return `Codex drops a skill whose name has over ${MAX_NAME_CHARACTERS} characters. Shorten it.`
  if (isNew && !/^[\p{L}\p{N}][\p{L}\p{N}_-]*$/u.test(name))
    return 'A new skill’s name is also its folder’s. Use letters, digits, hyphens and underscores.'
  if (description === '') return 'Codex drops a skill that has no description. Write one.'
  if (/\p{Cc}/u.test(name + description)) return 'Remove the control characters from the text.'
  return null
}

export function newSkillText(wording: Wording): string {
  const { name, description } = normalised(wording)
  const head = `---\nname: ${spell(name)}\ndescription: ${spell(description)}\n---\n`
  return `${head}\n# ${name}\n\nWrite the steps here. Codex reads them only when it uses the skill.\n`
}

/** Changes only the values that differ. */
export function reworded(text: string, wording: Wording, folderName: string): string {
  const wanted = normalised(wording)
  const found = readFrontmatter(text)
  if (typeof found === 'string') throw new Failure('invalid-skill', FAULT_MESSAGES[found])
  const now = { ...found, name: found.name || singleLine(folderName) }
  const lineEnd = text[found.block.from - 2] === '\r' ? '\r\n' : '\n'
  const replacements = (['name', 'description'] as const)
    .filter((key) => now[key] !== wanted[key])
    .map((key): Replacement => {
      const span = found.spans[key]
      const value = spell(wanted[key])
      if (span === null) {
        const at = key === 'name' ? found.block.from : found.block.to
        return { from: at, to: at, text: `${key}: ${value}${lineEnd}` }
      }
      // A block scalar's span holds the end of its last line; an empty value may touch its colon.
      const to = span.from + text.slice(span.from, span.to).trimEnd().length
      const [before, after] = [text[span.from - 1] === ':' ? ' ' : '', text[to] === '#' ? ' ' : '']
      const comment = BLOCK_HEADER.exec(text.slice(span.from, to))?.[1] ?? ''
      return { from: span.from, to, text: before + value + comment + after }
    })
  const result = replaceAll(text, replacements)
  const read = readWording(result, folderName)
  if (
    typeof read !== 'string' &&
    read.name === wanted.name &&
    read.description === wanted.description
  )
    return result
  throw new Failure(
    'invalid-skill',
    'This frontmatter is laid out in a way that cannot be edited safely. Edit the file by hand.',
  )
}

/** The file with its harmless faults mended, when Codex would then load it. */
export function mended(text: string, folderName: string): { text: string; label: string } | null {
  const trimmed = withoutBom(text).replace(/^\s*\n/, '')
  const result = readFrontmatter(trimmed) === 'broken-frontmatter' ? quoted(trimmed) : trimmed
  if (result === text || typeof readWording(result, folderName) === 'string') return null
  if (text.startsWith('\uFEFF')) return { text: result, label: 'Remove the byte order mark' }
  return { text: result, label: trimmed === text ? 'Quote the value' : 'Remove the blank line' }
}

/** The text for a copy of a linked file. Null unless Codex would load it: a link may lead anywhere. */
export function copied(text: string, folderName: string): string | null {
  if (typeof readWording(text, folderName) !== 'string') return text
  return mended(text, folderName)?.text ?? null
}

function quoted(text: string): string {
  const block = findBlock(text)
  if (block === null) return text
  const yaml = text.slice(block.from, block.to)
  const needsQuotes = (entry: string, value: string): boolean =>
    unlessBad(() => parseYaml(entry)) === null &&
    // A quote that is not closed here may well be closed on a later line.
    !/^("[^"]*|'[^']*)$/.test(value) &&
    // Only the author knows whether this starts a comment, which quotes would send to the model.
    !/\s#/.test(value) &&
    !(value.startsWith('*') && yaml.includes(`&${value.slice(1).trimEnd()}`))
  const requoted = yaml.replace(ENTRY, (entry, key: string, value: string) =>
    needsQuotes(entry, value) ? key + spell(singleLine(value)) : entry,
  )
  return replaceAll(text, [{ ...block, text: requoted }])
}

/** On one line, and in quotes only where it needs them. */
function spell(value: string): string {
  return stringify(value, { lineWidth: 0, blockQuote: false }).replace(/\n$/, '')
}

/** Reads a catalog that Codex wrote. */
import { ROOTS_HEADING, SKILLS_HEADING, type Entry, type Frame } from './catalog.ts'

export const SKILLS_LAYER = 'host_skills.instructions'

const ROOT_LINE = /^- `(\w+)` = `(.*)`$/
const FULL_LINE = /^(?=.*\)$)- (.{1,300}?): (?:(.*) )?\(file: (.*)\)$/s
const COMPACT_LINE = /^- (.+?) \[(r\d+)\](?:: (.*))?$/s

export interface SentEntry extends Entry {
  readonly name: string
  /** Absolute, with forward slashes. */
  readonly shownPath: string
}

export interface SentCatalog {
  readonly frame: Frame
  /** The lines of the roots and of the skills. */
  readonly lines: readonly string[]
  readonly entries: readonly SentEntry[]
}

/** Null for a text that is laid out in some other way. */
export function readCatalog(text: string): SentCatalog | null {
  const all = text.split('\n')
  const heading = all.indexOf(SKILLS_HEADING)
  if (heading < 0) return null
  const start = all.includes(ROOTS_HEADING) ? all.indexOf(ROOTS_HEADING) : heading
  const end = all.findIndex((line, index) => index > heading && !line.startsWith('- '))
  const [rootLines, skillLines] = [all.slice(start + 1, heading), all.slice(heading + 1, end)]
  const roots = new Map(
    rootLines.map((line) => {
      const [, alias = '', folder = ''] = ROOT_LINE.exec(line) ?? []
      return [alias, folder]
    }),
  )
  return {
    frame: { before: `${all.slice(0, start).join('\n')}\n`, after: all.slice(end).join('\n') },
    lines: [...rootLines, ...skillLines],
    entries: skillLines.flatMap((line) => entryOf(line, roots) ?? []),
  }
}

function entryOf(line: string, roots: ReadonlyMap<string, string>): SentEntry | null {
  const expand = (path: string): string =>
    path.replace(/^\w+/, (alias) => roots.get(alias) ?? alias)
  const full = FULL_LINE.exec(line)
  if (full) {
    const [, name = '', shown = '', path = ''] = full
    return { line, name, shown, shownPath: expand(path) }
  }
  const [, name, alias, shown = ''] = COMPACT_LINE.exec(line) ?? []
  if (name === undefined) return null
  return { line, name, shown, shownPath: expand(`${alias}/${name.split(':').at(-1)}/SKILL.md`) }
}

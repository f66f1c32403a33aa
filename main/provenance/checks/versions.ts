/** Versions that prose and comments name, and the search for anything that bears them out. */
import { excerptOf, type Block } from '../tracing/blocks.ts'
import type { Span } from '../language/language.ts'
import { isHistory } from '../paths.ts'
import type { Source } from '../types.ts'

export interface Claim extends Span {
  readonly block: Block
  /** Lower case; empty for "since v2.1", which is about the project itself. */
  readonly name: string
  readonly version: string
}

const NAMED_VERSION =
  /(?<![\w./@-])([A-Za-z.][\w.#+/-]{0,40})[`*]{0,2}(?: version | ?>= ?| |@)[`*]{0,2}(v?)(\d{1,3}(?:\.\d{1,4}){0,2})(\+|\.x)?(?![\w%/:-]|[.,]\d)/g
const PLATFORMS =
  /^(?:node(?:\.?js)?|python|java|jdk|ruby|php|rust|deno|bun|typescript|react|vue|angular|svelte|next\.js|django|rails|postgres(?:ql)?|mysql|redis|\.net|kotlin|swift|electron|npm|pnpm|yarn)$/i
const NOT_NAMES = new Set(
  `a about after an and approximately are around as at be before below but by chapter default
  defaults e.g. example factor figure for from has if in is item license like needs of on only or
  over phase ratio requires rule scale score section see since step table takes task than that the
  then to under until uses value version was with http tls ssl oauth`.split(/\s+/),
)
const UNIT = /^ ?(?:[kmgt]i?b|[mnµ]?s|sec(?:ond)?s?|min(?:ute)?s?|hours?|days?|times|px|x)\b/i
const CUE_BEFORE =
  /\b(?:requir\w+|needs?|since|as of|starting (?:with|in|from)|(?:added|introduced|deprecated|removed|fixed|available|changed) in|(?:works|compatible|tested|built) (?:with|on|against)|supports?|uses|using|depends on|runs on|at least)\W+(?:\S+ +){0,2}$/i
const CUE_AFTER =
  /^\W{0,3}(?:(?:or|and) (?:later|newer|higher|above|up)|is required|introduced|added|removed|deprecated|changed)\b/i
const EXAMPLE = /\b(?:for example|for instance|e\.g\.)[^.\n]*$/i
const OTHER_NAMES: Readonly<Record<string, RegExp>> = {
  node: /node|nvmrc/,
  java: /java|jdk|jvm|compiler|compatibility/,
  go: /\bgo/,
}
/** How far before its version a lockfile or a tool may put a name. */
const REACH = 100
const WORDING = 20
const MAX_WORDINGS = 20
/** A number with no dot must stand alone, or any hash would have it. */
const NUMBER = /(?<![\d.])\d{1,3}(?:\.\d{1,4}){1,2}(?!\d)|\bv?\d{1,3}\b(?!\.\d)/g

export function claimsIn(block: Block): Claim[] {
  if (isHistory(block.file.path)) return []
  const text = block.commentary
  return [...text.matchAll(NAMED_VERSION)].flatMap((found) => {
    const [words, name = '', prefix, version = '', open] = found
    const span = { from: found.index, to: found.index + words.length }
    const after = text.slice(span.to, span.to + 30)
    if (EXAMPLE.test(text.slice(Math.max(0, span.from - 30), span.from + name.length))) return []
    if (UNIT.test(after) || /\w\.$/.test(name)) return []
    const parts = version.split('.').length
    const isPlatform = PLATFORMS.test(name)
    const isNamed = !NOT_NAMES.has(name.toLowerCase())
    const before = text.slice(
      Math.max(0, span.from - 60),
      span.from + (isNamed ? 0 : name.length + 1),
    )
    const isCued =
      CUE_BEFORE.test(before) || CUE_AFTER.test(after) || (open === '+' && /^[A-Z]/.test(name))
    const isUnmistakable = parts === 3 || (parts === 2 && (prefix === 'v' || isPlatform))
    const isClaim = isNamed
      ? isUnmistakable || (isCued && (parts > 1 || isPlatform))
      : isCued && parts > 1 && (isUnmistakable || /version/i.test(words))
    return isClaim ? [{ ...span, block, version, name: isNamed ? name.toLowerCase() : '' }] : []
  })
}

export class VersionEvidence {
  /** By version, the names that still want evidence. */
  readonly #open = new Map<string, Set<string>>()
  /** By name and version, how the change words it. */
  readonly #wordings = new Map<string, Set<string>>()
  readonly #found = new Map<string, Source>()

  constructor(claims: readonly Claim[]) {
    for (const { name, version, block, from, to } of claims) {
      this.#open.set(version, (this.#open.get(version) ?? new Set<string>()).add(name))
      const before = block.text
        .slice(Math.max(0, from - WORDING), from)
        .split('\n')
        .at(-1)!
      const after = block.text.slice(to, to + WORDING).split('\n')[0]!
      const wordings = this.#wordings.get(`${name} ${version}`) ?? new Set<string>()
      if (wordings.size < MAX_WORDINGS)
        wordings.add((before + block.text.slice(from, to) + after).trim())
      this.#wordings.set(`${name} ${version}`, wordings)
    }
  }

  sourceOf({ name, version }: Claim): Source | undefined {
    return this.#found.get(`${name} ${version}`)
  }

  /**
   * `subject` is the path or the command that the text came from, which may hold the name. A text
   * that `mayEcho` could be the change itself, read back, so the change's own wording is no proof.
   */
  see(text: string, subject: string, source: Omit<Source, 'excerpt'>, mayEcho = false): void {
    if (this.#open.size === 0) return
    for (const { 0: number, index } of text.matchAll(NUMBER)) {
      for (const version of versionsMetBy(number.replace('v', ''))) {
        const names = this.#open.get(version)
        if (!names) continue
        const near = `${subject} ${wordsBefore(text, index)}`.toLowerCase()
        for (const name of names) {
          if (!isNamed(name, near)) continue
          const excerpt = excerptOf(text, { from: index, to: index + number.length })
          const wordings = [...this.#wordings.get(`${name} ${version}`)!]
          if (mayEcho && wordings.some((wording) => excerpt.text.includes(wording))) continue
          this.#found.set(`${name} ${version}`, { ...source, excerpt })
          names.delete(name)
        }
        if (names.size === 0) this.#open.delete(version)
      }
    }
  }
}

/** The lines above count only where a version has a line to itself, as in most lockfiles. */
function wordsBefore(text: string, index: number): string {
  const before = text.slice(Math.max(0, index - REACH), index)
  const line = before.slice(before.lastIndexOf('\n') + 1)
  return /^\W*(?:version\W*)?v?$/i.test(line) ? before : line
}

/** 18.2.0 bears out 18 and 18.2; 18.2 bears out 18.2.0. */
function versionsMetBy(number: string): string[] {
  const major = number.indexOf('.')
  if (major === -1) return [number, `${number}.0`]
  const minor = number.lastIndexOf('.')
  return [number, number.slice(0, major), minor > major ? number.slice(0, minor) : `${number}.0`]
}

function isNamed(name: string, near: string): boolean {
  const stem = /[a-z\d]+/.exec(name.replace(/\.?js$/, ''))?.[0].slice(0, 6) ?? ''
  return Object.hasOwn(OTHER_NAMES, stem) ? OTHER_NAMES[stem]!.test(near) : near.includes(stem)
}

/** What is wrong inside a file that Codex takes. */
import { isUtf8 } from 'node:buffer'
import { dirname } from 'node:path'
import { MAX_READ_BYTES, readEntry, type Document } from '../../agents-md/document.ts'
import { linesOf } from '../../agents-md/markdown.ts'
import { counted } from '../../platform/figure.ts'
import { resolveUserPath } from '../../platform/homes.ts'
import { isWithin } from '../outside.ts'
import type { Findings, Found } from './findings.ts'

const MAX_IMPORTS = 200
const MIN_GARBLING_NULS = 8
/** Shorter lines, such as headings and fences, are alike by chance. */
const MIN_REPEATED_LINE_LENGTH = 30

export interface Setting {
  /** A start folder that gets the file. */
  readonly folder: string
  /** The files that are sent before it. */
  readonly earlier: readonly Document[]
  readonly userHome: string
  /** The user's own file may name any other; a repository's makes us look nowhere outside it. */
  readonly isGlobal: boolean
}

type Add = (finding: Omit<Found, 'path' | 'folder'>) => void

/** Compares texts line by line, and splits each only once. */
export class LineIndex {
  readonly #lines = new WeakMap<Document, ReadonlySet<string>>()

  holder(documents: readonly Document[], line: string): Document | undefined {
    return documents.find((document) => {
      const lines =
        this.#lines.get(document) ?? new Set(document.text.split('\n').map((text) => text.trim()))
      this.#lines.set(document, lines)
      return lines.has(line.trim())
    })
  }
}

export function checkText(
  document: Document,
  setting: Setting,
  index: LineIndex,
  findings: Findings,
): void {
  const name = findings.name(document.path)
  const add: Add = (finding) =>
    findings.add({ ...finding, path: document.path, folder: setting.folder })
  const isHuge = document.size > MAX_READ_BYTES
  if (isHuge) {
    const message = `${name} has ${counted(document.size, 'byte')}, which Codex reads at every start. Only its first ${counted(MAX_READ_BYTES, 'byte')} were examined. Check that it is the right file.`
    add({ rule: 'huge-file', severity: 'warning', message })
  }
  const hasNul = document.bytes.includes(0)
  if (hasNul || (!isHuge && !isUtf8(document.bytes))) {
    const message = `${name} is not UTF-8 text, so the model gets NUL or U+FFFD in place of some characters. UTF-16 and binary files look like this. Save it again as UTF-8.`
    // One stray byte leaves the rest readable; UTF-16 garbles every word.
    const isGarbled =
      hasNul && document.text.split('\0', MIN_GARBLING_NULS + 1).length > MIN_GARBLING_NULS
    add({ rule: 'not-text', severity: isGarbled ? 'error' : 'warning', message })
    if (isGarbled) return
  }
  if (document.text.includes('@')) checkImports(document, setting, add, findings)
  if (setting.earlier.length > 0) checkRepeats(document, setting, index, add, findings)
}

function checkImports(
  document: Document,
  { earlier, userHome, isGlobal }: Setting,
  add: Add,
  findings: Findings,
): void {
  const name = findings.name(document.path)
  let budget = MAX_IMPORTS
  for (const { number: line, text, isCode } of linesOf(document.text)) {
    if (isCode || !text.includes('@')) continue
    const prose = text.replace(/`[^`]*`/g, (code) => ' '.repeat(code.length))
    for (const { 0: mention, index } of prose.matchAll(
      /(?<!\S)@[\p{L}\p{N}_.~/-]{0,300}[\p{L}\p{N}_]/gu,
    )) {
      if (budget-- === 0) return
      // On Windows, to look at such a path is to call another machine.
      if (mention.startsWith('@//')) continue
      const target = resolveUserPath(mention.slice(1), dirname(document.path), userHome)
      const mayLook = isGlobal || isWithin(findings.root, target)
      const standsAlone = text.replace(/^\s*[-*] /, '').trim() === mention
      const exists = mayLook && readEntry(target, 0).kind === 'file'
      if (!exists && !(standsAlone && mention.endsWith('.md'))) continue
      if ([document, ...earlier].some(({ path }) => path === target)) continue
      const unseen = mayLook ? 'a missing file' : 'a file outside the project'
      add({
        rule: 'inert-import',
        severity: exists && standsAlone ? 'error' : 'warning',
        line,
        column: index + 1,
        message: `Line ${line} of ${name} names ${exists ? findings.name(target) : unseen} with @. Codex has no imports: the model gets the name and not the text. Paste the text in, or tell the model to read the file.`,
      })
    }
  }
}

function checkRepeats(
  document: Document,
  { earlier }: Setting,
  index: LineIndex,
  add: Add,
  findings: Findings,
): void {
  const repeats = []
  for (const { number, text } of linesOf(document.text)) {
    const holder = text.trim().length >= MIN_REPEATED_LINE_LENGTH && index.holder(earlier, text)
    if (holder) repeats.push({ number, bytes: Buffer.byteLength(text), path: holder.path })
  }
  if (!repeats[0]) return
  const bytes = repeats.reduce((sum, repeat) => sum + repeat.bytes, 0)
  const sources = [...new Set(repeats.map(({ path }) => path))].map((path) => findings.name(path))
  add({
    rule: 'repeated-text',
    severity: 'note',
    line: repeats[0].number,
    message: `${findings.name(document.path)} repeats ${counted(repeats.length, 'line')} of ${sources.join(' and ')}, which Codex sends first. Leave the copy out to free ${counted(bytes, 'byte')}.`,
  })
}

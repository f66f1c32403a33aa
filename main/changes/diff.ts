import { structuredPatch, type StructuredPatchHunk } from 'diff'
import { withoutBom } from '../platform/bom.ts'
import { redact } from '../platform/redact.ts'
import type { FileChange, FileDiff } from './change.ts'
import { maskSecrets } from './mask.ts'

export const DIFF_TIMEOUT_MS = 1_000
const PROSE_FILE = /\.(md|txt)$/i
const TABLE_HEADER = /^\s*(\[\[?\s*[\w-](?:[\w. -]|"[^"]*"|'[^']*')*\]\]?)\s*(?:#.*)?$/

/** A unified diff for people to read. Settings files get no context lines, which may hold secrets. */
export function diffFile({ path, before, after }: FileChange): FileDiff {
  const name = (text: string | null) => (text === null ? '/dev/null' : path)
  const hunks = (PROSE_FILE.test(path) ? proseHunks : settingsHunks)(before ?? '', after ?? '')
  return { path, diff: unified(name(before), name(after), hunks) }
}

export function diffProse(from: string, to: string, before: string, after: string): string {
  return before === after ? '' : unified(from, to, proseHunks(before, after))
}

function unified(from: string, to: string, hunks = ['\\ Too many changed lines to show']): string {
  return `${[`--- ${from}`, `+++ ${to}`, ...hunks].join('\n')}\n`
}

function proseHunks(before: string, after: string): string[] | undefined {
  // Otherwise a line that loses its BOM looks the same on both sides.
  const spelled = (line: string) => line.replace(/^([-+])\uFEFF/, '$1<byte order mark>')
  return hunksOf(before, after, 3)?.flatMap((hunk) => [rangeOf(hunk), ...hunk.lines.map(spelled)])
}

function settingsHunks(before: string, after: string): string[] | undefined {
  const [oldText, newText] = [evenLines(before), evenLines(after)]
  const oldLines = oldText.split('\n')
  return hunksOf(oldText, newText, 0)?.flatMap((hunk) => {
    const above = oldLines.slice(0, hunk.oldStart - 1).findLast((line) => TABLE_HEADER.test(line))
    const table = headerOf(above ?? '')
    const tables = hunk.lines.map((line) => headerOf(line.slice(1)))
    const opensTable = tables[hunk.lines.findIndex((line) => line.slice(1).trim() !== '')]
    return [
      table && !opensTable ? `${rangeOf(hunk)} ${redact(table)}` : rangeOf(hunk),
      ...maskSecrets(hunk.lines, carryForward(tables, table)),
    ]
  })
}

/** Otherwise a line would show as changed for gaining a newline or losing the BOM. */
function evenLines(text: string): string {
  const even = withoutBom(text).replaceAll('\r\n', '\n')
  return even === '' || even.endsWith('\n') ? even : `${even}\n`
}

function headerOf(line: string): string {
  return TABLE_HEADER.exec(line)?.[1] ?? ''
}

/** The table that each line is in. */
function carryForward(headers: readonly string[], first: string): string[] {
  let table = first
  return headers.map((header) => (table = header || table))
}

/** Credentials are sought in the whole texts: a hunk may lack what makes its lines a secret. */
function hunksOf(before: string, after: string, context: number) {
  const options = { context, timeout: DIFF_TIMEOUT_MS }
  const [oldLines, newLines] = [redact(before).split('\n'), redact(after).split('\n')]
  return structuredPatch('', '', before, after, '', '', options)?.hunks.map((hunk) => {
    let [oldAt, newAt] = [hunk.oldStart - 1, hunk.newStart - 1]
    const lines = hunk.lines.map((line) => {
      const [sign, text] = [line.charAt(0), line.slice(1)]
      const sides = [
        ...(' -'.includes(sign) ? [oldLines[oldAt++]] : []),
        ...(' +'.includes(sign) ? [newLines[newAt++]] : []),
      ]
      return sign + (sides.find((shown) => shown !== text) ?? text)
    })
    return { ...hunk, lines }
  })
}

function rangeOf({ oldStart, oldLines, newStart, newLines }: StructuredPatchHunk): string {
  const range = (start: number, count: number) => `${count === 0 ? start - 1 : start},${count}`
  return `@@ -${range(oldStart, oldLines)} +${range(newStart, newLines)} @@`
}

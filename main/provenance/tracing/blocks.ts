/** The added lines, as blocks of language that can be traced. */
import { commentaryReader, sentencesIn, type Span } from '../language/language.ts'
import { isFixture, isTest } from '../paths.ts'
import { linesAround } from './project-files.ts'
import type { AddedLine, ChangedFile } from './trace-types.ts'
import type { Excerpt, Passage } from '../types.ts'

/** Neighbouring added lines of one turn. */
export interface Block {
  readonly file: ChangedFile
  readonly line: number
  readonly turn: number | null
  readonly text: string
  /** Where in `text` each line starts. */
  readonly starts: readonly number[]
  /** `text` at its own length, with all but prose and comments blanked. */
  readonly commentary: string
  /** The same, but keeping sentences inside code too. */
  readonly language: string
}

const EXCERPT_MARGIN = 160
const MAX_EXCERPT = 4000

/** `current` is the whole file, which tells whether an added line is in a comment or a string. */
export function blocksOf(file: ChangedFile, current: string | null): Block[] {
  if (isFixture(file.path)) return []
  const known = linesAround(file, current)?.map(commentaryReader(file.path))
  const keepsStrings = !isTest(file.path)
  const runs: { added: AddedLine; commentary: string; language: string }[][] = []
  let read = commentaryReader(file.path)
  let before: AddedLine | undefined
  let isOpen = false
  for (const added of file.added) {
    const { line, text, turn } = added
    const follows = before?.line === line - 1 && before.turn === turn
    if (!follows && !known) read = commentaryReader(file.path)
    const spans = known?.[line - 1] ?? read(text)
    const commentary = keep(text, spans)
    const language = spans.length === 0 && keepsStrings ? keep(text, sentencesIn(text)) : commentary
    const continues: boolean = follows && isOpen
    isOpen = language.trim() !== '' || (continues && !/\w/.test(text))
    if (isOpen && !continues) runs.push([])
    if (isOpen) runs.at(-1)!.push({ added, commentary, language })
    before = added
  }
  return runs.map((run) => ({
    file,
    line: run[0]!.added.line,
    turn: run[0]!.added.turn,
    text: run.map(({ added }) => added.text).join('\n'),
    starts: startsOf(run.map(({ added }) => added.text)),
    commentary: run.map(({ commentary }) => commentary).join('\n'),
    language: run.map(({ language }) => language).join('\n'),
  }))
}

function keep(text: string, spans: readonly Span[]): string {
  let kept = ''
  for (const { from, to } of spans) kept += ' '.repeat(from - kept.length) + text.slice(from, to)
  return kept.padEnd(text.length).slice(0, text.length)
}

/** Where a stretch of a block is in its file, and how it reads there. */
export function placeOf(
  block: Block,
  span: Span,
): Pick<Passage, 'path' | 'line' | 'endLine' | 'turn' | 'added'> {
  return {
    path: block.file.path,
    line: lineAt(block, span.from),
    endLine: lineAt(block, span.to - 1),
    turn: block.turn,
    added: excerptOf(block.text, span),
  }
}

function startsOf(lines: readonly string[]): number[] {
  const starts = [0]
  for (const line of lines) starts.push(starts.at(-1)! + line.length + 1)
  return starts
}

function lineAt({ line, starts }: Block, offset: number): number {
  let [low, high] = [0, starts.length - 1]
  while (high - low > 1) {
    const middle = (low + high) >> 1
    if (starts[middle]! <= offset) low = middle
    else high = middle
  }
  return line + low
}

/** The span with the rest of its first and last lines. */
export function excerptOf(text: string, { from, to }: Span): Excerpt {
  const before = text
    .slice(Math.max(0, from - EXCERPT_MARGIN), from)
    .split('\n')
    .at(-1)!
  const end = Math.min(to, from + MAX_EXCERPT)
  const after = text.slice(end, end + EXCERPT_MARGIN).split('\n')[0]!
  return {
    // A plain slice would keep the whole of a large source alive.
    text: structuredClone(before + text.slice(from, end) + after).toWellFormed(),
    marks: [{ from: before.length, to: before.length + end - from }],
  }
}

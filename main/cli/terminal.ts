import { styleText } from 'node:util'
import { figure } from '../platform/figure.ts'
import { oneLine, spellOut } from '../platform/one-line.ts'

type Style = Parameters<typeof styleText>[0]

/** Text from a file must not move the cursor, retitle the window or reverse what follows it. */
export function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]|[\u202a-\u202e\u2066-\u2069]/gu, spellOut)
}

/** Plain when the output is not a terminal, or NO_COLOR is set. */
export function paint(style: Style, text: string): string {
  return styleText(style, text, { stream: process.stdout })
}

export async function askYesOrNo(question: string): Promise<boolean> {
  const { createInterface } = await import('node:readline/promises')
  const terminal = createInterface({ input: process.stdin, output: process.stderr })
  const answer = await terminal.question(`${question} [y/N] `).catch(() => '')
  terminal.close()
  return /^y/i.test(answer)
}

export function signed(value: number): string {
  return (value > 0 ? '+' : '') + figure(value)
}

export function localTime(at: string | number): string {
  // `Intl` takes longer to start than a list takes to print.
  const date = new Date(at)
  date.setTime(date.getTime() - date.getTimezoneOffset() * 60_000)
  return date.toJSON()?.slice(0, 16).replace('T', ' ') ?? ''
}

export interface Column {
  readonly title: string
  readonly alignRight?: boolean
}

export function table(columns: readonly Column[], rows: readonly (readonly string[])[]): string {
  const lines = [columns.map(({ title }) => title), ...rows.map((row) => row.map(oneLine))]
  const widths = columns.map((_column, index) =>
    lines.reduce((widest, line) => Math.max(widest, line[index]?.length ?? 0), 0),
  )
  const pad = (cell: string, index: number): string =>
    columns[index]?.alignRight ? cell.padStart(widths[index] ?? 0) : cell.padEnd(widths[index] ?? 0)
  const [header = '', ...body] = lines.map((line) => line.map(pad).join('  ').trimEnd())
  return [paint('dim', header), ...body].join('\n')
}

export function colouredDiff(diff: string): string {
  const styleOf = (line: string): Style =>
    /^(@@|\+\+\+ |--- )/.test(line)
      ? 'dim'
      : line.startsWith('+')
        ? 'green'
        : line.startsWith('-')
          ? 'red'
          : 'reset'
  return diff
    .replace(/\r?\n$/, '')
    .split(/\r?\n/)
    .map((line) => paint(styleOf(line), printable(line)))
    .join('\n')
}

import type { Written } from '../api/types.ts'
import { oneLine } from '../platform/one-line.ts'
import type { CommonOptions, WriteOptions } from './invocation.ts'
import { colouredDiff, printable } from './terminal.ts'

/** Prints the value as JSON when asked to, else what `describe` makes of it. */
export function print<Value>(
  { json }: CommonOptions,
  value: Value,
  describe: (value: Value) => string,
): void {
  console.log(json ? JSON.stringify(value, null, 2) : describe(value))
}

/** Exact when piped; made safe to look at in a terminal. */
export function printText({ json }: CommonOptions, value: unknown, text: string): void {
  if (json) console.log(JSON.stringify(value, null, 2))
  else
    process.stdout.write(
      process.stdout.isTTY ? `${printable(text.replaceAll('\r\n', '\n'))}\n` : text,
    )
}

export function describeWritten(
  { changeId, summary, diff }: Written,
  { dryRun }: WriteOptions,
): string {
  if (changeId === null && diff === '') return 'Nothing to change.'
  const outcome = dryRun
    ? 'Not written (dry run).'
    : `Saved as change ${changeId}. It applies to newly started sessions.`
  return [oneLine(summary), diff && colouredDiff(diff), outcome].filter(Boolean).join('\n')
}

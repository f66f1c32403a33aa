/** What the `layer` and `base` commands share. */
import { resolve } from 'node:path'
import type { Check, PromptChanged, Replacement, Target, Writing } from '../api/types.ts'
import { withoutBom } from '../platform/bom.ts'
import { Failure } from '../platform/failure.ts'
import { readTextFile } from '../platform/files.ts'
import { oneLine } from '../platform/one-line.ts'
import { redact } from '../platform/redact.ts'
import { targetOf, type Call, type TargetOptions, type WriteOptions } from './invocation.ts'
import { describeWritten, print } from './output.ts'
import { readStandardInput } from './standard-input.ts'
import { askYesOrNo, signed } from './terminal.ts'

/** Far above what a layer may hold, which gets its own, more exact, error. */
const MAX_INPUT_BYTES = 1024 * 1024

export interface WritingOptions extends TargetOptions, WriteOptions {
  readonly title?: string
  readonly file?: string
  readonly yes?: boolean
  readonly hash?: string
}

/** These commands change the user's own files, and measure the effect with no project. */
export function requestOf(options: WritingOptions): { target: Target; dryRun?: boolean } {
  return { target: targetOf({ ...options, global: true }, undefined), dryRun: options.dryRun }
}

export async function readInput(file: string): Promise<string> {
  const text =
    file === '-'
      ? await readStandardInput(MAX_INPUT_BYTES)
      : await readTextFile(resolve(file), MAX_INPUT_BYTES)
  if (text === null) throw new Failure('bad-input', `${resolve(file)} does not exist.`)
  return withoutBom(text)
}

export async function saveEdit(
  call: Call,
  kind: 'layer' | 'variant',
  saved: Writing & { id: string; revision: string },
  options: WritingOptions,
): Promise<void> {
  const { title, file } = options
  if (title === undefined && file === undefined)
    throw new Failure('bad-input', 'Give --title, --file or both.')
  const body = file === undefined ? saved.body : await readInput(file)
  const changed = await call(kind === 'layer' ? 'layer.edit' : 'base.edit', {
    ...requestOf(options),
    id: saved.id,
    revision: saved.revision,
    title: title ?? saved.title,
    body,
  })
  printChange(options, changed, { warnings: await warningsFor(call, kind, body, options) })
}

export function pick<Item extends Writing & { id: string }>(
  items: readonly Item[],
  wanted: string,
  noun: string,
): Item {
  const byTitle = items.filter(({ title }) => title.toLowerCase() === wanted.toLowerCase())
  const item =
    items.find(({ id }) => id === wanted) ?? (byTitle.length === 1 ? byTitle[0] : undefined)
  if (item) return item
  const cause =
    byTitle.length > 1
      ? `Several are titled "${wanted}". Use an id`
      : `There is no ${noun} "${wanted}". Choose`
  throw new Failure(
    `no-such-${noun}`,
    `${cause} from: ${(byTitle.length > 1 ? byTitle : items).map(({ id }) => id).join(', ') || 'none'}.`,
  )
}

/** Only a person at a terminal is asked. A script has `undo`. */
export async function confirmDelete(title: string, { yes, dryRun }: WritingOptions): Promise<void> {
  if (yes || dryRun || !process.stdin.isTTY) return
  if (!(await askYesOrNo(`Delete "${oneLine(redact(title))}"?`)))
    throw new Failure('not-confirmed', 'Nothing was deleted.')
}

export interface PlacedWarning {
  readonly kind: string
  readonly line: number
  readonly message: string
}

export function placeWarnings(
  { warnings }: Pick<Check, 'warnings'>,
  body: string,
): PlacedWarning[] {
  return warnings.map(({ kind, from, message }) => ({
    kind,
    line: body.slice(0, from).split('\n').length,
    message,
  }))
}

export async function warningsFor(
  call: Call,
  kind: 'layer' | 'variant',
  body: string,
  options: WritingOptions,
): Promise<PlacedWarning[]> {
  return placeWarnings(
    await call('text.check', { target: requestOf(options).target, kind, body }),
    body,
  )
}

export function describeWarnings(warnings: readonly PlacedWarning[]): string[] {
  return warnings.map(({ line, message }) => oneLine(`Warning, line ${line}: ${message}`))
}

export function describeReplacements(
  replacements: readonly Replacement[],
  key: Replacement['key'],
): string[] {
  return replacements
    .filter((replacement) => replacement.key === key)
    .map(({ source, appliesNow }) =>
      oneLine(
        `Warning: ${source} sets ${key} too, so yours does not arrive ${appliesNow ? 'here' : 'with that profile'}.`,
      ),
    )
}

/** Reports a change without the prompt's text, which may hold a credential. */
export function printChange(
  options: WriteOptions,
  { stack, ...changed }: PromptChanged,
  {
    warnings = [],
    remarks = [],
    ...facts
  }: {
    warnings?: readonly PlacedWarning[]
    remarks?: readonly string[]
    [fact: string]: unknown
  } = {},
): void {
  print(options, { ...changed, ...facts, warnings }, ({ difference, diff }) => {
    const effect = difference
      ? `Each request: ${signed(difference.tokens)} tokens, ${signed(difference.bytes)} bytes.`
      : stack.problem && `The effect was not measured. ${stack.problem.message}`
    const lines = [diff && effect, ...remarks].flatMap((line) => (line ? oneLine(line) : []))
    return [describeWritten(changed, options), ...lines, ...describeWarnings(warnings)].join('\n')
  })
}

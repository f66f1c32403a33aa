import type { Row, Stack } from '../../api/types.ts'
import { Failure } from '../../platform/failure.ts'
import { targetOf, withApp, type TargetOptions } from '../invocation.ts'
import { print, printText } from '../output.ts'
import { asJson, describe, describeCheck, type SentRow } from '../reports/stack.ts'
import { printable } from '../terminal.ts'

interface Options extends TargetOptions {
  readonly show?: string
  readonly tools?: boolean
  readonly startMcp?: boolean
  readonly fresh?: boolean
  readonly check?: boolean
  readonly maxTokens?: number
}

export function stack(options: Options, dir?: string): Promise<void> {
  return withApp(options, async (call) => {
    const { check, fresh, maxTokens, show, startMcp } = options
    if (check && maxTokens === undefined)
      throw new Failure('bad-input', '--check needs a budget. Add --max-tokens N.')
    if (maxTokens !== undefined && show !== undefined)
      throw new Failure('bad-input', 'Give --show or --max-tokens, not both.')
    const target = targetOf(options, dir)
    if (maxTokens !== undefined) {
      const check = await call('trim.budget', { target, maxTokens, startMcp, fresh })
      if (check.verdict === 'over') process.exitCode = 1
      return print(options, { check }, () => describeCheck(check))
    }
    const [measured, losses] = await Promise.all([
      call('stack.read', { target, accept: fresh ? 'fresh' : 'current', startMcp }),
      // A measurement shows only what arrived. What is wrong with the folder, it tells better.
      call('losses.read', { target }).catch(() => null),
    ])
    const lost = losses === null ? [] : [`${losses} "codex-layers audit" says why.`]
    const stack = { ...measured, notes: [...lost, ...measured.notes] }
    const { totals, problem } = stack
    if (totals === null) throw new Failure(problem?.code ?? 'probe-crashed', problem?.message ?? '')
    if (problem)
      console.error(`codex-layers: only part of the prompt was read. ${printable(problem.message)}`)
    const sent = stack.rows.filter((row): row is SentRow => row.content.state === 'sent')
    if (show !== undefined && !options.json) printText({}, null, textOf(stack, sent, show))
    else print(options, asJson(stack, sent, totals), () => describe(stack, sent, totals, options))
  })
}

function textOf(stack: Stack, sent: readonly SentRow[], wanted: string): string {
  const matches = ({ id, name, control }: Row): boolean =>
    wanted === 'all' ||
    id === wanted ||
    name.toLowerCase().replace(/ instructions$/, '') === wanted.toLowerCase() ||
    (control.kind === 'switch' && control.toggle.id === wanted)
  const rows = sent.filter(matches)
  if (rows.length === 0) {
    const absent = stack.rows.find(matches)?.content
    const why =
      absent?.state === 'absent'
        ? absent.explanation
        : `The layers are ${sent.map(({ id }) => id).join(', ')}.`
    throw new Failure('no-such-layer', `No layer "${wanted}" is sent. ${why}`)
  }
  return rows
    .map(({ id, content }) =>
      rows.length > 1 ? `===== ${id} =====\n${content.text}\n` : content.text,
    )
    .join('\n')
}

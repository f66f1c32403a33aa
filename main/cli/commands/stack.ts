import SOURCE_CLASSES from '../../../resources/source-classes.json'
import type { BudgetCheck, Row, Sent, Stack, Toggle, Tool, Totals } from '../../api/types.ts'
import { Failure } from '../../platform/failure.ts'
import { print, printText, targetOf, withApp, type TargetOptions } from '../invocation.ts'
import { figure, oneLine, paint, printable, table } from '../terminal.ts'

const BAR_WIDTH = 12

interface Options extends TargetOptions {
  readonly show?: string
  readonly tools?: boolean
  readonly startMcp?: boolean
  readonly fresh?: boolean
  readonly check?: boolean
  readonly maxTokens?: number
}

type SentRow = Row & { readonly content: Sent }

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
    const stack = await call('stack.read', {
      target,
      accept: fresh ? 'fresh' : 'current',
      startMcp,
    })
    const { totals, problem } = stack
    if (totals === null) throw new Failure(problem?.code ?? 'probe-crashed', problem?.message ?? '')
    if (problem)
      console.error(`codex-layers: only part of the prompt was read. ${printable(problem.message)}`)
    const sent = stack.rows.filter((row): row is SentRow => row.content.state === 'sent')
    if (show !== undefined && !options.json) printText({}, null, textOf(stack, sent, show))
    else print(options, asJson(stack, sent, totals), () => describe(stack, sent, totals, options))
  })
}

function describeCheck(check: BudgetCheck): string {
  const { verdict, tokens, maxTokens, codexVersion, model, largest, notes } = check
  const margin = `${figure(Math.abs(maxTokens - tokens))} ${verdict === 'over' ? 'over' : 'under'}`
  const rows = largest.map((layer) => [layer.name, figure(layer.tokens)])
  const columns = [{ title: 'Largest layers' }, { title: 'Tokens', alignRight: true }]
  return [
    paint('bold', `${figure(tokens)} tokens, ${margin} the budget of ${figure(maxTokens)}`),
    paint('dim', oneLine(`Measured with Codex ${codexVersion} for ${model}`)),
    ...(verdict === 'over' ? ['', table(columns, rows)] : []),
    ...notes.map((note) => `\n${oneLine(note)}`),
  ].join('\n')
}

function asJson(
  stack: Stack,
  sent: readonly SentRow[],
  { bytes, tokens, ...totals }: Totals,
): object {
  const toggles = stack.rows.flatMap(({ control }) =>
    control.kind === 'switch' ? [control.toggle] : [],
  )
  return {
    layers: sent.map(
      ({
        id,
        name,
        key,
        class: sourceClass,
        content: { position, role, bytes, tokens, text, source, tools },
      }) => ({
        id,
        name,
        ...classAsJson(sourceClass),
        position,
        role,
        key,
        source,
        bytes,
        tokens,
        text,
        ...(tools.length > 0 && { tools: tools.map(toolAsJson) }),
      }),
    ),
    totalBytes: bytes,
    totalTokens: tokens,
    model: totals.model,
    windowTokens: totals.windowTokens,
    tokenizer: totals.tokenizer,
    method: totals.method,
    codex: stack.codex,
    project: stack.target.project,
    profile: stack.target.profile,
    notSent: stack.rows.flatMap(({ id, name, class: sourceClass, content }) =>
      content.state === 'absent'
        ? [
            {
              id,
              name,
              ...classAsJson(sourceClass),
              source: content.source,
              reason: content.reason,
              explanation: content.explanation,
              path: content.path,
            },
          ]
        : [],
    ),
    switches: [...new Map(toggles.map((toggle) => [toggle.id, toggle])).values()],
    mcp: stack.mcp,
    notes: stack.notes,
  }
}

function classAsJson(sourceClass: Row['class']): object {
  return { class: sourceClass, persistence: SOURCE_CLASSES[sourceClass].rule }
}

function toolAsJson({ name, namespace, bytes, tokens, nested }: Tool): object {
  return { name, namespace, bytes, tokens, nested: nested.map(toolAsJson) }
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

function describe(
  stack: Stack,
  sent: readonly SentRow[],
  totals: Totals,
  options: Options,
): string {
  const share = ((totals.tokens / totals.windowTokens) * 100).toFixed(1)
  const largest = Math.max(...sent.map(({ content }) => content.tokens))
  const sizes = ({ tokens, bytes }: Tool | Sent): string[] => [
    figure(tokens),
    figure(bytes),
    '█'.repeat(Math.round((tokens / largest) * BAR_WIDTH)) || '▏',
  ]
  const toolLines = (tools: readonly Tool[], indent: string): string[][] =>
    tools.flatMap((tool) => [
      ['', indent + tool.name, ...sizes(tool)],
      ...toolLines(tool.nested, `${indent}  `),
    ])
  const lines = sent.flatMap((row) => [
    [String(row.content.position ?? ''), row.name, ...sizes(row.content), controlOf(row)],
    ...(options.tools ? toolLines(row.content.tools, '  ') : []),
  ])
  const absent = stack.rows.flatMap((row) =>
    row.content.state === 'absent' ? [[row.name, row.content.label, controlOf(row)]] : [],
  )
  const { servers, started } = stack.mcp
  const unstarted =
    servers.length > 0 && !started
      ? [`MCP servers were not started (${servers.join(', ')}); --start-mcp counts them too.`]
      : []
  const profile = stack.target.profile === null ? '' : `, profile ${stack.target.profile}`
  return [
    paint(
      'bold',
      `${figure(totals.tokens)} tokens before your first word, ${share}% of the window`,
    ),
    oneLine(
      `${figure(totals.bytes)} bytes for ${totals.model}${profile} in ${stack.target.project ?? 'the global home'}`,
    ),
    paint(
      'dim',
      oneLine(
        `Measured with Codex ${stack.codex?.version} (${stack.codex?.path}); tokens by ${totals.tokenizer}`,
      ),
    ),
    '',
    table(
      [
        { title: '#', alignRight: true },
        { title: 'Layer' },
        { title: 'Tokens', alignRight: true },
        { title: 'Bytes', alignRight: true },
        { title: '' },
        { title: 'Control' },
      ],
      lines,
    ),
    '',
    table([{ title: 'Not in this request' }, { title: 'Why' }, { title: 'Control' }], absent),
    ...[...unstarted, ...stack.notes].map((note) => `\n${oneLine(note)}`),
  ].join('\n')
}

function controlOf({ control, key }: Row): string {
  switch (control.kind) {
    case 'switch':
      return `${control.toggle.id}: ${describeToggle(control.toggle)}`
    case 'feature':
    case 'your-text':
      return key ?? ''
    case 'always-on':
      return 'always on'
    case 'on-change':
      return 'fires on change'
    case 'extension':
      return 'extension'
    case 'account':
      return 'set by your account'
  }
}

export function describeToggle({ inFile, effective, decidedBy }: Toggle): string {
  const word = (value: boolean): string => (value ? 'on' : 'off')
  const own = inFile === null ? 'not set' : word(inFile)
  if (decidedBy) return `${word(effective)} by ${decidedBy.source} (config.toml: ${own})`
  return inFile === null ? `${word(effective)} (not set)` : own
}

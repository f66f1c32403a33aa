import SOURCE_CLASSES from '../../../resources/source-classes.json'
import type { BudgetCheck, Row, Sent, Stack, Toggle, Tool, Totals } from '../../api/types.ts'
import { figure } from '../../platform/figure.ts'
import { oneLine } from '../../platform/one-line.ts'
import { paint, table } from '../terminal.ts'

const BAR_WIDTH = 12

export type SentRow = Row & { readonly content: Sent }

export function describeCheck(check: BudgetCheck): string {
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

export function asJson(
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

export function describe(
  stack: Stack,
  sent: readonly SentRow[],
  totals: Totals,
  options: { readonly tools?: boolean },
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

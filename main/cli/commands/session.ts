import type { ComparedSide, Comparison, SessionDetail, SessionItem } from '../../api/types.ts'
import { Failure } from '../../platform/failure.ts'
import { figure } from '../../platform/figure.ts'
import { oneLine } from '../../platform/one-line.ts'
import { withApp, type Call, type CommonOptions } from '../invocation.ts'
import { print, printText } from '../output.ts'
import { colouredDiff, localTime, signed, table } from '../terminal.ts'

interface ShowOptions extends CommonOptions {
  readonly turn?: number
  readonly item?: string
}

const right = (title: string) => ({ title, alignRight: true })

export function show(options: ShowOptions, id: string): Promise<void> {
  return withApp(options, async (call) => {
    const { turn, item: ref } = options
    if (ref !== undefined) {
      const item = await call('session.text', { id, ref })
      printText(options, item, item.text)
      if (item.isCut) console.error('The text is cut here. The rest is in the session file.')
    } else if (turn !== undefined) {
      print(options, { items: await itemsOf(call, id, turn) }, describeItems)
    } else print(options, await call('session.read', { id }), describeSession)
  })
}

export function diff(options: CommonOptions, before: string, after?: string): Promise<void> {
  return withApp(options, async (call) => {
    const comparison = await call('session.compare', { before, after: after ?? null })
    print(options, comparison, describeComparison)
  })
}

async function itemsOf(call: Call, id: string, turn: number): Promise<SessionItem[]> {
  const items: SessionItem[] = []
  for (;;) {
    const page = await call('session.items', { id, turn, offset: items.length })
    if (page.length === 0) break
    items.push(...page)
  }
  if (items.length > 0) return items
  const message = `This session has nothing in turn ${turn}. Leave out --turn to see its turns.`
  throw new Failure('no-such-turn', message)
}

function describeItems({ items }: { items: readonly SessionItem[] }): string {
  return table(
    [{ title: 'Item' }, { title: 'Class' }, right('Bytes'), { title: 'Ref' }],
    items.map((item) => [item.name, item.class, figure(item.bytes), item.ref]),
  )
}

function describeSession({ summary, layers, turns, notes }: SessionDetail): string {
  const { id, project, client, codexVersion, startedAt, parent } = summary
  const facts = [localTime(startedAt), project, client, codexVersion && `Codex ${codexVersion}`]
  const heading = [
    `Session ${id}${parent ? `, a ${parent.relation} of ${parent.id}` : ''}`,
    facts.filter(Boolean).join(', '),
  ]
  const layerTable = table(
    [{ title: 'Layer' }, { title: 'Class' }, right('Bytes'), right('Tokens')],
    layers.map((layer) => [layer.name, layer.class, figure(layer.bytes), figure(layer.tokens)]),
  )
  const turnTable = table(
    [right('Turn'), ...['Requests', 'Context', 'Input', 'Cached'].map(right), { title: '' }],
    turns.map((turn) => [
      figure(turn.number),
      ...(turn.inputTokens > 0
        ? [
            ...[turn.requests, turn.contextTokens, turn.inputTokens].map(figure),
            `${Math.round((100 * turn.cachedTokens) / turn.inputTokens)}%`,
          ]
        : ['', '', 'unrecorded', '']),
      [turn.compactions > 0 && 'compacted', turn.drop && 'cache drop', turn.ending]
        .filter(Boolean)
        .join(', '),
    ]),
  )
  const drops = turns.flatMap(({ number, drop }) =>
    drop ? `Turn ${number}: ${figure(drop.lostTokens)} tokens not cached. ${drop.explanation}` : [],
  )
  return paragraphs(
    lines(heading),
    layerTable,
    turns.length > 0 ? turnTable : 'It has no turns yet.',
    lines(drops),
    lines(notes),
  )
}

function describeComparison({ before, after, layers, notes }: Comparison): string {
  const overview = table(
    [{ title: 'Layer' }, { title: 'Status' }, right('Before'), right('After'), right('Tokens')],
    layers.map(({ name, status, before: old, after: now, diff: changes }) => [
      name,
      status,
      ...[old, now].map((size) => (size ? figure(size.tokens) : '')),
      changes && signed((now?.tokens ?? 0) - (old?.tokens ?? 0)),
    ]),
  )
  return paragraphs(
    lines([`Before: ${describeSide(before)}`, `After:  ${describeSide(after)}`]),
    overview,
    lines(notes),
    ...layers.map((layer) => layer.diff && colouredDiff(layer.diff)),
  )
}

function describeSide({ id, at, codexVersion, model }: ComparedSide): string {
  const facts = [
    id ?? "today's stack",
    localTime(at),
    codexVersion && `Codex ${codexVersion}`,
    model,
  ]
  return facts.filter(Boolean).join(', ')
}

function lines(texts: readonly string[]): string {
  return texts.map(oneLine).join('\n')
}

function paragraphs(...texts: string[]): string {
  return texts.filter(Boolean).join('\n\n')
}

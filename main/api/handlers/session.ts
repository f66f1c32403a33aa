import { counted } from '../../platform/figure.ts'
import { explainDrop } from '../../sessions/outline/cache-drops.ts'
import { rowsOf, type ItemRow } from '../../sessions/outline/item-table.ts'
import type { SessionItem } from '../../sessions/types.ts'
import { describeLayer } from '../../stack/known-layers.ts'
import type { Handlers } from '../client.ts'
import type { CallName } from '../contract.ts'
import { compareSessions } from '../workflows/session-comparison.ts'
import { findSession, openSession } from '../workflows/session-reading.ts'

const MAX_PAGE_ITEMS = 1000

const KIND_NAMES = {
  user: 'Your message',
  assistant: "The model's message",
  reasoning: 'Reasoning',
  summary: 'Compaction summary',
}

const OTHER_NAMES = new Map([
  ['agent_message', 'Message from another agent'],
  ['user.image', 'Your image'],
  ['shell.user_command', 'A command that you ran'],
  ['unlabelled.user_action', 'Result of a review'],
])

export const handlers: Handlers<Extract<CallName, `session.${string}`>> = {
  async 'session.read'({ id }, client) {
    const { summary, outline, tokensOf } = await openSession(id, client)
    const layers = outline.layers.map((layer) => ({
      ...named(layer),
      family: describeLayer(layer.label).family,
      tokens: tokensOf(layer.text),
    }))
    const turns = outline.turns.map((turn) => ({
      ...turn,
      drop: turn.drop && explainDrop(turn.drop, (label) => describeLayer(label).name),
    }))
    const reverted = summary.turns - (turns.at(-1)?.number ?? 0)
    const notes = [...outline.notes]
    if (reverted > 0 && outline.isWhole)
      notes.push(
        `The totals include ${counted(reverted, 'reverted turn')}, which the timeline leaves out.`,
      )
    return { summary, windowTokens: outline.windowTokens, layers, turns, notes }
  },

  async 'session.items'({ id, turn, offset = 0, limit = MAX_PAGE_ITEMS }, client) {
    const { path } = await findSession(id, client)
    const reader = await client.services.sessionReader()
    const { items } = await reader.lastOutline(path, client.closed)
    return rowsOf(items, turn, offset, Math.min(limit, MAX_PAGE_ITEMS)).map(named)
  },

  async 'session.text'({ id, ref }, client) {
    const { path } = await findSession(id, client)
    return (await client.services.sessionReader()).text(path, ref, client.closed)
  },

  'session.compare': ({ before, after }, client) => compareSessions(before, after, client),
}

function named({ ref, turn, kind, label, class: source, bytes }: ItemRow): SessionItem {
  return {
    ref,
    turn,
    kind,
    label,
    name: OTHER_NAMES.get(label) ?? nameOf(kind, label),
    class: source,
    bytes,
  }
}

function nameOf(kind: ItemRow['kind'], label: string): string {
  if (kind === 'tool-call') return `Call to ${label}`
  if (kind === 'tool-output') return `Output of ${label}`
  return kind === 'instructions' ? describeLayer(label).name : KIND_NAMES[kind]
}

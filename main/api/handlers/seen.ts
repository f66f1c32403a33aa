import { deliveryOf, readConfigured } from '../../seen/delivery.ts'
import { hookContextsOf } from '../../seen/hook-context.ts'
import { seenRow, unmeasuredSightings, unmeasuredTools, type Found } from '../../seen/prompt.ts'
import { occasionOf, readWitnesses, RECENT_MS, rootSessions } from '../../seen/witnesses.ts'
import { readPiece } from '../../sessions/outline/item-text.ts'
import { rowsOf } from '../../stack/rows.ts'
import type { Row, Size } from '../../stack/types.ts'
import type { Client, Handlers } from '../client.ts'
import type { CallName } from '../contract.ts'
import { lookNow } from '../workflows/reading.ts'
import { catchUpQuickly, currentIndex, readSkillUses } from '../workflows/seen-reading.ts'
import { readingWith } from './skills.ts'

const SESSIONS_FOR_HOOKS = 20
const SESSIONS_FOR_DELIVERY = 50

export const handlers: Handlers<Extract<CallName, `seen.${string}`>> = {
  async 'seen.prompt'({ target }, client) {
    const signal = client.supersede('seen.prompt')
    const index = await currentIndex(client, signal)
    const since = Date.now() - RECENT_MS
    const { sightings: anywhere } = await index.sightings({ since, kind: 'layer' })
    if (anywhere.length === 0) return { texts: {}, rows: [] }
    const look = await lookNow(target, client)
    const { project } = target
    const { sightings: here } = await index.sightings({ since, kind: 'layer', project })
    const known = rowsOf(look)
    const found: (Found & { id: string })[] = []
    const rows: Row[] = []
    for (const [id, { sessionId, ref, at }] of unmeasuredSightings(known, here, anywhere)) {
      const session = index.find(sessionId)
      const { text, role, kind } = await readPiece(session.path, client.services.homes.codex, ref)
      if (kind !== 'instructions') continue
      found.push({ id, text, ...occasionOf(session, at) })
      if (!known.some((row) => row.id === id)) rows.push(seenRow(id, role ?? ''))
    }
    const tools = await unmeasuredTools(target, look.measurement, index, client.services, signal)
    if (tools) found.push({ id: 'account.tools', ...tools })
    const texts = (await weighed(found, client)).map(({ id, ...text }) => [id, text] as const)
    return { texts: Object.fromEntries(texts), rows }
  },

  async 'seen.hooks'({ target: { project } }, client) {
    const signal = client.supersede('seen.hooks')
    const index = await currentIndex(client, signal)
    const since = Date.now() - RECENT_MS
    const sessions = rootSessions(index, { project, since }, SESSIONS_FOR_HOOKS)
    const witnesses = await readWitnesses(sessions, 'turns', client.services.homes, signal)
    const contexts = await weighed(hookContextsOf(witnesses), client)
    return { contexts, sessions: witnesses.length }
  },

  async 'seen.skills'({ target, onlyIfQuick }, client) {
    const signal = client.supersede('seen.skills')
    if (onlyIfQuick && !(await catchUpQuickly(client, signal))) return null
    const reading = await readingWith([], target, client)
    return readSkillUses(await reading.shown(), client, signal)
  },

  async 'seen.delivery'(_input, client) {
    const { services } = client
    const signal = client.supersede('seen.delivery')
    const configured = await readConfigured(services)
    if (configured.length === 0) return { sessions: 0, misses: [] }
    const index = await currentIndex(client, signal)
    const since = Date.now() - RECENT_MS
    const sessions = rootSessions(index, { since }, SESSIONS_FOR_DELIVERY)
    return deliveryOf(configured, sessions, services, signal)
  },
}

async function weighed<Item extends { readonly text: string }>(
  items: readonly Item[],
  { services }: Client,
): Promise<(Item & Size)[]> {
  const tokensOf = await services.tokens.count(items.map(({ text }) => text))
  return items.map((item) => ({
    ...item,
    bytes: Buffer.byteLength(item.text),
    tokens: tokensOf(item.text),
  }))
}

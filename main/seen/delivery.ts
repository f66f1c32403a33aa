/** Whether new sessions really got the custom layers and the chosen variant. */
import { listProfiles, readProfile, userConfigPath } from '../codex/config-files.ts'
import { BASE_PROMPT } from '../codex/request.ts'
import { survey, type Surroundings } from '../codex/survey.ts'
import { joinLayers, parseStore, storePath } from '../instructions/store.ts'
import { quoted, withUnixLines } from '../instructions/text.ts'
import {
  parseVariant,
  readChoice,
  trimAsCodex,
  variantPath,
} from '../instructions/variant-files.ts'
import type { Shelf } from '../platform/cache.ts'
import { counted } from '../platform/figure.ts'
import { readTextFile } from '../platform/files.ts'
import type { Homes } from '../platform/homes.ts'
import { parseToml } from '../platform/toml.ts'
import type { SessionSummary } from '../sessions/types.ts'
import { changedAt } from './changed-at.ts'
import type { SeenDelivery, Miss } from './types.ts'
import { readWitnesses, type Witness } from './witnesses.ts'

const DEVELOPER_LAYER = 'generic.developer_instructions'
const DESKTOP = /^codex[ _-]desktop$/i
const TITLES_NAMED = 3

/** What a key of config.toml should deliver. */
export interface Configured {
  readonly key: Miss['key']
  readonly parts: readonly { readonly id: string; readonly title: string; readonly text: string }[]
  /** When the file that holds these texts last changed. */
  readonly since: number
}

/** A file that is broken or out of step has its own warning, and promises nothing. */
export async function readConfigured(homes: Homes): Promise<Configured[]> {
  const found = await Promise.allSettled([configuredLayers(homes), configuredVariant(homes)])
  return found.flatMap((each) => (each.status === 'fulfilled' && each.value) || [])
}

async function configuredLayers(homes: Homes): Promise<Configured | null> {
  const [config, path] = [userConfigPath(homes), storePath(homes)]
  const value = parseToml((await readTextFile(config)) ?? '', config).developer_instructions
  const store = parseStore(await readTextFile(path))
  if (!value || store.kind !== 'sound' || value !== joinLayers(store.layers)) return null
  const parts = store.layers.flatMap(({ id, title, body, enabled }) =>
    enabled ? { id, title, text: body } : [],
  )
  return { key: 'developer_instructions', parts, since: await changedAt(path) }
}

async function configuredVariant(homes: Homes): Promise<Configured | null> {
  const choice = await readChoice(readTextFile, homes)
  if (choice.kind !== 'variant') return null
  const path = variantPath(choice.id, homes)
  const text = (await readTextFile(path)) ?? ''
  const parts = [{ id: choice.id, title: parseVariant(choice.id, text).title, text }]
  return { key: 'model_instructions_file', parts, since: await changedAt(path) }
}

/**
 * Only a session that started after config.toml was last written surely ran with today's value.
 * Codex rewrites that file for other keys too, so `judged` remembers the sessions that once did.
 */
export async function deliveryOf(
  configured: readonly Configured[],
  sessions: readonly SessionSummary[],
  judged: Shelf<true>,
  surroundings: Surroundings,
  signal: AbortSignal,
): Promise<SeenDelivery> {
  const writtenAt = await changedAt(userConfigPath(surroundings.homes))
  const oldest = Math.min(...configured.map(({ since }) => since))
  const candidates = sessions.filter(({ startedAt }) => startedAt > oldest)
  const witnesses = await readWitnesses(candidates, 'opening', surroundings.homes, signal)
  const counting = new Set<Witness>()
  const cases = []
  for (const { key, parts, since } of configured) {
    for (const witness of witnesses) {
      const { id, client, startedAt } = witness.session
      if (witness.opening === null || startedAt <= since) continue
      const sent = sentFor(key, witness)
      // Not every Codex records the base prompt.
      if (key === 'model_instructions_file' && sent === '') continue
      const record = JSON.stringify([id, key, parts[0]?.id, since])
      if (startedAt > writtenAt) judged.put([[record, true]])
      // Desktop's own text takes the place of any value, so the time of the last write is moot.
      else if (!judged.get(record) && !(isDesktopsKey(key, client) && sent !== '')) continue
      counting.add(witness)
      const everything = plain(witness.opening.map(({ text }) => text).join('\n'))
      const lacked = parts.filter(({ text }) => !everything.includes(plain(text)))
      if (lacked.length === 0) continue
      const replacedBy = await replacerOf(key, sent, witness.session, surroundings)
      const titles = lacked.map(({ id, title }) => ({ id, title }))
      cases.push({ id, shared: { key, lacked: titles, client, replacedBy } })
    }
  }
  const misses = [...Map.groupBy(cases, ({ shared }) => JSON.stringify(shared)).values()].map(
    (alike) => explained({ ...alike[0]!.shared, sessionIds: alike.map(({ id }) => id) }),
  )
  return { sessions: counting.size, misses }
}

function isDesktopsKey(key: Miss['key'], client: string | null): boolean {
  return key === 'developer_instructions' && DESKTOP.test(client ?? '')
}

function plain(text: string): string {
  return trimAsCodex(withUnixLines(text))
}

function sentFor(key: Miss['key'], { opening }: Witness): string {
  const wanted = key === 'developer_instructions' ? DEVELOPER_LAYER : BASE_PROMPT
  return plain(opening?.find(({ label }) => label === wanted)?.text ?? '')
}

/** A session does not record its profile, so a config is named only if its value is what was sent. */
async function replacerOf(
  key: Miss['key'],
  sent: string,
  { project }: SessionSummary,
  surroundings: Surroundings,
): Promise<string | null> {
  const { homes } = surroundings
  const there = await survey({ project, model: null, profile: null }, surroundings).catch(
    () => null,
  )
  const profiles = await Promise.all(
    (await listProfiles(homes)).map((name) => readProfile(name, homes).catch(() => null)),
  )
  for (const config of [...(there?.project?.configs ?? []).toReversed(), ...profiles]) {
    const value = config?.table[key]
    if (!config || typeof value !== 'string') continue
    const text =
      key === 'developer_instructions' ? value : await readTextFile(value).catch(() => null)
    if (text !== null && plain(text) === sent) return config.path
  }
  return null
}

function explained(miss: Omit<Miss, 'summary' | 'cause'>): Miss {
  const { key, lacked, client, sessionIds, replacedBy } = miss
  const titles = lacked.slice(0, TITLES_NAMED).map(({ title }) => quoted(title))
  const more = lacked.length > TITLES_NAMED ? ` and ${lacked.length - TITLES_NAMED} more` : ''
  const noun =
    key === 'model_instructions_file' ? 'variant' : lacked.length > 1 ? 'layers' : 'layer'
  const sessions = `${counted(sessionIds.length, 'session')} from ${client ?? 'an unnamed client'}`
  const cause = replacedBy
    ? `${replacedBy} sets ${key}, and its text was sent instead of yours.`
    : isDesktopsKey(key, client)
      ? 'Codex Desktop is reported to override developer_instructions. Put what it must see in AGENTS.md.'
      : `No profile or project config explains it. The client, or a -c option, may have set ${key} itself.`
  return { ...miss, summary: `${sessions} lacked the ${noun} ${titles.join(', ')}${more}`, cause }
}

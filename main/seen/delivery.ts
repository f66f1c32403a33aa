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
import type { Cache } from '../platform/storage/cache.ts'
import { counted } from '../platform/figure.ts'
import { readTextFile } from '../platform/files.ts'
import type { Homes } from '../platform/homes.ts'
import { parseToml } from '../platform/toml.ts'
import type { SessionSummary } from '../sessions/types.ts'
import { changedAt } from './changed-at.ts'
import { settledSince, type Settled } from './settled.ts'
import type { SeenDelivery, Miss } from './types.ts'
import { readWitnesses, type Witness } from './witnesses.ts'

const DEVELOPER_LAYER = 'generic.developer_instructions'
const DESKTOP = /^codex[ _-]desktop$/i
const TITLES_NAMED = 3

/** What a key of config.toml should deliver. */
export interface Configured extends Settled {
  readonly key: Miss['key']
  readonly parts: readonly { readonly id: string; readonly title: string; readonly text: string }[]
}

/** `since` is when the file that holds the texts last changed. */
type Texts = Pick<Configured, 'parts' | 'since'>

/** A file that is broken or out of step has its own warning, and promises nothing. */
export async function readConfigured(services: {
  homes: Homes
  cache: Cache
}): Promise<Configured[]> {
  const { homes } = services
  const sources = [
    ['developer_instructions', configuredLayers, [storePath(homes)]],
    ['model_instructions_file', configuredVariant, []],
  ] as const
  const configured = []
  for (const [key, read, companions] of sources) {
    // Also while it promises nothing, so that the sessions of that time never count.
    const { since, writtenAt } = await settledSince(key, companions, services)
    const texts = await read(homes).catch(() => null)
    if (texts) configured.push({ key, ...texts, since: Math.max(since, texts.since), writtenAt })
  }
  return configured
}

async function configuredLayers(homes: Homes): Promise<Texts | null> {
  const [config, path] = [userConfigPath(homes), storePath(homes)]
  const value = parseToml((await readTextFile(config)) ?? '', config).developer_instructions
  const store = parseStore(await readTextFile(path))
  if (!value || store.kind !== 'sound' || value !== joinLayers(store.layers)) return null
  const parts = store.layers.flatMap(({ id, title, body, enabled }) =>
    enabled ? { id, title, text: body } : [],
  )
  return { parts, since: await changedAt(path) }
}

async function configuredVariant(homes: Homes): Promise<Texts | null> {
  const choice = await readChoice(readTextFile, homes)
  if (choice.kind !== 'variant') return null
  const path = variantPath(choice.id, homes)
  const text = (await readTextFile(path)) ?? ''
  const parts = [{ id: choice.id, title: parseVariant(choice.id, text).title, text }]
  return { parts, since: await changedAt(path) }
}

export async function deliveryOf(
  configured: readonly Configured[],
  sessions: readonly SessionSummary[],
  surroundings: Surroundings,
  signal: AbortSignal,
): Promise<SeenDelivery> {
  const oldest = Math.min(...configured.map(({ since }) => since))
  const candidates = sessions.filter(({ startedAt }) => startedAt > oldest)
  const witnesses = await readWitnesses(candidates, 'opening', surroundings.homes, signal)
  const counting = new Set<Witness>()
  const cases = []
  for (const { key, parts, since, writtenAt } of configured) {
    for (const witness of witnesses) {
      const { id, client, startedAt } = witness.session
      if (witness.opening === null || startedAt <= since) continue
      const sent = sentFor(key, witness)
      // Not every Codex records the base prompt.
      if (key === 'model_instructions_file' && sent === '') continue
      counting.add(witness)
      const everything = plain(witness.opening.map(({ text }) => text).join('\n'))
      const lacked = parts.filter(({ text }) => !everything.includes(plain(text)))
      if (lacked.length === 0) continue
      const replacedBy = await replacerOf(key, sent, witness.session, surroundings)
      const titles = lacked.map(({ id, title }) => ({ id, title }))
      cases.push({
        id,
        isSure: startedAt > writtenAt,
        shared: { key, lacked: titles, client, replacedBy },
      })
    }
  }
  const misses = [...Map.groupBy(cases, ({ shared }) => JSON.stringify(shared)).values()].map(
    (alike) =>
      explained({ ...alike[0]!.shared, sessionIds: alike.map(({ id }) => id) }, alike[0]!.isSure),
  )
  return { sessions: counting.size, misses }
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

/** `isSure`: config.toml has not been written since the newest of these sessions started. */
function explained(miss: Omit<Miss, 'summary' | 'cause'>, isSure: boolean): Miss {
  const { key, lacked, client, sessionIds, replacedBy } = miss
  const titles = lacked.slice(0, TITLES_NAMED).map(({ title }) => quoted(title))
  const more = lacked.length > TITLES_NAMED ? ` and ${lacked.length - TITLES_NAMED} more` : ''
  const noun =
    key === 'model_instructions_file' ? 'variant' : lacked.length > 1 ? 'layers' : 'layer'
  const sessions = `${counted(sessionIds.length, 'session')} from ${client ?? 'an unnamed client'}`
  const cause = replacedBy
    ? `${replacedBy} sets ${key}, and its text was sent instead of yours.`
    : key === 'developer_instructions' && DESKTOP.test(client ?? '')
      ? 'Codex Desktop is reported to override developer_instructions. Put what it must see in AGENTS.md.'
      : `No profile or project config explains it. The client, or a -c option, may have set ${key} itself${isSure ? '' : ', unless config.toml had another value for a while'}.`
  return { ...miss, summary: `${sessions} lacked the ${noun} ${titles.join(', ')}${more}`, cause }
}

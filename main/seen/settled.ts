/** Since when a key of config.toml has had its value. The file only tells when any key last changed. */
import { History } from '../changes/history.ts'
import { userConfigPath } from '../codex/config-files.ts'
import { ownTurn } from '../platform/turns.ts'
import type { Cache } from '../platform/storage/cache.ts'
import { readTextFile } from '../platform/files.ts'
import { sha256 } from '../platform/hash.ts'
import type { Homes } from '../platform/homes.ts'
import { parseToml } from '../platform/toml.ts'
import { changedAt } from './changed-at.ts'

const CHANGES_LOOKED_AT = 200
const REMEMBERED_KEYS = 100

export interface Settled {
  readonly since: number
  /** When config.toml was last written. Before that, an edit that was taken back goes unseen. */
  readonly writtenAt: number
}

/**
 * Goes by the last look at the key, and by what is known to have set it since: this app, or
 * whoever wrote `companions`, the files that are written with it.
 */
export async function settledSince(
  key: string,
  companions: readonly string[],
  { homes, cache }: { readonly homes: Homes; readonly cache: Cache },
): Promise<Settled> {
  const path = userConfigPath(homes)
  const value = await valueIn(await readTextFile(path).catch(() => null), key)
  const writtenAt = await changedAt(path)
  const looks = cache.shelf<Settled & { value: string }>('settled-keys', REMEMBERED_KEYS)
  const last = looks.get(`${key} ${path}`)
  if (last?.writtenAt === writtenAt && last.value === value) return last

  const lookedAt = last?.writtenAt ?? 0
  const own = await lastChange(key, lookedAt, homes)
  const setAt = Math.max(own?.at ?? 0, await changedAt(...companions))
  const wasSet = setAt > lookedAt && (own?.value === value || setAt > (own?.at ?? 0))
  const since = wasSet ? setAt : last?.value === value && !own ? last.since : writtenAt
  looks.put([[`${key} ${path}`, { value, since, writtenAt }]])
  return { since, writtenAt }
}

/** This app's newest change to the key, if there is one after that time. */
async function lastChange(key: string, after: number, homes: Homes) {
  const path = userConfigPath(homes)
  const history = new History(homes)
  try {
    for (const { id, at, files } of history.list({ limit: CHANGES_LOOKED_AT })) {
      if (Date.parse(at) <= after) break
      const step = files.includes(path) ? history.steps(id)[files.indexOf(path)] : undefined
      if (!step) continue
      const value = await valueIn(step.after, key)
      if (value !== (await valueIn(step.before, key))) return { at: Date.parse(at), value }
    }
    return null
  } finally {
    history.close()
  }
}

/** A hash; empty when there is no text to be had. */
async function valueIn(config: string | null, key: string): Promise<string> {
  await ownTurn()
  try {
    const value = parseToml(config ?? '', 'config.toml')[key]
    return typeof value === 'string' ? sha256(value) : ''
  } catch {
    return ''
  }
}

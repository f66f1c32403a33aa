/** `openai_base_url` in config.toml: the one key that sends Codex through the proxy. */
import type { Change, Edit, Read } from '../changes/change.ts'
import { canonical } from '../changes/target.ts'
import { userConfigPath } from '../codex/config-files.ts'
import { readTextFile } from '../platform/files.ts'
import type { Homes } from '../platform/homes.ts'
import type { SettingsStore } from '../platform/storage/settings.ts'
import { parseToml, type TomlTable } from '../platform/toml.ts'
import { BASE_PATH } from './forwarding/upstream.ts'

/** opencodex has 10100 and 10200. */
export const DEFAULT_PORT = 10417
const KEY = ['openai_base_url']
const EARLIER = 'earlier-base-url'
const KEY_LINE = /^\s*openai_base_url\s*=\s*["']([^"'\n]+)["']/m

interface Routed {
  readonly config: TomlTable
  readonly connectedPort: number | null
  /** The user's own base URL. */
  readonly original: string | null
}

interface Earlier {
  readonly url: string
  /** As the user wrote it. */
  readonly spelling?: string
}

export type ProxySettings = {
  /** The ports that a proxy of ours may be on, or that Codex may still point at. The latest first. */
  'proxy-ports': readonly number[]
  'proxy-port': number
  'proxy-upstream': string | null
  'proxy-drops-appended': boolean
  /** What to bring back at the next start. Quitting leaves it as it is. */
  'proxy-wish': 'off' | 'on' | 'connected'
} & Record<`earlier-base-url ${string}`, Earlier | null> &
  Record<`proxy-secret ${string}`, string>

export function urlFor(port: number): string {
  return `http://127.0.0.1:${port}${BASE_PATH}`
}

export class Routing {
  readonly #homes: Homes
  readonly #settings: SettingsStore<ProxySettings>

  constructor(homes: Homes, settings: SettingsStore<ProxySettings>) {
    this.#homes = homes
    this.#settings = settings
  }

  /** By its value alone: tools that rewrite config.toml drop comments. */
  ownPortOf(value: unknown): number | null {
    const match =
      typeof value === 'string' && /^http:\/\/(?:127\.0\.0\.1|localhost):(\d+)\/v1\/?$/.exec(value)
    const port = match ? Number(match[1]) : NaN
    return [DEFAULT_PORT, ...(this.#settings.get('proxy-ports') ?? [])].includes(port) ? port : null
  }

  /** A config that does not parse may point at us all the same, and will again once it is mended. */
  async read(read: Read = readTextFile): Promise<Routed> {
    const path = userConfigPath(this.#homes)
    const text = (await read(path)) ?? ''
    let config: TomlTable
    try {
      config = parseToml(text, path)
    } catch {
      const url = KEY_LINE.exec(text)?.[1]
      config = url ? { openai_base_url: url } : {}
    }
    const value = config.openai_base_url
    const connectedPort = this.ownPortOf(value)
    const original = connectedPort === null ? value : this.#earlier()?.url
    return {
      config,
      connectedPort,
      original: typeof original === 'string' && original !== '' ? original : null,
    }
  }

  /** Null also when config.toml cannot be read. */
  connectedPort(): Promise<number | null> {
    return this.read().then(
      ({ connectedPort }) => connectedPort,
      () => null,
    )
  }

  /** The earlier value is noted before the write, so that no kill can come between and lose it. */
  connect(port: number, { dryRun = false }): Change {
    const path = userConfigPath(this.#homes)
    return {
      summary: 'Route Codex through the proxy',
      edits: async (read) => {
        const { config, connectedPort } = await this.read(read)
        const url = config.openai_base_url
        if (connectedPort === null && !dryRun) {
          const { valueSource } = await import('../changes/toml/edit.ts')
          const spelling = valueSource((await read(path)) ?? '', KEY, path)
          const name = this.nameForHome(EARLIER)
          this.#settings.put(name, typeof url === 'string' ? { url, spelling } : null)
        }
        return [{ kind: 'key', path, key: KEY, value: urlFor(port) }]
      },
    }
  }

  /** Leaves alone a value that someone has set since, or, given `onlyPort`, another proxy of ours. */
  disconnect(onlyPort?: number): Change {
    return {
      summary: 'Stop routing Codex through the proxy',
      // Nothing may stand between Codex and its way back, not even a config that it refuses.
      verify: () => Promise.resolve(),
      edits: (read) => this.disconnectEdits(read, onlyPort),
    }
  }

  async disconnectEdits(read: Read, onlyPort?: number): Promise<Edit[]> {
    const { connectedPort } = await this.read(read)
    if (connectedPort === null || connectedPort !== (onlyPort ?? connectedPort)) return []
    const { url: value, spelling } = this.#earlier() ?? {}
    return [{ kind: 'key', path: userConfigPath(this.#homes), key: KEY, value, spelling }]
  }

  /** The Codex homes, this one aside, that share our settings and point at a proxy of ours. */
  async otherConnectedHomes(): Promise<string[]> {
    const own = this.nameForHome(EARLIER)
    const names = this.#settings.namesStartingWith(`${EARLIER} `).filter((name) => name !== own)
    const connected = []
    for (const codex of names.map((name) => name.slice(EARLIER.length + 1))) {
      const routing = new Routing({ ...this.#homes, codex }, this.#settings)
      if ((await routing.connectedPort()) !== null) connected.push(codex)
    }
    return connected
  }

  /** The name of a setting that each Codex home has for itself, by whichever link it is reached. */
  nameForHome<Name extends string>(name: Name): `${Name} ${string}` {
    return `${name} ${canonical(this.#homes.codex)}`
  }

  #earlier(): Earlier | null {
    const earlier = this.#settings.get(this.nameForHome(EARLIER)) ?? null
    return this.ownPortOf(earlier?.url) === null ? earlier : null
  }
}

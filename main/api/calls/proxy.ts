import * as z from 'zod/mini'
import type { Catalogs, ProxyStatus, Traffic } from '../../proxy/types.ts'
import type { Written } from './written.ts'
import { name, nothing, path } from './fields.ts'

export type * from '../../proxy/types.ts'

const port = z.int().check(z.minimum(0), z.maximum(65_535))
const dryRun = z.optional(z.boolean())

export const proxyCalls = {
  'proxy.read': nothing,
  /** `port` and `upstream` hold for this run only. */
  'proxy.start': z.strictObject({
    port: z.optional(port),
    upstream: z.optional(path),
    role: z.optional(z.enum(['stand-in', 'private'])),
  }),
  /** Disconnects first. Unlike quitting, it also stays off at the next start. */
  'proxy.stop': nothing,
  /** Brings back what was on when the app last ran. `start` starts the proxy in any case. */
  'proxy.resume': z.strictObject({ start: z.optional(z.boolean()) }),
  /** For the watcher, after the proxy on this port has died. */
  'proxy.rescue': z.strictObject({
    port,
    upstream: z.optional(path),
    restore: z.optional(z.boolean()),
  }),
  /** Refused unless the proxy answers. Also turns on start at login, unless `atLogin` is false. */
  'proxy.connect': z.strictObject({
    port: z.optional(port),
    atLogin: z.optional(z.boolean()),
    dryRun,
  }),
  'proxy.disconnect': z.strictObject({ dryRun }),
  'proxy.configure': z.strictObject({
    refresh: z.optional(z.enum(['per_session', 'per_turn'])),
    dropsAppended: z.optional(z.boolean()),
    /** Only while the proxy is off. */
    port: z.optional(port.check(z.minimum(1024))),
    dryRun,
  }),
  'proxy.traffic': nothing,
  'proxy.catalogs': z.strictObject({ key: name }),
  /** The conversation's next request pins its newest catalog. */
  'proxy.refresh': z.strictObject({ key: name }),
  'proxy.atLogin': z.strictObject({ isOn: z.boolean() }),
}

export interface ProxyReport extends ProxyStatus {
  /** Null where this process cannot manage it: macOS and Windows, outside the desktop app. */
  readonly startsAtLogin: boolean | null
}

/** `proxy` is announced when the report has changed, and `traffic`, a few times a second at most, for the figures. */
export interface ProxyOutputs {
  'proxy.read': ProxyReport
  'proxy.start': ProxyReport
  'proxy.stop': ProxyReport
  'proxy.resume': ProxyReport
  'proxy.rescue': null
  'proxy.connect': Written & { readonly proxy: ProxyReport }
  'proxy.disconnect': Written & { readonly proxy: ProxyReport }
  /** `diff` is of config.json, when `refresh` changed it. */
  'proxy.configure': Written & { readonly proxy: ProxyReport }
  /** Null while the proxy is off. */
  'proxy.traffic': Traffic | null
  'proxy.catalogs': Catalogs
  'proxy.refresh': null
  'proxy.atLogin': ProxyReport
}

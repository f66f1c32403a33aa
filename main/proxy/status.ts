import { errorMessage } from '../platform/failure.ts'
import type { Environment, Homes } from '../platform/homes.ts'
import type { SettingsStore } from '../platform/storage/settings.ts'
import type { About } from './control.ts'
import { readRefresh, refreshSettingPath } from './refresh-setting.ts'
import { urlFor, type ProxySettings, type Routing } from './routing.ts'
import type { ProxyState, ProxyStatus } from './types.ts'

export interface Surroundings {
  readonly env: Environment
  readonly homes: Homes
  readonly settings: SettingsStore<ProxySettings>
}

/** Never fails on a bad file: the report is where the user learns of it. */
export async function statusOf(
  { state, port, about }: { state: ProxyState; port: number; about: About | null },
  routing: Routing,
  { env, homes, settings }: Surroundings,
): Promise<ProxyStatus> {
  const path = refreshSettingPath(env, homes)
  const [routed, refresh] = await Promise.all([
    routing.read().catch(() => null),
    readRefresh(path).then(
      (value) => ({ refresh: value, problem: null }),
      (error: unknown) => ({ refresh: 'per_session', problem: errorMessage(error) }) as const,
    ),
  ])
  const provider = routed?.config.model_provider ?? 'openai'
  return {
    state,
    url: urlFor(port),
    port,
    upstream: about ? about.upstream : (routed?.original ?? null),
    isConnected: typeof routed?.connectedPort === 'number',
    notRouted:
      provider === 'openai'
        ? null
        : `Your model_provider is ${JSON.stringify(provider)}, which has a base URL of its own. The proxy serves only the built-in "openai".`,
    rules: { ...refresh, path, dropsAppended: settings.get('proxy-drops-appended') ?? false },
    liveConversations: about?.liveConversations ?? 0,
  }
}

import type { FileChange } from '../changes/change.ts'
import { Failure } from '../platform/failure.ts'
import { parseToml } from '../platform/toml.ts'
import type { ProxyHost } from './host.ts'

/** Undoing a disconnect, say, must not point Codex at a port where nobody listens. */
export async function assertNoDeadPort(
  { path, before, after }: FileChange,
  host: ProxyHost,
): Promise<void> {
  const [was, now] = [before, after].map((text) => parseToml(text ?? '', path).openai_base_url)
  const port = was === now ? null : host.routing.ownPortOf(now)
  if (port === null || (await host.find(port))) return
  throw new Failure(
    'proxy-off',
    `Nothing was changed: Codex would be sent to port ${port}, where the proxy is not running. Start it first.`,
  )
}

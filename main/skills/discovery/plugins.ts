/** Which installed plugins give Codex skills. */
import { stat } from 'node:fs/promises'
import { join } from 'node:path'
import { tableOf, userConfigPath } from '../../codex/config-files.ts'
import type { Homes } from '../../platform/homes.ts'
import { valueAt, type TomlTable } from '../../platform/toml.ts'
import { pluginRoots, type PluginRoot } from './manifests.ts'
import { pathOrder } from '../order.ts'
import type { Root } from './scan.ts'
import type { SkillNotice } from '../types.ts'

/** Codex's own marketplaces. The sign-in decides which of them it loads. */
const CURATED = {
  api: 'openai-api-curated',
  remote: 'openai-curated-remote',
  local: 'openai-curated',
}

export async function enabledPlugins(
  table: TomlTable,
  homes: Homes,
): Promise<{ roots: Root[]; needsAccount: boolean; notices: SkillNotice[] }> {
  const ids = Object.keys(tableOf(table.plugins)).filter(
    (id) =>
      valueAt(table, ['features', 'plugins']) !== false &&
      valueAt(table, ['plugins', id, 'enabled']) !== false,
  )
  const all = (await Promise.all(ids.map((id) => pluginRoots(id, homes.codex)))).flat()
  const curatedOf = ({ plugin }: PluginRoot): string | undefined =>
    Object.values(CURATED).find((name) => plugin.id.endsWith(`@${name}`))
  const present = new Set(all.flatMap((root) => curatedOf(root) ?? []))
  const usesRemote = valueAt(table, ['features', 'remote_plugin']) !== false
  const forAccount = usesRemote ? [CURATED.remote] : [CURATED.remote, CURATED.local]
  const needsAccount =
    forAccount.some((name) => present.has(name)) && (await maySignIn(table, homes))
  const loaded = needsAccount ? forAccount : [CURATED.api]
  const messages = [...present].flatMap((name) => {
    if (!loaded.includes(name))
      return `Plugins from ${name} are enabled, but Codex does not load that marketplace with this sign-in. Install them again from Codex.`
    return needsAccount
      ? `Plugins from ${name} load only with a ChatGPT sign-in, which a measurement never uses. The catalog is predicted for one.`
      : []
  })
  const path = userConfigPath(homes)
  return {
    roots: all
      .filter((root) => [undefined, ...loaded].includes(curatedOf(root)))
      .sort((a, b) => pathOrder(a.path, b.path))
      .map((root) => ({ ...root, scope: 'user' })),
    needsAccount,
    notices: messages.map((message) => ({ rule: 'needs-account', path, message })),
  }
}

/** Credentials are never read, so an API key counts too. */
async function maySignIn(table: TomlTable, homes: Homes): Promise<boolean> {
  if ((table.cli_auth_credentials_store ?? 'file') !== 'file') return true
  return (await stat(join(homes.codex, 'auth.json')).catch(() => null)) !== null
}

/** Keeps a measurement from running, reading or reaching anything of the user's. */
import { devNull } from 'node:os'
import { join } from 'node:path'
import { Failure } from '../platform/failure.ts'
import type { Environment } from '../platform/homes.ts'
import {
  formatKey,
  formatScalar,
  isTable,
  valueAt,
  type TomlTable,
  type TomlValue,
} from '../platform/toml.ts'
import { mergeTables, tableOf } from './config-files.ts'
import type { Codex } from './find.ts'
import { needsReadOnlyProfile, readOnly } from './sandbox.ts'
import type { Survey } from './survey.ts'

const OWN_PROVIDER = 'codex-layers-dry-run'
const LOCAL_PROVIDERS = ['ollama', 'lmstudio']
const CREDENTIAL_FIELDS = new Set([
  'auth',
  'aws',
  'env_key',
  'env_key_instructions',
  'env_http_headers',
  'experimental_bearer_token',
  'http_headers',
  'query_params',
  'requires_openai_auth',
  'supports_websockets',
])
/** Each would send the thread elsewhere, or make Codex update plugins through our link. */
export const DROPPED_KEYS = new Set([
  'experimental_thread_store',
  'experimental_thread_store_endpoint',
  'marketplaces',
  'rollout_trace',
])
/** `shell_snapshot_v2` starts a login shell even when `shell_snapshot` is off. */
export const FEATURES_THAT_RUN_THINGS = ['hooks', 'shell_snapshot', 'shell_snapshot_v2']
export const SET_FEATURES = {
  content_item_kinds: true,
  respect_system_proxy: false,
  system_proxy_fallback: false,
}
const KEPT_VARIABLES =
  /^(HOME|USER|LOGNAME|TZ|LANG|LC_\w+|TMPDIR|TEMP|TMP|XDG_\w+_HOME|(VOLTA|MISE|ASDF|NVM|FNM|PNPM)_(HOME|DIR|DATA_DIR)|USERPROFILE|(LOCAL)?APPDATA|PROGRAMDATA|PROGRAMFILES(\(X86\))?|PROGRAMW6432|SYSTEMROOT|SYSTEMDRIVE|COMSPEC|PATHEXT)$/i

export function providerOf(survey: Survey): string {
  const id = survey.personal.model_provider
  return typeof id === 'string' ? id : 'openai'
}

/** Whether we know how to point the user's provider at our listener. */
export function canRedirect(survey: Survey): boolean {
  const id = providerOf(survey)
  const isBuiltIn = id === 'openai' || LOCAL_PROVIDERS.includes(id) || isBedrock(id)
  return isBuiltIn || isTable(valueAt(survey.personal, ['model_providers', id]))
}

export function isBedrock(id: string): boolean {
  return id.startsWith('amazon-bedrock')
}

/** The shadow's config.toml: the user's and the profile's values, made harmless. */
export function containedConfig(survey: Survey, listenerUrl: string): TomlTable {
  const own = withProfile(survey.user.table, survey.profile?.table ?? {})
  const kept = Object.fromEntries(Object.entries(own).filter(([key]) => !DROPPED_KEYS.has(key)))
  const harmless: TomlTable = {
    notify: [],
    chatgpt_base_url: listenerUrl,
    cli_auth_credentials_store: 'ephemeral',
    mcp_oauth_credentials_store: 'file',
    analytics: { enabled: false },
    features: SET_FEATURES,
  }
  // Our command line names the plugins of a project; that must not enable them where it is untrusted.
  const unlisted = [...survey.pluginServers]
    .filter(([id, servers]) => servers.length > 0 && !valueAt(survey.personal, ['plugins', id]))
    .map(([id]) => id)
  harmless.plugins = allDisabled(unlisted)
  const config = mergeTables(kept, whereWellTyped(harmless, kept))
  // Without recorded trust no hook runs, even where a policy keeps the feature on.
  if (isTable(config.hooks)) config.hooks = { ...config.hooks, state: {} }
  if (config.permissions && needsReadOnlyProfile(survey))
    config.permissions = readOnly(config.permissions)
  config.otel = { exporter: 'none', trace_exporter: 'none', metrics_exporter: 'none' }
  return { ...config, ...redirectedProvider(survey, config, listenerUrl) }
}

/** The app-server takes no `--profile`. */
function withProfile(user: TomlTable, profile: TomlTable): TomlTable {
  const merged = mergeTables(user, profile)
  const [lower, upper] = [user, profile].map((table) => valueAt(table, ['skills', 'config']))
  // The one list that Codex adds up over layers instead of replacing.
  const isInBoth = Array.isArray(lower) && Array.isArray(upper)
  return isInBoth ? mergeTables(merged, { skills: { config: [...lower, ...upper] } }) : merged
}

/** A value of the wrong type stays, so that Codex refuses it here as it does for real. */
function whereWellTyped(overrides: TomlTable, config: TomlTable): TomlTable {
  const kind = (value: TomlValue): string =>
    Array.isArray(value) && value.every((item) => typeof item === 'string') ? 'texts' : typeof value
  return Object.fromEntries(
    Object.entries(overrides).filter(([key, value]) => kind(config[key] ?? value) === kind(value)),
  )
}

/** A provider's name and abilities shape the prompt, so those are kept. */
function redirectedProvider(survey: Survey, config: TomlTable, baseUrl: string): TomlTable {
  const id = providerOf(survey)
  const providers = tableOf(config.model_providers)
  if (LOCAL_PROVIDERS.includes(id)) return {}
  if (isBedrock(id)) return { model_providers: { ...providers, [id]: { base_url: baseUrl } } }
  const fields = Object.entries(tableOf(valueAt(survey.personal, ['model_providers', id])))
  const provider =
    id === 'openai'
      ? { name: 'OpenAI' }
      : Object.fromEntries(fields.filter(([field]) => !CREDENTIAL_FIELDS.has(field)))
  return {
    model_provider: OWN_PROVIDER,
    model_providers: { ...providers, [OWN_PROVIDER]: { ...provider, base_url: baseUrl } },
  }
}

/** Command-line settings, for what a project's config could otherwise turn back on. */
export function containingArguments(survey: Survey, shadowHome: string): string[] {
  const settings: TomlTable = {
    sqlite_home: shadowHome,
    log_dir: join(shadowHome, 'log'),
    features: Object.fromEntries(FEATURES_THAT_RUN_THINGS.map((name) => [name, false])),
    ...(survey.project === null && { project_root_markers: [] }),
    ...(!survey.subject.startMcp && disabledServers(survey)),
  }
  return Object.entries(settings).flatMap(([key, value]) => ['-c', `${key}=${inline(value)}`])
}

function disabledServers({ personal, project, pluginServers }: Survey): TomlTable {
  const servers = new Map<string, TomlTable>()
  for (const name of Object.keys(tableOf(personal.mcp_servers)))
    servers.set(name, { enabled: false })
  for (const config of project?.configs ?? []) {
    for (const [name, server] of Object.entries(tableOf(config.table.mcp_servers))) {
      // If Codex does not trust the project, our entry stands alone and needs a transport.
      const transport: TomlTable =
        tableOf(server).url === undefined ? { command: 'none' } : { url: 'http://none.invalid' }
      if (!servers.has(name)) servers.set(name, { enabled: false, ...transport })
    }
  }
  const plugins = [...pluginServers]
    .filter(([, names]) => names.length > 0)
    .map(([id, names]): [string, TomlTable] => [id, { mcp_servers: allDisabled(names) }])
  return { mcp_servers: Object.fromEntries(servers), plugins: Object.fromEntries(plugins) }
}

function allDisabled(names: readonly string[]): TomlTable {
  return Object.fromEntries(names.map((name) => [name, { enabled: false }]))
}

function inline(value: TomlValue): string {
  if (Array.isArray(value)) return `[${value.map(inline).join(',')}]`
  if (!isTable(value)) return formatScalar(value)
  const fields = Object.entries(value).map(([key, item]) => `${formatKey([key])}=${inline(item)}`)
  return `{${fields.join(',')}}`
}

export function containedEnvironment(
  env: Environment,
  codex: Codex,
  shadowHome: string,
  listener?: { readonly url: string; readonly origin: string },
): Environment {
  const kept = Object.entries(env).filter(([name]) => KEPT_VARIABLES.test(name))
  // With nothing on PATH, Codex runs no git in the project. On Windows PATH decides the shell.
  const path = process.platform === 'win32' ? (env.PATH ?? env.Path) : shadowHome
  return {
    ...Object.fromEntries(kept),
    PATH: codex.searchPath ?? path,
    ...containingVariables(shadowHome, listener),
    // The git that it starts by absolute path, to update plugins, may use no transport.
    GIT_CONFIG_GLOBAL: devNull,
    // A bad count stops any git in the project before it can run a filter or an fsmonitor.
    GIT_CONFIG_COUNT: 'none',
  }
}

/** MCP servers need the user's variables, and those that speak HTTP their hosts. */
export function environmentForMcp(
  env: Environment,
  codex: Codex,
  shadowHome: string,
  listener: { readonly url: string; readonly origin: string },
  { personal, project }: Survey,
): Environment {
  const hosts = [personal, ...(project?.configs ?? []).map((config) => config.table)]
    .flatMap((table) => Object.values(tableOf(table.mcp_servers)))
    .map((server) => tableOf(server).url)
    .flatMap((url) => (typeof url === 'string' ? (URL.parse(url)?.hostname ?? []) : []))
  const kept = Object.entries(env).filter(
    ([name]) => !/^(CODEX_|OPENAI_API_KEY$)|_proxy$/i.test(name),
  )
  return {
    ...Object.fromEntries(kept),
    PATH: codex.searchPath ?? env.PATH ?? env.Path,
    ...containingVariables(shadowHome, listener),
    NO_PROXY: hosts.join(','),
    GIT_CONFIG_COUNT: 'none',
  }
}

function containingVariables(
  shadowHome: string,
  listener?: { readonly url: string; readonly origin: string },
): Environment {
  return {
    CODEX_HOME: shadowHome,
    GIT_ALLOW_PROTOCOL: 'none',
    // A `.cmd` shim would otherwise take a `node.exe` or `node.cmd` from the project.
    NoDefaultCurrentDirectoryInExePath: '1',
    // Whatever else Codex asks of the network, it asks of our listener, which refuses.
    HTTP_PROXY: listener?.origin,
    HTTPS_PROXY: listener?.origin,
    ALL_PROXY: listener?.origin,
    CODEX_OSS_BASE_URL: listener?.url,
    // With a key at hand, the Bedrock provider looks for no real one.
    AWS_BEARER_TOKEN_BEDROCK: 'none',
    AWS_REGION: 'us-east-1',
    AWS_EC2_METADATA_DISABLED: 'true',
  }
}

/** A managed config outranks ours. If it undoes any of the above, no thread is started. */
export function assertContained(effective: TomlTable, config: TomlTable, survey: Survey): void {
  const running = Object.entries(tableOf(effective.mcp_servers)).filter(
    ([, server]) => tableOf(server).enabled !== false,
  )
  const breaches = [
    config.model_provider !== undefined &&
      effective.model_provider !== config.model_provider &&
      'model_provider',
    !survey.subject.startMcp && running[0] && formatKey(['mcp_servers', running[0][0]]),
    ...FEATURES_THAT_RUN_THINGS.map(
      (name) => valueAt(effective, ['features', name]) === true && `features.${name}`,
    ),
  ].filter(Boolean)
  if (breaches.length === 0) return
  throw new Failure(
    'managed-config',
    `A managed config fixes ${breaches.join(', ')}, so the prompt cannot be measured without running or reaching something of yours.`,
  )
}

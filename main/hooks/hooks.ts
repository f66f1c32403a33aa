import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { stringify } from 'smol-toml'
import { mergeTables } from '../codex/config-files.ts'
import { EffectiveConfigs } from '../codex/effective-config.ts'
import { Footprint } from '../codex/footprint.ts'
import type { CodexInUse } from '../codex/in-use.ts'
import { realFolder } from '../codex/project.ts'
import { survey, type Subject, type Surroundings, type Survey } from '../codex/survey.ts'
import { trustKey } from '../codex/trust.ts'
import { assertMeasurable } from '../codex/versions.ts'
import { redact } from '../platform/redact.ts'
import type { WatchPoints } from '../platform/state-watch.ts'
import { valueAt, type TomlTable } from '../platform/toml.ts'
import { listHooks, type ListedHook, type Listing } from './listing.ts'
import type { Hook, Hooks, HookTrust, SkipReason } from './types.ts'

/** What Codex allows a hook that sets no limit of its own. */
const DEFAULT_CONTEXT_TOKENS = 2500

const REVIEW = 'Start Codex in this folder, type /hooks, read the hook and trust it there.'

const SKIPPED: Record<SkipReason, Omit<NonNullable<Hook['skipped']>, 'reason'>> = {
  untrusted: {
    label: 'Not trusted',
    cause: 'Codex skips a hook until you have reviewed it. "codex exec" does so without a word.',
    remedy: REVIEW,
  },
  modified: {
    label: 'Modified',
    cause:
      'Its command, matcher, timeout, limit, place or plugin has changed since you trusted it, so Codex skips it.',
    remedy: REVIEW,
  },
  hidden: {
    label: 'Hidden',
    cause: "Codex neither lists nor runs a project's hooks while it does not trust the project.",
    remedy:
      'Start Codex in this folder and trust the project when it asks. Then review each hook with /hooks.',
  },
  disabled: {
    label: 'Switched off',
    cause: 'It is switched off under [hooks.state] in your config.',
    remedy: 'Start Codex, type /hooks and switch it on.',
  },
  'feature-off': {
    label: 'Hooks are off',
    cause: 'features.hooks is false, so Codex runs no hook at all.',
    remedy:
      'Remove features.hooks from your config, or run "codex-layers set features.hooks default".',
  },
}

export async function readHooks(
  subject: Subject,
  { env, homes, codex: codexInUse }: Surroundings & { readonly codex: CodexInUse },
  signal: AbortSignal,
): Promise<Hooks> {
  const [found, codex] = await Promise.all([survey(subject, { env, homes }), codexInUse.find()])
  const codexVersion = await codexInUse.version(codex, signal)
  assertMeasurable(codexVersion)
  const list = (surveyed: Survey) =>
    listHooks({
      env,
      homes,
      codex,
      signal,
      survey: surveyed,
      catalog: null,
      databases: codexInUse.emptyDatabases(codex),
    })
  const listing = await list(found)
  // A project that Codex would refuse even when trusted has nothing more to show.
  const ifTrusted = mayHideHooks(found, listing.hooks)
    ? await list(withProjectTrusted(found)).catch(() => null)
    : null
  const listed = new Set(listing.hooks.map(({ key }) => key))
  const hidden = (ifTrusted?.hooks ?? []).filter(
    ({ key, source }) => source === 'project' && !listed.has(key),
  )

  const isOff = isFeatureOff(await configInForce(subject, { env, homes }))
  return {
    hooks: listing.hooks.map((hook) => describe(hook, hook.trustStatus, isOff)),
    hiddenHooks: hidden.map((hook) => describe(hook, 'hidden', isOff)),
    problems: problemsOf(ifTrusted ?? listing, found),
    projectRoot: found.project?.folders[0] ?? null,
    codexVersion,
  }
}

function problemsOf({ errors, warnings }: Listing, found: Survey): Hooks['problems'] {
  const files = [...hookFilesOf(found), ...(found.project?.configs ?? []).map(({ path }) => path)]
  const placed = warnings.map((message) => ({
    path: files.find((path) => message.includes(path)) ?? null,
    message: message.replace(
      /expected value at line 1 column 1$/,
      '$&. Nothing may stand before the first "{", not even a byte order mark or a comment.',
    ),
  }))
  return [...errors, ...placed].map(({ path, message }) => ({
    path,
    // Codex quotes a value that it cannot use, and a project's file may be a link to any other.
    message: redact(message.replace(/\bstring "(?:[^"\\]|\\.)*"/g, 'string')),
  }))
}

async function configInForce(
  { project, profile }: Subject,
  surroundings: Surroundings,
): Promise<TomlTable> {
  const configs = await EffectiveConfigs.load(surroundings, { profile })
  return (project === null ? configs.personal : await configs.at(await realFolder(project))).table
}

function hookFilesOf({ project }: Survey): string[] {
  const folders = (project?.folders ?? []).filter((folder) => folder !== project?.homeHolder)
  return folders.map((folder) => join(folder, '.codex', 'hooks.json'))
}

function mayHideHooks(found: Survey, listed: readonly ListedHook[]): boolean {
  const inConfigs = (found.project?.configs ?? []).flatMap(({ path, table }) =>
    table.hooks ? path : [],
  )
  const shown = new Set(listed.map(({ sourcePath }) => sourcePath))
  return [...hookFilesOf(found).filter(existsSync), ...inConfigs].some((path) => !shown.has(path))
}

/** In the shadow only, and only to list: the user's own config is never given trust. */
function withProjectTrusted(found: Survey): Survey {
  const trusted = (found.project?.folders ?? []).map(
    (folder) => [trustKey(folder), { trust_level: 'trusted' }] as const,
  )
  const table = mergeTables(found.user.table, { projects: Object.fromEntries(trusted) })
  return { ...found, user: { ...found.user, table, text: stringify(table) } }
}

function isFeatureOff(config: TomlTable): boolean {
  return (
    (valueAt(config, ['features', 'hooks']) ?? valueAt(config, ['features', 'codex_hooks'])) ===
    false
  )
}

function describe(hook: ListedHook, trust: HookTrust, isFeatureOff: boolean): Hook {
  const limit = hook.additionalContextLimit ?? DEFAULT_CONTEXT_TOKENS
  const distrust = trust === 'trusted' || trust === 'managed' ? null : trust
  const reason = isFeatureOff
    ? 'feature-off'
    : trust !== 'hidden' && !hook.enabled
      ? 'disabled'
      : distrust
  const mcpTool = hook.tool && `${hook.server ?? ''}: ${hook.tool}`
  return {
    key: hook.key,
    event: hook.eventName.replace(/^./, (first) => first.toUpperCase()),
    matcher: hook.matcher ?? null,
    action: redact(hook.command ?? mcpTool ?? hook.handlerType),
    isAsync: hook.async ?? false,
    timeoutSeconds: hook.timeoutSec,
    contextLimitTokens: limit === 0 ? null : limit,
    isContextLimitSet: typeof hook.additionalContextLimit === 'number',
    source: hook.source,
    path: hook.sourcePath,
    plugin: hook.pluginId ?? null,
    trust,
    hash: hook.currentHash,
    skipped: reason && { reason, ...SKIPPED[reason] },
  }
}

export async function hookWatchPoints(
  subject: Subject,
  surroundings: Surroundings,
): Promise<WatchPoints> {
  const found = await survey(subject, surroundings).catch(() => null)
  const { codex } = surroundings.homes
  const configs = [found?.profile, ...(found?.project?.configs ?? [])].flatMap(
    (file) => file?.path ?? [],
  )
  const files = [
    join(codex, 'config.toml'),
    join(codex, 'hooks.json'),
    ...configs,
    ...(found ? hookFilesOf(found) : []),
  ]
  const footprint = new Footprint()
  footprint.files(...files)
  return { list: footprint.watchList, state: footprint.fingerprint }
}

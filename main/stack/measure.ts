import { stat } from 'node:fs/promises'
import { join } from 'node:path'
import { mergeTables, readOverlaid, tableOf } from '../codex/config-files.ts'
import type { Codex } from '../codex/find.ts'
import { mistypedValue } from '../codex/hidden-faults.ts'
import type { CodexInUse } from '../codex/in-use.ts'
import { listedModels, ModelCatalog, modelFor, windowOf, type Model } from '../codex/models.ts'
import { probe, refusedIn, type Probe } from '../codex/probe.ts'
import { AGENTS_FILES } from '../codex/project.ts'
import { assertChangeLoads } from '../codex/refusal.ts'
import { BASE_PROMPT, TOOLS, type Part } from '../codex/request.ts'
import { needsReadOnlyProfile, PROFILE_LAYERS } from '../codex/sandbox.ts'
import type { Surroundings, Survey } from '../codex/survey.ts'
import { assertMeasurable, caveatOfNewer, placeOfVersion } from '../codex/versions.ts'
import { readTextFile } from '../platform/files.ts'
import type { TokenCounter } from '../platform/tokens/tokens.ts'
import { valueAt, type TomlTable } from '../platform/toml.ts'
import type { MeasuredLayer, Measurement, OtherLayer } from './measurement.ts'
import { splitTools, textsOf, weighTools } from './tools.ts'

/** Everything else in a config may be a secret, and stays out of the cache. */
const PROMPT_KEY =
  /^(include_\w+|skills|features|agents|tools|model|model_context_window|model_instructions_file|(developer_)?instructions|project_doc_\w+|personality|web_search)$/
const ACCOUNT_MARKETPLACE = /@openai-curated(-remote)?$/
const READ_ONLY_PROFILE =
  'Permissions and Environment context are sent, but are not in the total. Under your permission profile, Codex would create files in your project while it builds them, so it was measured with writing taken away.'
const LARGEST_BLANK_FILE_BYTES = 4096

interface Tools extends Surroundings {
  readonly codexInUse: CodexInUse
  readonly tokens: TokenCounter
  readonly isGuess?: boolean
  /** Takes a run of Codex, which is still being cleared away when its result is known. */
  readonly keep: (run: Promise<void>) => void
}

/** Runs Codex, and weighs what it sends. */
export async function measure(
  codex: Codex,
  survey: Survey,
  { codexInUse, tokens, keep, isGuess, ...surroundings }: Tools,
  signal: AbortSignal,
): Promise<Measurement> {
  const version = await codexInUse.version(codex, signal)
  if (placeOfVersion(version) === 'older')
    await assertChangeLoads(survey, version, { ...surroundings, codex, signal })
  assertMeasurable(version)
  const account = parseCatalog(survey.accountCatalog)
  // Codex throws away a catalog that another version fetched.
  const isReplayed = account?.client_version === version.replace(/-.*/, '')
  const catalog = isReplayed ? survey.accountCatalog : null
  const databases = codexInUse.emptyDatabases(codex)
  const [found, bundled] = await Promise.all([
    probe({ ...surroundings, codex, survey, catalog, databases, isGuess, signal }, keep),
    codexInUse.bundledModels(codex, signal).catch((): Model[] => []),
  ])

  // Only once Codex has shown that it works, and while the tokenizer is still loading.
  const isFirstRun = databases === undefined && found.dryRunFailure === null
  const preparing = isFirstRun && codexInUse.prepareDatabases(codex, signal).catch(() => null)

  const active = activeLayers(found)
  const effective = mergeTables(
    survey.personal,
    ...active.filter((layer) => layer.overrides).map(({ table }) => table),
  )
  // Only now is it known which of the project's configs Codex trusts.
  const mistyped = mistypedValue((key) => valueAt(effective, key))
  if (mistyped !== null) {
    await preparing
    throw refusedIn(survey, mistyped)
  }
  const models = (await configuredModels(effective)) ?? (isReplayed ? account.models : bundled)
  const configured = typeof effective.model === 'string' ? effective.model : undefined
  const slug = found.model ?? configured ?? listedModels(models)[0]?.slug ?? 'unknown'
  const model = modelFor(models, slug)
  const isBaseHidden =
    found.dryRunFailure !== null && !found.parts.some(({ id }) => id === BASE_PROMPT)
  const base = isBaseHidden ? await predictBase(effective, model, survey) : null

  const [layers] = await Promise.all([weigh(found, base, tokens), preparing])
  const withheld = needsReadOnlyProfile(survey)
    ? { ids: PROFILE_LAYERS, reason: READ_ONLY_PROFILE }
    : null
  return {
    codex: { path: codex.path, version },
    measuredAt: Date.now(),
    layers: layers.filter(({ id }) => !withheld?.ids.includes(id)),
    withheld,
    model: {
      slug,
      windowTokens: windowOf(model, effective.model_context_window),
      hasNoWindow:
        model &&
        !(effective.model_context_window ?? model.context_window ?? model.max_context_window),
      isInCatalog: model !== undefined,
      usesApps: model?.include_apps_usage_instructions ?? true,
      usesPlugins: model?.include_plugin_usage_instructions ?? true,
    },
    models: listedModels(models).map(({ slug, display_name }) => ({
      slug,
      name: display_name ?? slug,
    })),
    otherLayers: active.map((layer) => ({
      ...layer,
      table: Object.fromEntries(
        Object.entries(layer.table).filter(([key]) => PROMPT_KEY.test(key)),
      ),
    })),
    features: found.features.filter(({ stage }) => stage !== 'removed'),
    mcpServers: enabledServers(effective, survey),
    emptyAgentsFile: await findEmptyAgentsFile(survey, surroundings),
    isBaseTemplate: isBaseHidden && base === null && model !== undefined,
    dryRunFailure: found.dryRunFailure,
    notes: [...notesOn(found, survey, version, isReplayed), ...(withheld ? [withheld.reason] : [])],
  }
}

async function weigh(
  found: Probe,
  base: string | null,
  counter: TokenCounter,
): Promise<MeasuredLayer[]> {
  const predicted: Part[] = base ? [{ id: BASE_PROMPT, role: 'developer', text: base }] : []
  const parts = [...predicted, ...found.parts].map((part) => ({
    ...part,
    tools: part.id === TOOLS ? splitTools(part.text) : [],
  }))
  const tokensOf = await counter.count(parts.flatMap((part) => [part.text, ...textsOf(part.tools)]))
  return parts.map((part, index) => ({
    ...part,
    state: 'sent',
    source: index < predicted.length ? 'predicted' : 'measured',
    // With layers hidden from it, the fallback cannot tell a layer's place.
    position: found.dryRunFailure === null ? index + 1 : null,
    bytes: Buffer.byteLength(part.text),
    tokens: tokensOf(part.text),
    tools: weighTools(part.tools, tokensOf),
  }))
}

/** The layers that Codex took besides the user's files and our own command line, lowest first. */
function activeLayers({ configLayers }: Probe): OtherLayer[] {
  const lowestFirst = configLayers.toReversed()
  const userRank = lowestFirst.findIndex(({ name }) => name.type === 'user')
  return lowestFirst.flatMap(({ name, config, disabledReason }, rank): OtherLayer[] => {
    if (disabledReason || name.type === 'user' || name.type === 'sessionFlags') return []
    const overrides = rank > userRank
    const project = name.dotCodexFolder && join(name.dotCodexFolder, 'config.toml')
    const source = project ?? name.file ?? name.name ?? 'device management'
    const layer = project ? 'project' : overrides ? 'managed' : 'system'
    return [{ layer, source, overrides, table: config }]
  })
}

function parseCatalog(json: string | null): ReturnType<typeof ModelCatalog.parse> | null {
  try {
    return ModelCatalog.parse(JSON.parse(json ?? ''))
  } catch {
    return null
  }
}

async function configuredModels(effective: TomlTable): Promise<Model[] | undefined> {
  const path = effective.model_catalog_json
  return typeof path === 'string' ? parseCatalog(await readTextFile(path))?.models : undefined
}

/** Null for a template: Codex fills it in first, so it is not what the model reads. */
async function predictBase(
  effective: TomlTable,
  model: Model | undefined,
  { subject }: Survey,
): Promise<string | null> {
  const { model_instructions_file: path, instructions } = effective
  if (typeof path === 'string') return (await readOverlaid(path, subject.overlay))?.trim() ?? null
  if (typeof instructions === 'string') return instructions
  const template = model?.model_messages?.instructions_template ?? null
  return /\{\{\s*personality\s*\}\}/.test(template ?? '')
    ? null
    : (model?.base_instructions ?? template)
}

function enabledServers(effective: TomlTable, { pluginServers }: Survey): string[] {
  const isOn = (...key: string[]): boolean => valueAt(effective, [...key, 'enabled']) !== false
  const own = Object.keys(tableOf(effective.mcp_servers)).filter((name) =>
    isOn('mcp_servers', name),
  )
  const fromPlugins = Object.keys(tableOf(effective.plugins))
    .filter((id) => isOn('plugins', id) && valueAt(effective, ['features', 'plugins']) !== false)
    .flatMap(
      (id) =>
        pluginServers.get(id)?.filter((name) => isOn('plugins', id, 'mcp_servers', name)) ?? [],
    )
  return [...new Set([...own, ...fromPlugins])]
}

async function findEmptyAgentsFile(
  { project }: Survey,
  { homes }: Surroundings,
): Promise<string | null> {
  const folders = [...(project?.folders ?? []).toReversed(), homes.codex]
  for (const path of folders.flatMap((folder) => AGENTS_FILES.map((name) => join(folder, name)))) {
    const stats = await stat(path).catch(() => null)
    if (!stats?.isFile() || stats.size > LARGEST_BLANK_FILE_BYTES) continue
    if (/^\p{White_Space}*$/u.test((await readTextFile(path).catch(() => null)) ?? '?')) return path
  }
  return null
}

function notesOn(found: Probe, survey: Survey, version: string, isReplayed: boolean): string[] {
  const notes = placeOfVersion(version) === 'newer' ? [caveatOfNewer(version)] : []
  if (found.dryRunFailure !== null) {
    notes.push(
      'This comes from "codex debug prompt-input", which hides some layers and tools. The real prompt is larger.',
    )
  }
  if (survey.accountCatalog !== null && !isReplayed) {
    notes.push(
      "Your account's model catalog was fetched by another Codex version, so the bundled one was measured. Start this Codex once to renew it.",
    )
  }
  const needsAccount = [...survey.pluginServers.keys()].filter(
    (id) =>
      ACCOUNT_MARKETPLACE.test(id) &&
      valueAt(survey.personal, ['plugins', id, 'enabled']) !== false,
  )
  if (needsAccount.length > 0) {
    notes.push(
      `Codex loads ${needsAccount.join(', ')} only with a ChatGPT sign-in, which measuring never uses, so the total leaves them out. The Skills view predicts their skills.`,
    )
  }
  if (!found.isSkillsRootExact) {
    notes.push(
      'A skills catalog that is at its budget may be cut a few characters earlier here than for real.',
    )
  }
  return notes
}

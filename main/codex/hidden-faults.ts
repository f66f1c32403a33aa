/** The shadow replaces some of the user's values. One that would stop Codex must still be told. */
import { stringify } from 'smol-toml'
import { Recent } from '../platform/recent.ts'
import {
  formatKey,
  tableWith,
  valueAt,
  type KeyPath,
  type TomlTable,
  type TomlValue,
} from '../platform/toml.ts'
import { mergeTables, tableOf } from './config-files.ts'
import { DROPPED_KEYS, FEATURES_THAT_RUN_THINGS, isBedrock, SET_FEATURES } from './containment.ts'
import { complaintAbout, type Asking } from './refusal.ts'
import type { Survey } from './survey.ts'

/** Codex reads the whole config before it looks for this, and then stops with nothing started. */
const NO_PROVIDER = 'codex-layers-no-provider'
const STORE_KEYS = ['cli_auth_credentials_store', 'mcp_oauth_credentials_store']
/** Codex is not shown these, since it would look in the store before it stops. */
const WORKING_STORES: unknown[] = ['file', 'keyring', 'auto']

/** Every switch is measured ahead of time, and these values are the same for all of them. */
const verdicts = new Recent<{ complaint?: string | null }>(4)

/** Why Codex would not start, where the shadow would not show it; else null. */
export async function hiddenFault(survey: Survey, asking: Asking): Promise<string | null> {
  const mistyped = mistypedValue((key) => valueInForce(survey, key))
  if (mistyped !== null) return mistyped
  const replaced = replacedValues(survey)
  if (Object.keys(replaced).length === 0) return null
  const config = { ...replaced, model_provider: NO_PROVIDER }
  const verdict = verdicts.get(asking.codex.stamp + stringify(config), () => ({}))
  if (verdict.complaint === undefined) verdict.complaint = await complaintAbout(config, asking)
  const cause = verdict.complaint?.replace(/^[^]*?Caused by:\s+/, '').trim()
  // Any other complaint is about that provider, or about a system config that is here on its own.
  return cause && Object.keys(replaced).some((key) => cause.includes(`\`${key}`)) ? cause : null
}

/** Among the keys that we override, for which Codex then never looks at the user's value. */
export function mistypedValue(read: (key: KeyPath) => TomlValue | undefined): string | null {
  const isNot = (type: string) => (key: KeyPath) => ![type, 'undefined'].includes(typeof read(key))
  const text = [['model_provider'], ['sqlite_home'], ['log_dir']].find(isNot('string'))
  if (text) return `${formatKey(text)} must be text in quotes`
  const flag = [
    ['analytics', 'enabled'],
    ...[...FEATURES_THAT_RUN_THINGS, ...Object.keys(SET_FEATURES)].map((it) => ['features', it]),
    ...Object.keys(tableOf(read(['mcp_servers']))).map((it) => ['mcp_servers', it, 'enabled']),
  ].find((key) => ['string', 'number'].includes(typeof read(key)))
  return flag ? `${formatKey(flag)} must be true or false, with no quotes` : null
}

/** Values whose forms only Codex knows. */
function replacedValues(survey: Survey): TomlTable {
  const { personal } = survey
  const keys = [
    ...['otel', ...DROPPED_KEYS].map((key) => [key]),
    ...STORE_KEYS.filter((key) => !WORKING_STORES.includes(personal[key])).map((key) => [key]),
    ...Object.keys(tableOf(personal.model_providers))
      .filter(isBedrock)
      .map((id) => ['model_providers', id]),
    ['hooks', 'state'],
  ]
  return mergeTables(
    ...keys.map((key) => {
      const value = valueInForce(survey, key)
      return value === undefined ? {} : tableWith(key, value)
    }),
  )
}

/** Codex judges the layers together, so a project's value may cover a bad one. */
function valueInForce({ personal, project }: Survey, key: KeyPath) {
  const isCovered = project?.configs.some(({ table }) => valueAt(table, key) !== undefined)
  return isCovered ? undefined : valueAt(personal, key)
}

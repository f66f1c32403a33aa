/** A setup as one JSON file. What comes in is someone else's, so only known fields pass. */
import * as z from 'zod/mini'
import { assertWithinLimits, adding } from '../instructions/layers.ts'
import { stableId } from '../instructions/reconcile.ts'
import { cleanWriting, LIMITS, withUnixLines } from '../instructions/text.ts'
import { listVariantIds, parseVariant, variantPath } from '../instructions/variant-files.ts'
import { withoutBom } from '../platform/bom.ts'
import { Failure } from '../platform/failure.ts'
import { figure } from '../platform/figure.ts'
import { readTextFile } from '../platform/files.ts'
import type { Homes } from '../platform/homes.ts'
import { notValidJson, parseJson } from '../platform/json.ts'
import { oneLine } from '../platform/one-line.ts'
import type { AddOnTable, Contents, KeptLayer, Live } from './contents.ts'
import { PROMPT_KEYS, type Scalar } from './keys.ts'
import { cleanName } from './names.ts'
import { namesOfSkillsOff, withSharedTexts } from './sharing.ts'

const FORMAT = 'codex-prompt-layers-setup'
const VERSION = 1
const MAX_FILE_BYTES = 1024 * 1024
const MAX_VALUES = 10_000
const MAX_NAMES = 2000
const MAX_NAME_LENGTH = 200
const MAX_NAMED_FAULTS = 5

const names = z.optional(
  z
    .array(z.string().check(z.trim(), z.maxLength(MAX_NAME_LENGTH), z.regex(/^[^\p{Cc}\p{Cs}]+$/u)))
    .check(z.maxLength(MAX_NAMES)),
)
const shape = z.strictObject({
  format: z.literal(FORMAT),
  version: z.literal(VERSION),
  name: z.string(),
  keys: z.optional(z.record(z.string(), z.unknown())),
  skillsOff: names,
  serversOff: names,
  pluginsOff: names,
  layers: z.optional(
    z
      .array(z.strictObject({ title: z.string(), body: z.string() }))
      .check(z.maxLength(LIMITS.layers)),
  ),
  base: z.optional(z.nullable(z.string())),
})

export async function formatSetup(name: string, kept: Contents, homes: Homes): Promise<string> {
  const { keys, skills, addOns, layers, base } = withSharedTexts(kept, homes)
  const off = (table: AddOnTable): string[] =>
    addOns.flatMap((addOn) => (addOn.table === table && addOn.enabled === false ? addOn.name : []))
  const file: z.input<typeof shape> = {
    format: FORMAT,
    version: VERSION,
    name,
    keys: checkedKeys(
      keys,
      (cause) => new Failure('invalid-setup', `It cannot be shared: ${cause}.`),
    ),
    skillsOff: await namesOfSkillsOff(skills, homes),
    serversOff: off('mcp_servers'),
    pluginsOff: off('plugins'),
    layers: layers?.map(({ title, body }) => ({ title, body })),
    base: base && base.text,
  }
  return `${JSON.stringify(file, null, 2)}\n`
}

export async function parseSetup(
  text: string,
  live: Live,
  homes: Homes,
): Promise<{ name: string; contents: Contents }> {
  const file = checkedFile(text)
  const off = (table: AddOnTable, list: readonly string[] = []) =>
    list.map((name) => ({ table, name, enabled: false }))
  const contents: Contents = {
    isImported: true,
    keys: checkedKeys(file.keys ?? {}, refusal),
    skills: (file.skillsOff ?? []).map((name) => ({ name, enabled: false })),
    addOns: [...off('mcp_servers', file.serversOff), ...off('plugins', file.pluginsOff)],
    layers: file.layers && placeLayers(file.layers, live),
    base: typeof file.base === 'string' ? await placeVariant(file.base, homes) : file.base,
  }
  return { name: cleanName(file.name), contents }
}

function checkedFile(text: string): z.output<typeof shape> {
  if (Buffer.byteLength(text) > MAX_FILE_BYTES)
    throw new Failure('too-large', `A setup file holds ${MAX_FILE_BYTES} bytes at most.`)
  const value = readJson(withoutBom(text))
  const { format, version } = Object(value) as Record<string, unknown>
  if (format !== FORMAT) throw refusal(`it lacks "format": "${FORMAT}". Export the setup again`)
  if (typeof version === 'number' && version > VERSION)
    throw refusal(`it has version ${version}, and this app reads ${VERSION}. Update the app`)
  const parsed = shape.safeParse(value)
  if (parsed.success) return parsed.data
  const faults = parsed.error.issues.flatMap((issue) => {
    const place = (...path: PropertyKey[]) => shown([...issue.path, ...path].join('.'))
    if (issue.code === 'unrecognized_keys')
      return issue.keys.map((key) => `${place(key)} is not a field of a setup`)
    return `${place()} is ${issue.code === 'too_big' ? `too long, past ${figure(Number(issue.maximum))}` : 'missing or of the wrong kind'}`
  })
  throw refusal(`${faults.slice(0, MAX_NAMED_FAULTS).join('; ')}. Correct the file`)
}

function readJson(text: string): unknown {
  try {
    parseJson(text, 'The setup file', MAX_VALUES)
    return JSON.parse(text, (key, value: unknown) => {
      // A schema passes over this one name in silence.
      if (key === '__proto__') throw refusal('"__proto__" is not a field of a setup. Remove it')
      return value
    })
  } catch (error) {
    if (error instanceof Failure) throw error
    throw refusal(`it is ${notValidJson(error)}. Export the setup again`)
  }
}

function checkedKeys(
  keys: Readonly<Record<string, unknown>>,
  refuse: typeof refusal,
): Record<string, Scalar> {
  const faults = Object.entries(keys).flatMap(([id, value]) => {
    const allowed = PROMPT_KEYS.find((key) => key.id === id)?.values
    if (!allowed) return `${shown(id)} is not a key that a setup may set`
    if (allowed.includes(value as Scalar)) return []
    return `${shown(id)} must be ${allowed.map((one) => JSON.stringify(one)).join(' or ')}`
  })
  if (faults.length === 0) return keys as Record<string, Scalar>
  throw refuse(`${faults.slice(0, MAX_NAMED_FAULTS).join('; ')}. Correct that first`)
}

/** The same text is the same layer. Any other gets an id of its own, so that it replaces none. */
function placeLayers(writings: readonly Omit<KeptLayer, 'id'>[], live: Live): KeptLayer[] {
  const unclaimed = new Set(live.situation.layers)
  const takenIds = new Set(live.situation.layers.map(({ id }) => id))
  const placed = writings.map(({ title, body }) => {
    const twin = [...unclaimed].find((layer) => withUnixLines(layer.body) === withUnixLines(body))
    if (twin) unclaimed.delete(twin)
    return { id: twin?.id ?? stableId(body, takenIds), title, body, enabled: true }
  })
  const layers = adding(placed)([])
  assertWithinLimits(layers, [])
  return layers.map(({ id, title, body }) => ({ id, title, body }))
}

async function placeVariant(typed: string, homes: Homes): Promise<Contents['base']> {
  const text = withUnixLines(typed)
  cleanWriting(parseVariant('Base prompt', text))
  const ids = await listVariantIds(homes)
  for (const id of ids) {
    if ((await readTextFile(variantPath(id, homes)).catch(() => null)) === text) return { id, text }
  }
  return { id: stableId(text, new Set(ids)), text }
}

function shown(name: string): string {
  return `"${oneLine(name.slice(0, MAX_NAME_LENGTH))}"`
}

function refusal(cause: string): Failure {
  return new Failure('invalid-setup', `The file cannot be imported: ${cause}.`)
}

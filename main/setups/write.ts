/** Writes a setup as a profile or into a project, and has Codex say what does not arrive. */
import type { Change, Edit, Read } from '../changes/change.ts'
import { BASE_PROMPT } from '../codex/request.ts'
import { quoted } from '../instructions/text.ts'
import { listVariantIds } from '../instructions/variant-files.ts'
import { readTextFile } from '../platform/files.ts'
import { formatKey, parseToml } from '../platform/toml.ts'
import { describeLayer } from '../stack/known-layers.ts'
import type { Measurement } from '../stack/measurement.ts'
import { problemOf } from '../stack/stack.ts'
import { choicesOf } from './choices.ts'
import type { Contents } from './contents.ts'
import type { Destination } from './destination.ts'
import { PROMPT_KEYS } from './keys.ts'
import { measureWith, overlayOf, overlayOfUse, type Measuring } from './measuring.ts'
import { withSharedTexts } from './sharing.ts'
import { spellKeys } from './spelling.ts'
import { BASE_FILE, baseFileEdits, instructionEdits, INSTRUCTIONS } from './text-edits.ts'
import type { IgnoredKey } from './types.ts'

const NOT_TRUSTED = 'Codex ignores the whole file until you trust this project.'

export interface WritePlan {
  readonly change: Change
  readonly ignored: readonly IgnoredKey[]
  readonly notes: readonly string[]
}

export async function planWrite(
  name: string,
  kept: Contents,
  destination: Destination,
  measuring: Measuring,
): Promise<WritePlan> {
  const { kind, path, below } = destination
  const { homes } = measuring
  const contents = kind === 'project' ? withSharedTexts(kept, homes) : kept
  const ownTable = async (read: Read) => parseToml((await read(path)) ?? '', path)
  const notes: string[] = []
  const unchecked = (error: unknown): undefined =>
    void notes.push(`Codex could not check the result. ${problemOf(error).message}`)

  const wanted = await measureAsUsed(kept, destination, measuring).catch(unchecked)
  const hidesOwnBase = contents.base === null && below[BASE_FILE] !== undefined
  const ownBase = wanted?.layers.find(({ id }) => id === BASE_PROMPT)?.text
  // No key unsets a base prompt, and a variant that is only saved today may be chosen tomorrow.
  const needsOwnBase =
    kind === 'profile' &&
    contents.base === null &&
    (hidesOwnBase || (await listVariantIds(homes)).length > 0)
  const copy = (needsOwnBase ? ownBase : contents.base?.text) ?? null
  const spell = async (read: Read) =>
    spellKeys(contents, destination, await ownTable(read), wanted?.features ?? [])
  const edits = async (read: Read): Promise<Edit[]> => [
    ...(await spell(read)).flatMap((one): Edit | [] =>
      'why' in one ? [] : { kind: 'key', path, ...one },
    ),
    ...(await instructionEdits(contents, destination, read)),
    ...(await baseFileEdits(contents, copy, destination, read, homes)),
  ]
  const planned = await edits(readTextFile)
  const written = planned.flatMap((edit) =>
    edit.kind === 'key' && edit.value !== undefined ? formatKey(edit.key) : [],
  )

  const ignored = (await spell(readTextFile)).filter((one) => 'why' in one)
  if (hidesOwnBase && copy === null)
    ignored.push({ key: BASE_FILE, why: 'It cannot be unset here, so your own base prompt stays.' })
  if (!destination.isRead) {
    const keys = written.length > 0 ? written : [path]
    ignored.push(...keys.map((key) => ({ key, why: NOT_TRUSTED })))
  } else if (wanted) {
    const overlay = await overlayOf(planned)
    const got = await measureWith(overlay, destination.target, measuring).catch(unchecked)
    if (got) ignored.push(...missedLayers(wanted, got))
  }
  notes.push(...notesOn(contents, destination, copy))
  return {
    change: { summary: `Write the setup ${quoted(name)} to ${path}`, edits },
    ignored,
    notes,
  }
}

/** The setup in config.toml, under a destination that keeps only what is no part of a setup. */
async function measureAsUsed(
  contents: Contents,
  destination: Destination,
  measuring: Measuring,
): Promise<Measurement> {
  const { path, target } = destination
  const text = (await readTextFile(path)) ?? ''
  const own = parseToml(text, path)
  const keys = [
    ...PROMPT_KEYS.map(({ pathIn }) => pathIn(own)),
    ...spellKeys(contents, destination, own, []).flatMap((one) => ('why' in one ? [] : [one.key])),
    ...(contents.layers ? [[INSTRUCTIONS]] : []),
    ...(contents.base === undefined ? [] : [[BASE_FILE]]),
  ]
  const cleared = await overlayOf([
    { kind: 'file', path, text },
    ...keys.map((key): Edit => ({ kind: 'key', path, key, value: undefined })),
  ])
  const used = await overlayOfUse(contents, measuring.homes)
  return measureWith(new Map([...used, ...cleared]), target, measuring)
}

function missedLayers(wanted: Measurement, got: Measurement): IgnoredKey[] {
  // Codex trims a base prompt that comes from a file.
  const textOf = ({ layers }: Measurement, label: string): string =>
    layers.flatMap(({ id, text }) => (id === label ? text.trim() : [])).join()
  return [...new Set([...wanted.layers, ...got.layers].map(({ id }) => id))]
    .filter((label) => textOf(wanted, label) !== textOf(got, label))
    .map((key) => ({
      key,
      why: `Measured: “${describeLayer(key).name}” is not what using the setup gives.`,
    }))
}

function notesOn(
  contents: Contents,
  { kind, basePath }: Destination,
  copy: string | null,
): string[] {
  const notes = choicesOf(contents)
    .filter(({ changesSafety }) => changesSafety)
    .map(({ name, value }) => `${name}: ${value}. This bears on safety.`)
  if (kind === 'project' || contents.base !== null) return notes
  return [
    ...notes,
    copy === null
      ? 'A profile cannot unset a base variant. If you make one later, write the profile again.'
      : `A profile cannot unset a base variant, so ${basePath} holds a copy of Codex's own prompt. Write the profile again after a change of Codex or of the model.`,
  ]
}

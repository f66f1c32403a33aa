/** `opencodex-prompt-base/ID.md`: base prompt variants, in opencodex's format. */
import { readdir } from 'node:fs/promises'
import { basename, dirname, join } from 'node:path'
import type { Read } from '../changes/change.ts'
import { userConfigPath } from '../codex/config-files.ts'
import { withoutBom } from '../platform/bom.ts'
import { Failure } from '../platform/failure.ts'
import { realPathOf } from '../platform/files.ts'
import { resolveUserPath, type Homes } from '../platform/homes.ts'
import { parseToml } from '../platform/toml.ts'
import { kindOf } from '../stack/toggles.ts'
import { ID_PATTERN, withUnixLines } from './text.ts'
import type { BaseChoice, Writing } from './types.ts'

export function variantsFolder(homes: Homes): string {
  return join(homes.codex, 'opencodex-prompt-base')
}

export function variantPath(id: string, homes: Homes): string {
  if (ID_PATTERN.test(id)) return join(variantsFolder(homes), `${id}.md`)
  throw noSuchVariant(id)
}

export function noSuchVariant(id: string): Failure {
  return new Failure(
    'no-such-variant',
    `There is no variant "${id}". It may have been deleted elsewhere.`,
  )
}

export async function listVariantIds(homes: Homes): Promise<string[]> {
  const names = await readdir(variantsFolder(homes)).catch(() => [])
  return names.flatMap((name) => idOf(name) ?? [])
}

function idOf(fileName: string): string | null {
  const id = fileName.slice(0, -'.md'.length)
  return fileName.endsWith('.md') && ID_PATTERN.test(id) ? id : null
}

/** The heading is part of the file, so it reaches the model. */
export function formatVariant({ title, body }: Writing): string {
  return `# ${title}\n${body}`
}

export function parseVariant(id: string, fileText: string): Writing {
  const text = withUnixLines(withoutBom(fileText))
  const [heading = '', title = ''] = /^# (.*)(?:\n|$)/.exec(text) ?? []
  return { title: title.trim() || id, body: text.slice(heading.length) }
}

/** Codex trims by Unicode's white space, which unlike JavaScript's leaves a BOM alone. */
export function trimAsCodex(text: string): string {
  const isSpace = (index: number): boolean => /\p{White_Space}/u.test(text.charAt(index))
  let [start, end] = [0, text.length]
  while (isSpace(start)) start++
  while (end > start && isSpace(end - 1)) end--
  return text.slice(start, end)
}

export async function readChoice(
  read: Read,
  homes: Homes,
): Promise<Exclude<BaseChoice, { kind: 'unreadable' }>> {
  const configPath = userConfigPath(homes)
  const value = parseToml((await read(configPath)) ?? '', configPath).model_instructions_file
  if (value === undefined) return { kind: 'default' }
  if (typeof value !== 'string') {
    throw new Failure(
      'wrong-shape',
      `model_instructions_file in ${configPath} holds ${kindOf(value)}, not a path. Correct it by hand.`,
    )
  }
  const path = resolveUserPath(value, homes.codex, homes.user)
  const id = idOf(basename(path))
  if (id === null || realPathOf(dirname(path)) !== realPathOf(variantsFolder(homes)))
    return { kind: 'foreign', path }
  const text = await read(variantPath(id, homes)).catch(() => '')
  return text === null ? { kind: 'missing', path } : { kind: 'variant', id }
}

/** A setup's instructions and base prompt in a profile or a project, where others write too. */
import { basename, dirname } from 'node:path'
import type { Edit, Read } from '../changes/change.ts'
import { describeKey } from '../changes/toml/edit.ts'
import { joinLayers } from '../instructions/store.ts'
import { variantsFolder } from '../instructions/variant-files.ts'
import { Failure } from '../platform/failure.ts'
import { sha256 } from '../platform/hash.ts'
import { resolveUserPath, type Homes } from '../platform/homes.ts'
import { parseToml } from '../platform/toml.ts'
import type { Contents } from './contents.ts'
import type { Destination } from './destination.ts'

export const INSTRUCTIONS = 'developer_instructions'
export const BASE_FILE = 'model_instructions_file'

/** Stands above a key that we wrote. Its hash tells whether the text was edited since. */
function markerFor(text: string): string {
  return `# From a Codex Prompt Layers setup (${sha256(text).slice(0, 8)})`
}

async function readKey(name: string, path: string, read: Read) {
  const config = (await read(path)) ?? ''
  const value = parseToml(config, path)[name]
  const comment = describeKey(config, [name], path)?.commentAbove
  return { value, isMarkedFor: (text: string) => comment?.includes(markerFor(text)) === true }
}

export async function instructionEdits(
  { layers }: Contents,
  { kind, path, below }: Destination,
  read: Read,
): Promise<Edit[]> {
  if (layers === undefined) return []
  const text = joinLayers(layers.map((layer) => ({ ...layer, enabled: true })))
  const { value: old, isMarkedFor } = await readKey(INSTRUCTIONS, path, read)
  if (old === text) return []
  const edit = { kind: 'key', path, key: [INSTRUCTIONS] } as const
  const edits: Edit[] = []
  if (old !== undefined) {
    if (typeof old !== 'string' || (old.trim() !== '' && !isMarkedFor(old)))
      throw someoneElses(path, INSTRUCTIONS)
    edits.push({ ...edit, value: undefined, marker: markerFor(old) })
  }
  const isNeeded = text !== '' || kind === 'profile' || !!below[INSTRUCTIONS]
  return isNeeded ? [...edits, { ...edit, value: text, marker: markerFor(text) }] : edits
}

/** `copy` goes in a file beside the config. A key that pointed at a variant would outlive it. */
export async function baseFileEdits(
  { base }: Contents,
  copy: string | null,
  { path, basePath }: Destination,
  read: Read,
  homes: Homes,
): Promise<Edit[]> {
  if (base === undefined) return []
  const { value: old, isMarkedFor } = await readKey(BASE_FILE, path, read)
  const oldPath = typeof old === 'string' ? resolveUserPath(old, dirname(path), homes.user) : ''
  const oldCopy = await read(basePath)
  const isOurCopy = oldPath === basePath && oldCopy !== null && isMarkedFor(oldCopy)
  if (isOurCopy && oldCopy === copy) return []
  if (old !== undefined && !isOurCopy && dirname(oldPath) !== variantsFolder(homes))
    throw someoneElses(path, BASE_FILE)

  const edit = { kind: 'key', path, key: [BASE_FILE] } as const
  const cleared: Edit[] = isOurCopy
    ? [
        { ...edit, value: undefined, marker: markerFor(oldCopy) },
        { kind: 'file', path: basePath, text: null },
      ]
    : []
  if (copy === null) return [...cleared, { ...edit, value: undefined }]
  if (oldCopy !== null && !isOurCopy && oldCopy !== copy)
    throw new Failure('file-exists', `${basePath} exists already. Move it away, then try again.`)
  return [
    ...cleared,
    { kind: 'file', path: basePath, text: copy },
    { ...edit, value: basename(basePath), marker: markerFor(copy) },
  ]
}

function someoneElses(path: string, key: string): Failure {
  return new Failure(
    'own-instructions',
    `${path} has its own ${key}, which would be lost. Remove that key, or write the setup elsewhere.`,
  )
}

import type { Change, Edit, Read } from '../changes/change.ts'
import { userConfigPath } from '../codex/config-files.ts'
import { withoutBom } from '../platform/bom.ts'
import { Failure } from '../platform/failure.ts'
import { readTextFile } from '../platform/files.ts'
import { sha256 } from '../platform/hash.ts'
import type { Homes } from '../platform/homes.ts'
import type { TokenCounter } from '../platform/tokens/tokens.ts'
import { problemOf } from '../stack/stack.ts'
import type { Notebook } from './notebook.ts'
import { cleanWriting, LIMITS, quoted, revisionOfWriting, withUnixLines } from './text.ts'
import type { BaseChoice, BaseImport, Bases, Writing } from './types.ts'
import {
  formatVariant,
  listVariantIds,
  noSuchVariant,
  parseVariant,
  readChoice,
  trimAsCodex,
  variantPath,
} from './variant-files.ts'

const IMPORT_TITLE = 'Imported base prompt'

export async function readBases(
  homes: Homes,
  counter: TokenCounter,
  notebook: Notebook,
): Promise<Bases> {
  const choice = await readChoice(readTextFile, homes).catch((error: unknown): BaseChoice => ({
    kind: 'unreadable',
    explanation: problemOf(error).message,
  }))
  const files = await Promise.all(
    (await listVariantIds(homes)).map((id) => readVariantFile(id, homes)),
  )
  const tokensOf = await counter.count(files.map(({ sentText }) => sentText))
  const variants = files
    .map((file) => {
      const origin = notebook.originOf(file.id)
      return {
        ...file,
        bytes: Buffer.byteLength(file.sentText),
        tokens: tokensOf(file.sentText),
        bodyBytes: Buffer.byteLength(file.body),
        revision: revisionOfWriting(file),
        startedFrom: origin ? { model: origin.model, codexVersion: origin.codexVersion } : null,
      }
    })
    .sort(
      (a, b) => a.title.localeCompare(b.title, 'en', { numeric: true }) || (a.id < b.id ? -1 : 1),
    )
  const usable = variants.filter(({ problem }) => problem === null).map(({ id }) => id)
  const preferred = [
    choice.kind === 'variant' ? choice.id : null,
    notebook.lastUsed(),
    usable.length === 1 ? usable[0] : null,
  ]
  const switchesTo = preferred.find((id) => id && usable.includes(id)) ?? null
  return {
    choice,
    variants,
    switchesTo,
    limits: { titleLength: LIMITS.titleLength, bodyBytes: LIMITS.bodyBytes },
  }
}

async function readVariantFile(id: string, homes: Homes) {
  const path = variantPath(id, homes)
  try {
    const text = (await readTextFile(path)) ?? ''
    const sentText = trimAsCodex(text)
    const problem =
      sentText === ''
        ? `${path} is empty, and Codex does not start with an empty base prompt.`
        : null
    return { id, path, ...parseVariant(id, text), sentText, problem }
  } catch (error) {
    return { id, path, title: id, body: '', sentText: '', problem: problemOf(error).message }
  }
}

async function readVariant(id: string, read: Read, homes: Homes): Promise<Writing> {
  const text = await read(variantPath(id, homes))
  if (text === null) throw noSuchVariant(id)
  return parseVariant(id, text)
}

export function pointAt(id: string | null, homes: Homes): Edit {
  const value = id === null ? undefined : variantPath(id, homes)
  return { kind: 'key', path: userConfigPath(homes), key: ['model_instructions_file'], value }
}

export async function assertKeyIsOurs(read: Read, homes: Homes): Promise<BaseChoice> {
  const choice = await readChoice(read, homes)
  if (choice.kind !== 'foreign') return choice
  throw new Failure(
    'foreign-base',
    `model_instructions_file points at ${choice.path}, which was set elsewhere. Import it as a variant, or remove the key yourself.`,
  )
}

async function create(id: string, writing: Writing, read: Read, homes: Homes): Promise<Edit> {
  const path = variantPath(id, homes)
  if ((await read(path)) !== null) throw new Failure('stale', `${path} exists already. Try again.`)
  return { kind: 'file', path, text: formatVariant(writing) }
}

export function addVariant(id: string, typed: Writing, use: boolean, homes: Homes): Change {
  const writing = cleanWriting(typed)
  return {
    summary: `${use ? 'Add and use' : 'Add'} the base variant ${quoted(writing.title)}`,
    edits: async (read) => {
      if (use) await assertKeyIsOurs(read, homes)
      return [await create(id, writing, read, homes), ...(use ? [pointAt(id, homes)] : [])]
    },
  }
}

export function editVariant(id: string, typed: Writing, revision: string, homes: Homes): Change {
  const writing = cleanWriting(typed)
  return {
    summary: `Edit the base variant ${quoted(writing.title)}`,
    edits: async (read) => {
      const saved = await readVariant(id, read, homes)
      if (revisionOfWriting(saved) !== revision) {
        throw new Failure(
          'stale',
          `${quoted(saved.title)} was changed elsewhere since you opened it.`,
        )
      }
      return [{ kind: 'file', path: variantPath(id, homes), text: formatVariant(writing) }]
    },
  }
}

export async function useVariant(id: string | null, homes: Homes): Promise<Change> {
  const title = id === null ? null : (await readVariant(id, readTextFile, homes)).title
  return {
    summary:
      title === null ? "Use Codex's own base prompt" : `Use the base variant ${quoted(title)}`,
    edits: async (read) => {
      const choice = await assertKeyIsOurs(read, homes)
      // Read under the lock too, so that a delete cannot slip in between.
      if (id !== null) await readVariant(id, read, homes)
      return choice.kind === 'variant' && choice.id === id ? [] : [pointAt(id, homes)]
    },
  }
}

/** Deleting the variant in use goes back to Codex's own prompt, in the same change. */
export async function deleteVariant(id: string, homes: Homes): Promise<Change> {
  const { title } = await readVariant(id, readTextFile, homes)
  return {
    summary: `Delete the base variant ${quoted(title)}`,
    edits: async (read) => {
      const choice = await readChoice(read, homes)
      const isInUse = choice.kind === 'variant' && choice.id === id
      return [
        { kind: 'file', path: variantPath(id, homes), text: null },
        ...(isInUse ? [pointAt(null, homes)] : []),
      ]
    },
  }
}

export async function previewBaseImport(
  read: Read,
  homes: Homes,
  title = IMPORT_TITLE,
): Promise<BaseImport> {
  const choice = await readChoice(read, homes)
  if (choice.kind !== 'foreign') {
    throw new Failure(
      'nothing-to-import',
      'model_instructions_file does not point at a file from elsewhere.',
    )
  }
  const text = await read(choice.path)
  if (text === null) {
    throw new Failure(
      'nothing-to-import',
      `model_instructions_file points at ${choice.path}, which does not exist, so Codex does not start. Restore the file, or remove the key.`,
    )
  }
  // As opencodex imports it, so that both give the same file.
  const body = withUnixLines(withoutBom(text)).replaceAll('\t', '    ')
  const writing = cleanWriting({ title, body })
  const serialized = formatVariant(writing)
  return {
    ...writing,
    sourcePath: choice.path,
    serialized,
    bodyBytes: Buffer.byteLength(writing.body),
    serializedBytes: Buffer.byteLength(serialized),
    hash: sha256(serialized),
  }
}

/** The file that the key pointed at is left as it is. */
export function importBase(
  id: string,
  { title, hash }: { title: string; hash: string },
  homes: Homes,
): Change {
  return {
    summary: `Import the base prompt as the variant ${quoted(title.trim())}`,
    edits: async (read) => {
      const preview = await previewBaseImport(read, homes, title)
      if (preview.hash !== hash) {
        throw new Failure(
          'stale',
          'The file or the title changed since the preview. Look at it again, then confirm.',
        )
      }
      return [await create(id, preview, read, homes), pointAt(id, homes)]
    },
  }
}

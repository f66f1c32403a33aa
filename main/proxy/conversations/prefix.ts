/** The layers at the start of a request, as hashes: enough to say which one changed, and no text. */
import { crc32 } from 'node:zlib'
import { childrenOf, keyOf, OPEN_ARRAY, parseAt, rootOf } from './json-bytes.ts'

const MAX_LEADING_ITEMS = 16

export interface Prefix {
  readonly model: string | null
  readonly folder: string | null
  /** By Codex's label, in request order. */
  readonly layers: ReadonlyMap<string, number>
}

interface Item {
  readonly role?: string
  readonly tools?: unknown
  readonly content?: string | readonly { readonly text?: string }[]
  readonly internal_chat_message_metadata_passthrough?: {
    readonly content_item_kinds?: readonly string[]
  }
}

export function prefixOf(json: Buffer): Prefix {
  const layers = new Map<string, number>()
  let model: string | null = null
  let folder: string | null = null
  const add = (label: string, text: string): void => {
    if (!layers.has(label)) layers.set(label, crc32(text))
    // A copy: a match would keep the whole text that it was cut from alive.
    if (text.startsWith('<environment_context>'))
      folder ??= structuredClone(/<cwd>(.{1,1000}?)<\/cwd>/.exec(text)?.[1]) ?? null
  }
  for (const at of childrenOf(json, rootOf(json)[0])) {
    const key = keyOf(json, at)
    if (key === 'model') model = String(parseAt(json, at)).slice(0, 200)
    if (key === 'instructions') add('model.base_instructions', String(parseAt(json, at)))
    if (key === 'tools') add('tools', JSON.stringify(parseAt(json, at)))
    if (key !== 'input' || json[at] !== OPEN_ARRAY) continue
    addLeadingItems(json, at, add)
    // Going on means reading past the whole conversation, which only top-level tools call for.
    if (layers.has('tools') && model !== null) break
  }
  return { model, folder, layers }
}

function addLeadingItems(
  json: Buffer,
  input: number,
  add: (label: string, text: string) => void,
): void {
  let count = 0
  for (const at of childrenOf(json, input)) {
    const {
      role,
      tools,
      content = [],
      internal_chat_message_metadata_passthrough: metadata,
    } = parseAt(json, at) as Item
    if (++count > MAX_LEADING_ITEMS || (!tools && role !== 'developer' && role !== 'user')) return
    if (tools) add('tools', JSON.stringify(tools))
    const parts = typeof content === 'string' ? [{ text: content }] : content
    for (const [index, { text = '' }] of parts.entries()) {
      const label = metadata?.content_item_kinds?.[index]
      if (label === 'user.text') return
      add(label ?? `unlabelled.${count}.${index + 1}`, text)
    }
  }
}

/** Null when they are the same. */
export function firstChange(before: Prefix, now: Prefix): string | null {
  if (before.model !== now.model) return 'model'
  const labels = new Set([...now.layers.keys(), ...before.layers.keys()])
  return [...labels].find((label) => before.layers.get(label) !== now.layers.get(label)) ?? null
}

/** Edits the PostToolUse groups of a hooks.json, and no other byte of it. */
import { findNodeAtLocation, parseTree, type Node } from 'jsonc-parser'
import { tableFromJson, tableOf } from '../../codex/config-files.ts'
import { Failure } from '../../platform/failure.ts'
import { parseJson } from '../../platform/json.ts'
import type { TomlTable } from '../../platform/toml.ts'

export const EVENT = 'PostToolUse'
const GROUPS = ['hooks', EVENT]

/** Its `hooks` table. */
export function hooksIn(text: string | null, path: string): TomlTable {
  if (text === null) return {}
  let file: TomlTable
  try {
    parseJson(text, path)
    file = tableFromJson(text)
  } catch (error) {
    if (error instanceof Failure) throw error
    throw new Failure(
      'invalid-json',
      `${path} is not valid JSON, which has no comments, trailing commas or byte-order mark, and is never empty. Correct or remove it, then try again.`,
    )
  }
  const types = [[], ['hooks']].map((at) => nodeAt(text, at)?.type ?? 'object')
  const listType = nodeAt(text, GROUPS)?.type ?? 'array'
  if (types.every((type) => type === 'object') && listType === 'array') return tableOf(file.hooks)
  throw new Failure(
    'wrong-shape',
    `${path} must be an object with a "hooks" object, in which each event is a list. Correct it.`,
  )
}

export function appendGroup(text: string | null, group: object): string {
  if (text === null) return `${JSON.stringify({ hooks: { [EVENT]: [group] } }, null, 2)}\n`
  const [list, hooks, root] = [GROUPS, ['hooks'], []].map((path) => nodeAt(text, path))
  const json = JSON.stringify(group)
  if (list) return append(text, list, json)
  const event = `"${EVENT}": [${json}]`
  return hooks ? append(text, hooks, event) : append(text, root!, `"hooks": {${event}}`)
}

/** `path` starts at the list of groups. */
export function replaceAt(text: string, path: readonly (string | number)[], value: object): string {
  const { offset, length } = nodeAt(text, [...GROUPS, ...path])!
  return text.slice(0, offset) + JSON.stringify(value) + text.slice(offset + length)
}

/**
 * What it leaves empty goes too, unless that was in the file from before the group. Null when the
 * whole file goes.
 */
export function removeLastGroup(text: string, original: string | null): string | null {
  let node = nodeAt(text, GROUPS)!.children!.at(-1)!
  for (const path of [GROUPS, ['hooks'], []]) {
    const holder = nodeAt(text, path)!
    if (holder.children!.length > 1 || (original !== null && nodeAt(original, path))) break
    if (!holder.parent) return null
    node = holder.parent
  }
  return remove(text, node)
}

function nodeAt(text: string, path: (string | number)[]): Node | undefined {
  let node = parseTree(text)
  for (const part of path) {
    // Of two keys with one name JSON takes the last, and the library the first.
    const twins = node?.children?.filter(({ children }) => children?.[0]?.value === part)
    if (node?.type === 'object' && twins!.length > 1)
      throw new Failure('wrong-shape', `hooks.json has "${part}" twice. Make one of the two.`)
    node = node && findNodeAtLocation(node, [part])
  }
  return node
}

/** The library's own `modify` would lay out the neighbouring lines anew. */
function append(text: string, holder: Node, json: string): string {
  const last = holder.children!.at(-1)
  if (!last) return text.slice(0, holder.offset + 1) + json + text.slice(holder.offset + 1)
  const before = text.slice(holder.offset, last.offset)
  const end = last.offset + last.length
  return `${text.slice(0, end)},${before.slice(before.trimEnd().length)}${json}${text.slice(end)}`
}

function remove(text: string, node: Node): string {
  const siblings = node.parent!.children!
  const at = siblings.indexOf(node)
  const [previous, next] = [siblings[at - 1], siblings[at + 1]]
  const from = previous ? previous.offset + previous.length : node.offset
  const to = !previous && next ? next.offset : node.offset + node.length
  return text.slice(0, from) + text.slice(to)
}

/** YAML as Codex's parser reads it, where that differs from the standard. */
import { isAlias, isMap, isScalar, isSeq, parseDocument, visit, type Node } from 'yaml'

/** Null is an absent value, or one spelled as YAML's null. */
export type Value = Node | null

/** Thrown for text that Codex cannot parse, or whose shape it refuses. */
export class BadYaml extends Error {}

const UNPRINTABLE = /[^\P{Cc}\t\n\r\x85]|[\ufffe\uffff]/u
const OTHER_LINE_BREAK = /\r(?!\n)|[\x85\u2028\u2029]/g
const QUOTED_OR_LIST = /(?<=^ *[\w-]+:[ \t]+)("(?:[^"\\]|\\[^])*"|'(?:[^']|'')*'|\[[^[\]#]*\])/gm

/** The root node, with aliases resolved. Its ranges are offsets in `text`. */
export function parseYaml(text: string): Value {
  if (UNPRINTABLE.test(text)) throw new BadYaml()
  const source = text.replace(OTHER_LINE_BREAK, '\n')
  // Codex takes a quoted text or a list whose later lines are not indented.
  const unwrapped = (): string =>
    source.replace(QUOTED_OR_LIST, (value) => value.replace(/[\r\n]/g, ' '))
  const document = parsed(source) ?? parsed(unwrapped())
  if (document === null) throw new BadYaml()
  if (source.includes('*')) {
    const anchors = new Map<string, Node>()
    visit(document, {
      Node(_key, node) {
        if (!isAlias(node)) return void (node.anchor && anchors.set(node.anchor, node))
        const anchored = anchors.get(node.source)
        if (anchored === undefined) throw new BadYaml()
        Object.assign(node, { anchored })
      },
    })
  }
  return document.contents
}

function parsed(source: string): ReturnType<typeof parseDocument> | null {
  const options = { schema: 'failsafe', uniqueKeys: false, prettyErrors: false } as const
  const document = parseDocument(source, options)
  // Codex needs no space between a closing quote and a comment.
  const isValid = document.errors.every(({ message }) => message.startsWith('Comments must be'))
  return isValid ? document : null
}

function resolved(value: Value | undefined): Value {
  return isAlias(value) ? (value as typeof value & { anchored: Node }).anchored : (value ?? null)
}

function plainText(value: Value): string | null {
  return isScalar(value) && value.type === 'PLAIN' ? (value.source ?? '') : null
}

/** Null for an absent value and for YAML's null, which only optional values may be. */
export function optional(value: Value | undefined): Value {
  const node = resolved(value)
  return /^(~|null|Null|NULL|)$/.test(plainText(node) ?? '?') && !node?.tag ? null : node
}

/** The named fields of a mapping. Others are ignored, and may repeat. */
export function fieldsOf<Name extends string>(
  value: Value | undefined,
  names: readonly Name[],
): Partial<Record<Name, Value>> {
  const node = resolved(value)
  if (node === null || plainText(node) === '') return {}
  if (!isMap<Value, Value>(node)) throw new BadYaml()
  const fields: Partial<Record<Name, Value>> = {}
  for (const pair of node.items) {
    const key = textOf(pair.key) as Name
    if (key in fields && names.includes(key)) throw new BadYaml()
    if (names.includes(key)) fields[key] = pair.value
  }
  return fields
}

export function itemsOf(value: Value | undefined): Value[] {
  const node = resolved(value)
  if (node === null || plainText(node) === '') return []
  if (!isSeq<Value>(node)) throw new BadYaml()
  return node.items
}

/** Numbers and booleans keep their spelling. */
export function textOf(value: Value | undefined): string {
  const node = resolved(value)
  if (node === null) return ''
  if (!isScalar(node)) throw new BadYaml()
  return node.source ?? ''
}

export function optionalText(value: Value | undefined): string {
  return textOf(optional(value))
}

export function optionalBoolean(value: Value | undefined): boolean | null {
  const node = optional(value)
  if (node === null) return null
  const text = plainText(node) ?? ''
  if (!/^(true|True|TRUE|false|False|FALSE)$/.test(text)) throw new BadYaml()
  return text.toLowerCase() === 'true'
}

/** Null when Codex would refuse what `read` reads. Endless nesting overflows the stack. */
export function unlessBad<Result>(read: () => Result): Result | null {
  try {
    return read()
  } catch (error) {
    if (error instanceof BadYaml || error instanceof RangeError) return null
    throw error
  }
}

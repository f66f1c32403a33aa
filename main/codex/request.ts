import * as z from 'zod/mini'

export const TOOLS = 'tools'
export const BASE_PROMPT = 'model.base_instructions'
/** What we type. It marks where the prompt ends, and is not counted. */
export const FIRST_WORD = 'codex-layers dry run'

export const InputItem = z.object({
  type: z.optional(z.string()),
  role: z.optional(z.string()),
  tools: z.optional(z.array(z.unknown())),
  content: z.optional(z.nullable(z.array(z.object({ text: z.optional(z.string()) })))),
  internal_chat_message_metadata_passthrough: z.optional(
    z.nullable(z.object({ content_item_kinds: z.optional(z.nullable(z.array(z.string()))) })),
  ),
})
export type InputItem = z.infer<typeof InputItem>

export const ModelRequest = z.object({
  model: z.string(),
  instructions: z.optional(z.string()),
  tools: z.optional(z.nullable(z.array(z.unknown()))),
  input: z.array(InputItem),
})
type ModelRequest = z.infer<typeof ModelRequest>

/** One labelled piece of a request. */
export interface Part {
  readonly id: string
  readonly role: string
  readonly text: string
}

export function labelledTexts(item: InputItem): [text: string, label: string | undefined][] {
  const labels = item.internal_chat_message_metadata_passthrough?.content_item_kinds
  return (item.content ?? []).map(({ text = '' }, index) => [text, labels?.[index]])
}

/**
 * A request's layers, in the order that the model reads them. Codex strips its labels for custom
 * providers; `labels` gives them back, by text.
 */
export function partsOf(
  request: Omit<ModelRequest, 'model'>,
  labels: ReadonlyMap<string, string> = new Map(),
): Part[] {
  const parts: Part[] = []
  const addTools = (tools: unknown[]): number =>
    parts.push({ id: TOOLS, role: 'developer', text: JSON.stringify(tools) })
  if (request.tools?.length) addTools(request.tools)
  if (request.instructions)
    parts.push({ id: BASE_PROMPT, role: 'system', text: request.instructions })
  for (const item of request.input) {
    const role = item.role ?? 'developer'
    if (item.tools) addTools(item.tools)
    for (const [text, label] of labelledTexts(item)) {
      if (role === 'user' && text === FIRST_WORD) continue
      // Older versions put the base prompt straight after the tools, and report no label for it.
      const isBase = request.input[0]?.tools !== undefined && parts.length === 1
      parts.push({
        id: label ?? labels.get(text) ?? (isBase ? BASE_PROMPT : labelByTag(text)),
        role,
        text,
      })
    }
  }
  return parts
}

/** With no label at all, a part goes by its opening tag. */
export function labelByTag(text: string): string {
  return `unlabelled.${/^\s*<([\w -]{1,60})>/.exec(text)?.[1]?.replaceAll(' ', '_') ?? 'text'}`
}

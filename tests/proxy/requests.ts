/** Requests shaped as Codex's are. */

export const catalog = (text) => `<skills_instructions>\n## Skills\n${text}\n</skills_instructions>`

export const CATALOG_LABEL = 'host_skills.instructions'

/** `parts` are `[label, text]`. */
export function message(role, ...parts) {
  return {
    type: 'message',
    role,
    content: parts.map(([, text]) => ({ type: 'input_text', text })),
    internal_chat_message_metadata_passthrough: {
      content_item_kinds: parts.map(([label]) => label),
      content_item_metadata: parts.map(([label]) => ({ provenance: { type: label } })),
    },
  }
}

export const listing = (text) => message('developer', [CATALOG_LABEL, catalog(text)])
export const prompt = (text) => message('user', ['user.text', text])

export function requestBody(input, { thread = 'thread', window = 0, ...fields } = {}) {
  const identity = thread && { thread_id: thread, 'x-codex-window-id': `${thread}:${window}` }
  return {
    model: 'm1',
    ...fields,
    input,
    stream: true,
    client_metadata: { session_id: 'root', ...identity },
  }
}

/** A request with one catalog, as JSON. */
export const turn = (text, options) =>
  JSON.stringify(requestBody([listing(text), prompt('hello')], options))

import type { Warning } from '../types.ts'
import type { Passage, Span } from './passage.ts'

const WORD = /[A-Za-z_][\w-]*(?:\.[A-Za-z_][\w-]*)?/g
const TOOL_PREFIX = /^(?:functions|tools)\./

export function* toolMentions(passage: Passage, toolNames: readonly string[]): Generator<Warning> {
  const names = new Set(toolNames)
  for (const span of passage.find(WORD)) {
    const name = names.has(span.words) ? span.words : span.words.replace(TOOL_PREFIX, '')
    if (!names.has(name) || /[./]/.test(passage.text.charAt(span.from - 1))) continue
    const isPlainWord = /^[a-z]+$/i.test(span.words)
    if (isPlainWord && !isCalledTool(passage, span)) continue
    yield {
      kind: 'tool-name',
      from: span.to - name.length,
      to: span.to,
      message: `Codex defines the tool ${name} itself. A layer cannot add, remove or redefine a tool, and the names change with the model and version. Say what you want done instead.`,
    }
  }
}

/** `wait` and `exec` are also English and shell, so they count only next to the word "tool". */
function isCalledTool(passage: Passage, span: Span): boolean {
  const after = passage.text.slice(span.to, span.to + 12)
  const before = passage.text.slice(Math.max(0, span.from - 16), span.from)
  return (
    /^[`*"']{0,2} (?:tool\b|도구|툴)/i.test(after) ||
    (/\btool(?::| called| named)? [`*"']{1,2}$/i.test(before) && /^[`*"']/.test(after))
  )
}

import type { Tool } from './types.ts'

/** A tool before it has been weighed. */
export interface ToolText extends Pick<Tool, 'name' | 'namespace' | 'text'> {
  readonly nested: readonly ToolText[]
}

interface Definition {
  readonly type?: string
  readonly name?: string
  readonly description?: string
  readonly tools?: readonly Definition[]
}

// In code mode, `exec` describes the tools that scripts can call, each under such a heading.
const NESTED_TOOL = /^(?:## (\S+)\n(?:(?!#).*\n)*)?### `([^`\n]+)`.*$/gm

/** Splits the `tools` layer into single tools. */
export function splitTools(json: string): ToolText[] {
  const split = (definition: Definition, namespace: string | null): ToolText[] => {
    const name = definition.name ?? definition.type ?? 'unnamed'
    if (Array.isArray(definition.tools)) {
      return (definition.tools as Definition[]).flatMap((tool) => split(tool, name))
    }
    const nested = nestedTools(definition.description ?? '')
    return [{ name, namespace, text: JSON.stringify(definition), nested }]
  }
  return (JSON.parse(json) as Definition[]).flatMap((definition) => split(definition, null))
}

function nestedTools(description: string): ToolText[] {
  const headings = [...description.matchAll(NESTED_TOOL)]
  return headings.map((heading, index) => ({
    name: heading[2] ?? '',
    namespace: heading[1] ?? null,
    text: description.slice(heading.index, headings[index + 1]?.index),
    nested: [],
  }))
}

export function textsOf(tools: readonly ToolText[]): string[] {
  return tools.flatMap((tool) => [tool.text, ...textsOf(tool.nested)])
}

export function weighTools(tools: readonly ToolText[], tokensOf: (text: string) => number): Tool[] {
  return tools.map((tool) => ({
    ...tool,
    bytes: Buffer.byteLength(tool.text),
    tokens: tokensOf(tool.text),
    nested: weighTools(tool.nested, tokensOf),
  }))
}

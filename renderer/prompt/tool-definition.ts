import type { Entry } from './rows.ts'

interface Schema {
  readonly type?: unknown
  readonly description?: unknown
  readonly enum?: unknown
  readonly required?: unknown
  readonly items?: Schema | null
  readonly properties?: Record<string, Schema | null> | null
}

interface Parameter {
  /** Dotted for the fields of an object, with `[]` for the items of an array. */
  readonly name: string
  readonly type: string
  readonly isRequired: boolean
  readonly description: string
}

interface Definition {
  readonly description: string
  readonly parameters: readonly Parameter[]
}

/** Null for a nested tool, whose text is prose and not JSON. */
export function readDefinition({ tool, depth }: Entry): Definition | null {
  if (!tool || depth > 1) return null
  const { description, parameters } = JSON.parse(tool.text) as Schema & { parameters?: Schema }
  return { description: textOf(description), parameters: parametersOf(parameters, '') }
}

// An MCP server may publish any JSON as a schema, so no field's type is taken on trust.
function parametersOf(schema: Schema | null | undefined, prefix: string): Parameter[] {
  return Object.entries(schema?.properties ?? {}).flatMap(([key, property]) => [
    {
      name: prefix + key,
      type: typeOf(property),
      isRequired: Array.isArray(schema?.required) && schema.required.includes(key),
      description: textOf(property?.description),
    },
    ...parametersOf(property, `${prefix}${key}.`),
    ...parametersOf(property?.items, `${prefix}${key}[].`),
  ])
}

function typeOf(schema: Schema | null): string {
  if (Array.isArray(schema?.enum))
    return schema.enum.map((value) => JSON.stringify(value)).join(' | ')
  if (schema?.items) return `array of ${typeOf(schema.items) || 'values'}`
  return [schema?.type].flat().map(textOf).join(' | ')
}

function textOf(value: unknown): string {
  return typeof value === 'string' ? value : ''
}

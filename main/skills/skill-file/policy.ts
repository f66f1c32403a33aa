import {
  BadYaml,
  fieldsOf,
  itemsOf,
  optional,
  optionalBoolean,
  optionalText,
  parseYaml,
  textOf,
  unlessBad,
  type Value,
} from './yaml.ts'

export interface Policy {
  readonly allowsImplicit: boolean
  readonly isForCodex: boolean
}

export const NO_POLICY: Policy = { allowsImplicit: true, isForCodex: true }

const PRODUCT = /^(codex|chatgpt|atlas|CODEX|CHATGPT|ATLAS)$/
const INTERFACE_TEXTS = [
  'display_name',
  'short_description',
  'icon_small',
  'icon_large',
  'brand_color',
  'default_prompt',
]
const TOOL_TEXTS = ['type', 'value', 'description', 'transport', 'command', 'url']

/** Reads agents/openai.yaml. Null when a fault anywhere in it makes Codex ignore all of it. */
export function readPolicy(text: string): Policy | null {
  return unlessBad(() => {
    const file = fieldsOf(parseYaml(text), ['interface', 'dependencies', 'policy'])
    checkTexts(optional(file.interface), INTERFACE_TEXTS)
    const { tools } = fieldsOf(optional(file.dependencies), ['tools'])
    for (const tool of itemsOf(tools)) checkTexts(tool, TOOL_TEXTS)

    const policy = fieldsOf(optional(file.policy), ['allow_implicit_invocation', 'products'])
    const products = itemsOf(policy.products).map(textOf)
    if (!products.every((product) => PRODUCT.test(product))) throw new BadYaml()
    return {
      allowsImplicit: optionalBoolean(policy.allow_implicit_invocation) ?? true,
      isForCodex: products.length === 0 || products.some((name) => /codex/i.test(name)),
    }
  })
}

function checkTexts(mapping: Value, names: readonly string[]): void {
  for (const value of Object.values(fieldsOf(mapping, names))) optionalText(value)
}

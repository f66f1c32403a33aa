/** A setup as a list for people, and how two of them differ. */
import { basename, dirname } from 'node:path'
import { parseVariant } from '../instructions/variant-files.ts'
import { formatKey } from '../platform/toml.ts'
import { findAddOn, keyOfAddOn, type Contents, type Live } from './contents.ts'
import { PROMPT_KEYS, type Scalar } from './keys.ts'
import type { Choice, Departure, SetupComparison } from './types.ts'

type Difference = SetupComparison['choices'][number]

const ADD_ON_NAMES = { mcp_servers: 'MCP server', plugins: 'Plugin' }
const NOT_OURS = 'set elsewhere'

export function choicesOf(contents: Contents): Choice[] {
  return [...byIdentity(contents).values()]
}

export function differencesOf(before: Contents, after: Contents): Difference[] {
  const [olds, news] = [byIdentity(before), byIdentity(after)]
  return [...new Map([...olds, ...news])].flatMap(([identity, choice]) => {
    const { kind, name, key } = choice
    const [old, now] = [olds.get(identity), news.get(identity)]
    // Two variants may have one title.
    const isSame = kind === 'base' ? before.base?.id === after.base?.id : old?.value === now?.value
    const changesSafety = !!(old?.changesSafety || now?.changesSafety)
    const values = { before: old?.value ?? null, after: now?.value ?? null }
    return isSame ? [] : { kind, name, key, changesSafety, ...values }
  })
}

export function departuresOf(contents: Contents, live: Live): Departure[] {
  const wanted = appliedTo(contents, live)
  const isLacking = (part: 'layers' | 'base'): boolean =>
    contents[part] !== undefined && live.contents[part] === undefined
  const blocked = (kind: 'layer' | 'base', name: string, state: string): Departure[] => {
    const value = choicesOf(wanted).find((choice) => choice.kind === kind)?.value ?? null
    return [{ kind, name, key: null, value, live: state, changesSafety: false }]
  }
  const departures = differencesOf(live.contents, wanted)
    .filter(({ kind }) => kind !== 'base' || !isLacking('base'))
    .map(({ before, after, ...choice }) => ({ ...choice, value: after, live: before }))
  return [
    ...departures,
    ...(isLacking('layers') ? blocked('layer', 'Instructions', NOT_OURS) : []),
    ...(isLacking('base')
      ? blocked('base', 'Base prompt', live.choice.kind === 'missing' ? 'missing' : NOT_OURS)
      : []),
  ]
}

/** The state that using a setup would leave. */
export function appliedTo(contents: Contents, { contents: live }: Live): Contents {
  return {
    ...contents,
    addOns: live.addOns.map((addOn) => findAddOn(contents.addOns, addOn) ?? addOn),
    layers: contents.layers ?? live.layers,
    base: contents.base === undefined ? live.base : contents.base,
  }
}

function byIdentity({ keys, skills, addOns, layers = [], base }: Contents): Map<string, Choice> {
  const choices = new Map<string, Choice>()
  const add = (
    identity: string,
    choice: Pick<Choice, 'kind' | 'name' | 'value'> & Partial<Choice>,
  ) => choices.set(`${choice.kind} ${identity}`, { key: null, changesSafety: false, ...choice })

  for (const { id, name, changesSafety } of PROMPT_KEYS) {
    const value = keys[id]
    if (value === undefined) continue
    add(id, { kind: 'key', name, key: id, value: show(value), changesSafety: changesSafety(value) })
  }
  for (const addOn of addOns.filter(({ enabled }) => enabled === false)) {
    const key = formatKey(keyOfAddOn(addOn))
    add(key, { kind: 'key', name: `${ADD_ON_NAMES[addOn.table]} ${addOn.name}`, key, value: 'off' })
  }
  for (const { path, name, enabled } of skills) {
    const shown = String(name ?? basename(dirname(String(path))))
    add(JSON.stringify([path, name]), { kind: 'skill', name: shown, value: show(enabled) })
  }
  layers.forEach(({ id, title }, index) =>
    add(id, { kind: 'layer', name: title, value: `on, number ${index + 1}` }),
  )
  if (base)
    add('', { kind: 'base', name: 'Base prompt', value: parseVariant(base.id, base.text).title })
  return choices
}

function show(value: Scalar): string {
  if (typeof value === 'boolean') return value ? 'on' : 'off'
  return value === '' ? 'empty' : String(value)
}

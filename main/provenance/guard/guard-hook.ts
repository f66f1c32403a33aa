/**
 * Adds the guard to the user's hooks, and takes it out. Codex records trust by a hook's position,
 * so ours goes last and no other ever moves. Trust itself is never written.
 */
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import type { Change, Edit, Read } from '../../changes/change.ts'
import type { History } from '../../changes/history.ts'
import { tableOf, userConfigPath } from '../../codex/config-files.ts'
import { Failure } from '../../platform/failure.ts'
import type { Homes } from '../../platform/homes.ts'
import type { Command } from '../../platform/self.ts'
import { parseToml, sameValue, type TomlTable, type TomlValue } from '../../platform/toml.ts'
import { hookCommands, programsOf } from './hook-command.ts'
import { appendGroup, EVENT, hooksIn, removeLastGroup, replaceAt } from './hooks-json.ts'

const MATCHER = '^(apply_patch|Bash)$'
const TIMEOUT_SECONDS = 15

interface Place {
  readonly path: string
  readonly text: string | null
  readonly hasHooks: boolean
  readonly groups: readonly TomlTable[]
  /** Where ours is. */
  readonly own: {
    readonly group: number
    readonly handler: number
    readonly isStale: boolean
  } | null
}

/** Codex complains of hooks in both of the user's files, so ours joins those that are there. */
export async function findGuardHook(read: Read, homes: Homes): Promise<Place> {
  const [jsonPath, tomlPath] = [join(homes.codex, 'hooks.json'), userConfigPath(homes)]
  const [jsonText, tomlText] = await Promise.all([read(jsonPath), read(tomlPath)])
  const json = placeOf(jsonPath, jsonText, hooksIn(jsonText, jsonPath))
  const toml = placeOf(tomlPath, tomlText, tableOf(parseToml(tomlText ?? '', tomlPath).hooks))
  return !json.own && (toml.own || (toml.hasHooks && !json.hasHooks)) ? toml : json
}

export function guardHookChange(
  isOn: boolean,
  self: Command,
  homes: Homes,
  history: History,
): Change {
  return {
    summary: `${isOn ? 'Add' : 'Remove'} the provenance guard hook`,
    edits: async (read) => {
      const place = await findGuardHook(read, homes)
      return isOn ? adding(place, self) : removing(place, history)
    },
  }
}

export async function guardRemovalEdits(
  read: Read,
  homes: Homes,
  history: History,
): Promise<Edit[]> {
  return removing(await findGuardHook(read, homes), history)
}

function placeOf(path: string, text: string | null, hooks: TomlTable): Place {
  const list = hooks[EVENT] === undefined ? [] : hooks[EVENT]
  if (!Array.isArray(list))
    throw new Failure('wrong-shape', `hooks.${EVENT} in ${path} must be a list. Correct it.`)
  const groups = list.map(tableOf)
  const [own = null] = groups.flatMap((entry, group) =>
    handlersOf(entry).flatMap(({ command }, handler) => {
      const programs = programsOf(command)
      return programs ? { group, handler, isStale: !programs.every(existsSync) } : []
    }),
  )
  const hasHooks = Object.values(hooks).some((value) => Array.isArray(value) && value.length > 0)
  return { path, text, hasHooks, groups, own }
}

function handlersOf({ hooks }: TomlTable): TomlTable[] {
  return Array.isArray(hooks) ? hooks.map(tableOf) : []
}

function adding(place: Place, self: Command): Edit[] {
  const { own, groups, text } = place
  const handler = { type: 'command', ...hookCommands(self), timeout: TIMEOUT_SECONDS }
  if (!own) {
    const group = { matcher: MATCHER, hooks: [handler] }
    return editOf(place, [...groups, group], () => appendGroup(text, group))
  }
  if (!own.isStale) return []
  return withHandlers(place, own.group, handlersOf(groups[own.group]!).with(own.handler, handler))
}

function removing(place: Place, history: History): Edit[] {
  const { own, groups, text, path } = place
  if (!own) return []
  const group = groups[own.group]!
  const handlers = handlersOf(group)
  if (own.handler < handlers.length - 1) {
    throw new Failure(
      'hook-in-shared-group',
      `In ${path} another hook follows the guard in its group, and would lose its trust. Switch the guard off with /hooks in Codex, or remove it by hand.`,
    )
  }
  if (handlers.length === 1 && own.group === groups.length - 1)
    return editOf(place, groups.slice(0, -1), () =>
      removeLastGroup(text!, withoutGuard(path, history)),
    )
  // An empty group keeps the later ones in their positions.
  return withHandlers(place, own.group, handlers.slice(0, -1))
}

/** hooks.json as it was when the guard was last added. */
function withoutGuard(path: string, history: History): string | null {
  for (const { before } of history.stepsOf(path))
    if (!placeOf(path, before, hooksIn(before, path)).own) return before
  return null
}

function withHandlers(place: Place, index: number, hooks: TomlTable[]): Edit[] {
  const { groups, text } = place
  return editOf(place, groups.with(index, { ...groups[index], hooks }), () =>
    replaceAt(text!, [index, 'hooks'], hooks),
  )
}

function editOf({ path }: Place, groups: TomlValue[], editJson: () => string | null): Edit[] {
  if (path.endsWith('.toml'))
    return [
      { kind: 'key', path, key: ['hooks', EVENT], value: groups.length > 0 ? groups : undefined },
    ]
  const text = editJson()
  if (sameValue(hooksIn(text, path)[EVENT] ?? [], groups)) return [{ kind: 'file', path, text }]
  throw new Failure('wrong-shape', `${path} has "hooks" or "${EVENT}" twice. Remove one by hand.`)
}

/** `skills.catalog_refresh`, in the config.json that we share with opencodex. */
import { join, resolve } from 'node:path'
import type { Change } from '../changes/change.ts'
import { BOM, withoutBom } from '../platform/bom.ts'
import { Failure } from '../platform/failure.ts'
import { readTextFile } from '../platform/files.ts'
import { notValidJson, parseJson } from '../platform/json.ts'
import type { Environment, Homes } from '../platform/homes.ts'
import type { CatalogRefresh } from './types.ts'

export function refreshSettingPath(env: Environment, homes: Homes): string {
  return resolve(env.OPENCODEX_HOME || join(homes.user, '.opencodex'), 'config.json')
}

export async function readRefresh(path: string): Promise<CatalogRefresh> {
  const value = skillsIn(await readTextFile(path), path).catalog_refresh
  if (value === undefined || value === 'per_session' || value === 'per_turn')
    return value ?? 'per_session'
  throw new Failure(
    'bad-catalog-refresh',
    `skills.catalog_refresh in ${path} is ${JSON.stringify(value).slice(0, 60)}. It must be "per_session" or "per_turn".`,
  )
}

/** A file that is missing or blank is an empty object. */
function jsonOf(text: string | null): string {
  return text?.trim() ? withoutBom(text) : '{\n}\n'
}

function skillsIn(text: string | null, path: string): Record<string, unknown> {
  const isObject = (value: unknown): value is Record<string, unknown> =>
    typeof value === 'object' && value !== null && !Array.isArray(value)
  let config: unknown
  try {
    config = parseJson(jsonOf(text), path)
  } catch (error) {
    if (error instanceof Failure) throw error
    throw new Failure(
      'invalid-json',
      `${path} is ${notValidJson(error)}. Correct it, then try again.`,
    )
  }
  const skills = isObject(config) ? { skills: {}, ...config }.skills : null
  if (isObject(skills)) return skills
  throw new Failure(
    'wrong-shape',
    `${path} must be an object, and so must "skills" in it. Correct it by hand.`,
  )
}

/** Changes that one value, and leaves every other byte. */
export function refreshChange(value: CatalogRefresh, path: string): Change {
  return {
    summary: `Set skills.catalog_refresh to ${value}`,
    edits: async (read) => {
      const file = await read(path)
      if ((skillsIn(file, path).catalog_refresh ?? 'per_session') === value) return []
      const { applyEdits, modify } = await import('jsonc-parser')
      const bom = file?.startsWith(BOM) ? BOM : ''
      const json = jsonOf(file)
      const edits = modify(json, ['skills', 'catalog_refresh'], value, {
        getInsertionIndex: () => 0,
      })
      // Its own formatter would also rewrite the neighbouring lines.
      const laidOut = edits.map((edit) => {
        if (edit.length > 0 || !edit.content.includes('catalog_refresh')) return edit
        const indent = /^\r?\n[ \t]*/.exec(json.slice(edit.offset))?.[0] ?? ''
        return { ...edit, content: indent + (/^\r?\n$/.test(indent) ? '  ' : '') + edit.content }
      })
      const text = bom + applyEdits(json, laidOut)
      if (skillsIn(text, path).catalog_refresh === value) return [{ kind: 'file', path, text }]
      throw new Failure(
        'wrong-shape',
        `${path} has "skills" or "catalog_refresh" twice. Remove one by hand.`,
      )
    },
  }
}

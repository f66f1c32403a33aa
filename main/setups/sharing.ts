/** What has to change, or stay behind, when a setup leaves this machine. */
import { basename, dirname } from 'node:path'
import { quoted } from '../instructions/text.ts'
import { Failure } from '../platform/failure.ts'
import { readTextFile } from '../platform/files.ts'
import { resolveUserPath, type Homes } from '../platform/homes.ts'
import { findSecrets } from '../platform/secrets.ts'
import { readWording } from '../skills/skill-file/frontmatter.ts'
import { Prefixes } from '../skills/discovery/manifests.ts'
import { canonical } from '../changes/target.ts'
import type { Contents, SkillRule } from './contents.ts'

/** Refuses a text with a credential in it, and writes the user's home folder as `~`. */
export function withSharedTexts(contents: Contents, homes: Homes): Contents {
  const home = homes.user
    .replace(/[\\/]$/, '')
    // A Windows path is also written with forward slashes, doubled backslashes or in lower case.
    .replace(/[^\w/]/g, (sign) => (sign === '\\' ? String.raw`(?:/|\\{1,2})` : `\\${sign}`))
  const flags = homes.user.includes('\\') ? 'gi' : 'g'
  const shared = (text: string, holder: string): string => {
    const [secret] = findSecrets(text)
    if (secret) {
      throw new Failure(
        'holds-secret',
        `${holder} holds what looks like ${secret.what}. Remove it before you share the setup.`,
      )
    }
    return home
      ? text.replace(new RegExp(`(?<![\\w.-])${home}(?![\\w-]|\\.\\w)`, flags), '~')
      : text
  }
  const { keys, layers, base } = contents
  return {
    ...contents,
    keys: Object.fromEntries(
      Object.entries(keys).map(([id, value]) => [
        id,
        typeof value === 'string' ? shared(value, id) : value,
      ]),
    ),
    layers: layers?.map(({ id, title, body }) => {
      const holder = `The layer ${quoted(title)}`
      return { id, title: shared(title, holder), body: shared(body, holder) }
    }),
    base: base && { ...base, text: shared(base.text, 'The base variant') },
  }
}

/** A path means nothing on another machine, so each skill goes by the name that Codex gives it. */
export async function namesOfSkillsOff(
  rules: readonly SkillRule[],
  homes: Homes,
): Promise<string[]> {
  const prefixes = new Prefixes()
  const nameAt = async (written: string): Promise<string | undefined> => {
    if (basename(written) !== 'SKILL.md') return undefined
    const path = canonical(resolveUserPath(written, homes.codex, homes.user))
    const folder = dirname(path)
    const wording = readWording((await readTextFile(path).catch(() => '')) ?? '', basename(folder))
    if (typeof wording === 'string') return basename(folder)
    const prefix = await prefixes.of(folder)
    return prefix ? `${prefix}:${wording.name}` : wording.name
  }
  const off = new Set<string>()
  for (const rule of rules) {
    // Codex ignores an entry that has both.
    const name =
      rule.path === undefined ? rule.name?.trim() : !rule.name && (await nameAt(rule.path))
    if (name) off[rule.enabled ? 'delete' : 'add'](name)
  }
  return [...off]
}

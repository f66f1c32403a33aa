/** Codex has dropped `profile = "x"` and `[profiles.x]` for `x.config.toml`, and refuses the old form. */
import { join } from 'node:path'
import type { Change, Edit } from '../changes/change.ts'
import { editToml } from '../changes/toml/edit.ts'
import { keyOf, readSyntax, startsWith } from '../changes/toml/syntax.ts'
import { applySplices, lineStart, nextLine, withEndedLines } from '../changes/toml/text.ts'
import { tableOf, userConfigPath } from '../codex/config-files.ts'
import { Failure } from '../platform/failure.ts'
import type { Homes } from '../platform/homes.ts'
import { formatKey, parseToml, sameValue, valueAt } from '../platform/toml.ts'
import { profileNameFor } from '../setups/names.ts'

export function migrationChange(homes: Homes): Change {
  const path = userConfigPath(homes)
  return {
    summary: 'Move the profiles into files of their own',
    edits: async (read) => {
      let text = await read(path)
      if (text === null) return []
      const edits: Edit[] = []
      for (const name of Object.keys(tableOf(parseToml(text, path).profiles))) {
        const file = join(homes.codex, `${profileNameFor(name, name)}.config.toml`)
        if ((await read(file)) !== null)
          throw new Failure('file-exists', `${file} exists already. Move it away, then try again.`)
        const { rest, moved } = cutOut(name, text, path)
        edits.push({ kind: 'file', path: file, text: moved })
        text = rest
      }
      const rest = editToml(text, { key: ['profile'], value: undefined }, path)
      return [...edits, { kind: 'file', path, text: rest }]
    },
  }
}

/** The profile's sections move as they are written, with their comments. */
function cutOut(name: string, config: string, path: string): { rest: string; moved: string } {
  const key = ['profiles', name]
  let moved = ''
  const rest = withEndedLines(config, (text) => {
    const sections = readSyntax(text, key, path).sections.filter(({ resolvedKey }) =>
      startsWith(resolvedKey, key),
    )
    const cuts = sections.map((section) => {
      const [start, end] = [lineStart(text, section.range[0]), nextLine(text, section.range[1])]
      const [from, to] = section.key.range
      const below = keyOf(section).slice(key.length)
      if (below.length > 0)
        moved += text.slice(start, from) + formatKey(below) + text.slice(to, end)
      // Keys of the root stand before any table.
      else moved = text.slice(text.indexOf(']', to) + 1, end).trimStart() + moved
      return { start, end, text: '' }
    })
    return applySplices(text, cuts)
  })
  const isWhole = sameValue(parseToml(moved, path), valueAt(parseToml(config, path), key))
  if (isWhole && valueAt(parseToml(rest, path), key) === undefined) return { rest, moved }
  throw new Failure(
    'toml-not-editable',
    `In ${path}, ${formatKey(key)} is written inline or with dotted keys, so nothing was moved. Put its keys under a [${formatKey(key)}] header at the end of the file, then try again.`,
  )
}

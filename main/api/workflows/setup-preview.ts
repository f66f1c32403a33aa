import { parseVariant } from '../../instructions/variant-files.ts'
import { findWarnings } from '../../instructions/warnings/index.ts'
import { readTextFile } from '../../platform/files.ts'
import { inTurns } from '../../platform/turns.ts'
import { choicesOf, departuresOf } from '../../setups/choices.ts'
import { findAddOn, readLive, type Contents, type Live } from '../../setups/contents.ts'
import { parseSetup } from '../../setups/file.ts'
import type { SetupImport } from '../../setups/types.ts'
import type { Target } from '../../stack/types.ts'
import type { Client } from '../client.ts'
import { toolNamesFor } from './reading.ts'
import { readSkills } from './skills-reading.ts'

export async function previewImport(
  text: string,
  target: Target,
  client: Client,
): Promise<SetupImport> {
  const { homes, setups } = client.services
  const live = await readLive(readTextFile, homes)
  const { name, contents } = await parseSetup(text, live, homes)
  const { layers = [], base } = contents
  const toolNames = await toolNamesFor(target, client)
  const texts = [
    ...layers.map(({ title, body }) => ({ kind: 'layer' as const, title, body })),
    // The heading of a variant reaches the model too.
    ...(base
      ? [{ kind: 'base' as const, title: parseVariant(base.id, base.text).title, body: base.text }]
      : []),
  ]
  const checked = []
  for (const one of texts) {
    const kind = one.kind === 'base' ? 'variant' : 'layer'
    checked.push({ ...one, warnings: await inTurns(findWarnings(one.body, { toolNames, kind })) })
  }
  return {
    name,
    isNameTaken: setups.has(name),
    choices: choicesOf(contents),
    texts: checked,
    notes: await notesOn(contents, live, target, client),
  }
}

async function notesOn(
  contents: Contents,
  live: Live,
  target: Target,
  client: Client,
): Promise<string[]> {
  const { skills, addOns } = contents
  const found = skills.length > 0 ? (await readSkills(target, client, client.closed)).found : []
  const installed = new Set(found.map(({ name }) => name))
  const lacking = [
    ...skills.flatMap(({ name = '' }) => (installed.has(name) ? [] : `skill “${name}”`)),
    ...addOns
      .filter((addOn) => !findAddOn(live.contents.addOns, addOn))
      .map(({ table, name }) => `${table === 'plugins' ? 'plugin' : 'MCP server'} “${name}”`),
  ]
  return [
    ...departuresOf(contents, live)
      .filter(({ changesSafety }) => changesSafety)
      .map(
        ({ name, live: now, value }) =>
          `Using it changes ${name} from ${now ?? 'the default'} to ${value ?? 'the default'}, which bears on safety.`,
      ),
    ...lacking.map((what) => `It switches off the ${what}, which you do not have.`),
  ]
}

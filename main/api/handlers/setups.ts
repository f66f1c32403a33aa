import { quoted } from '../../instructions/text.ts'
import { readTextFile } from '../../platform/files.ts'
import { departuresOf } from '../../setups/choices.ts'
import { readLive, savable, asOfNow } from '../../setups/contents.ts'
import { profileNameFor } from '../../setups/names.ts'
import { readSetups } from '../../setups/reading.ts'
import type { Saved } from '../../setups/store.ts'
import type { Setups } from '../../setups/types.ts'
import { useChange } from '../../setups/use.ts'
import type { Client, Handlers } from '../client.ts'
import type { CallName } from '../contract.ts'
import { changePrompt, write } from '../workflows/writing.ts'

// The tray reads the setups at every start, and needs none of these.
const comparison = () => import('../workflows/setup-comparison.ts')
const file = () => import('../../setups/file.ts')

export const handlers: Handlers<Extract<CallName, `setup${string}`>> = {
  'setups.read': (_input, { services }) => readSetups(services.setups, services.homes),

  async 'setup.save'({ name, replace }, client) {
    const { setups, homes } = client.services
    setups.put(name, savable(await readLive(readTextFile, homes)), replace)
    setups.noteLast(name)
    return announced(client)
  },

  'setup.rename'({ name, to }, client) {
    client.services.setups.rename(name, to)
    return announced(client)
  },

  'setup.delete'({ name }, client) {
    client.services.setups.delete(name)
    return announced(client)
  },

  async 'setup.use'(request, client) {
    const { services } = client
    const { name, contents } = await open(request.name, client)
    const risky = departuresOf(contents, await readLive(readTextFile, services.homes))
      .filter(({ changesSafety }) => changesSafety)
      .map((departure) => departure.name)
    const warning = risky.length > 0 ? `, which bears on safety: ${risky.join(', ')}` : ''
    const { history } = await services.writer()
    const change = useChange(
      `Use the setup ${quoted(name)}${warning}`,
      contents,
      services.homes,
      history,
    )
    const changed = await changePrompt(change, request, client)
    if (!request.dryRun) {
      services.setups.noteLast(name)
      client.announceToAll({ changed: 'setups' })
    }
    return changed
  },

  'setup.cost': async ({ target, name }, client) =>
    (await comparison()).costOf((await open(name, client)).contents, target, client),

  async 'setup.compare'({ target, before, after }, client) {
    const side = async (name: string | null) =>
      name === null ? null : (await open(name, client)).contents
    return (await comparison()).compareSetups(await side(before), await side(after), target, client)
  },

  async 'setup.write'({ target, to, profile, dryRun, ...request }, client) {
    const { services, closed: signal } = client
    const [{ profileDestination, projectDestination }, { planWrite }] = await Promise.all([
      import('../../setups/destination.ts'),
      import('../../setups/write.ts'),
    ])
    const { name, contents } = await open(request.name, client)
    const destination = await (to === 'project'
      ? projectDestination(target, services)
      : profileDestination(profileNameFor(name, profile), target, services))
    const measuring = { measurer: services.measurer, homes: services.homes, signal }
    const { change, ...remarks } = await planWrite(name, contents, destination, measuring)
    return { ...(await write(change, dryRun, client)), path: destination.path, ...remarks }
  },

  async 'setup.export'(request, client) {
    const { name, contents } = await open(request.name, client)
    const text = await (await file()).formatSetup(name, contents, client.services.homes)
    return { name: `${name.replace(/[^\p{L}\p{M}\p{N}]+/gu, '-')}.setup.json`, text }
  },

  'setup.previewImport': async ({ target, text }, client) =>
    (await import('../workflows/setup-preview.ts')).previewImport(text, target, client),

  async 'setup.import'({ text, name, replace }, client) {
    const { setups, homes } = client.services
    const live = await readLive(readTextFile, homes)
    setups.put(name, (await (await file()).parseSetup(text, live, homes)).contents, replace)
    return announced(client)
  },
}

async function open(name: string, { services: { setups, homes } }: Client): Promise<Saved> {
  const saved = setups.find(name)
  const live = await readLive(readTextFile, homes)
  return { ...saved, contents: await asOfNow(saved.contents, live, readTextFile, homes) }
}

function announced(client: Client): Promise<Setups> {
  client.announceToAll({ changed: 'setups' })
  return readSetups(client.services.setups, client.services.homes)
}

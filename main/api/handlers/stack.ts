import { isDeepStrictEqual } from 'node:util'
import { userConfigPath } from '../../codex/config-files.ts'
import { watchPoints } from '../../codex/survey.ts'
import { Failure } from '../../platform/failure.ts'
import { featuresOf } from '../../stack/features.ts'
import { differenceOf } from '../../stack/rows.ts'
import { flagOf, readToggle } from '../../stack/toggles.ts'
import type { Target } from '../../stack/types.ts'
import type { Client, Handlers } from '../client.ts'
import { lookNow, readStack } from '../workflows/reading.ts'
import { changePrompt } from '../workflows/writing.ts'

type Calls = 'stack.read' | 'stack.watch' | 'features.read' | 'toggle.effect' | 'toggle.set'

export const handlers: Handlers<Calls> = {
  'stack.read': (request, client) => {
    if (request.accept === 'last') return readStack(request, client, client.closed)
    return readStack(request, client, client.supersede(request.startMcp ? 'mcp' : 'stack'))
  },

  'stack.watch': async ({ target }, client) => {
    // Thousands of skills take seconds to watch, so a second view shares the first one's watch.
    if (!client.watched || !isDeepStrictEqual(client.watched.target, target))
      client.watched = { target, started: watch(target, client) }
    await client.watched.started.catch((error: unknown) => {
      client.watched = undefined
      throw error
    })
    return null
  },

  'features.read': async ({ target }, client) => featuresOf(await lookNow(target, client)),

  'toggle.effect': async ({ target, id }, client) => {
    const { measurer, homes } = client.services
    const { withToggle } = await import('../../stack/switching.ts')
    const { survey, measurement } = await measurer.measure(target, client.closed)
    const config = { user: survey.user.table, profile: null, others: measurement.otherLayers }
    const { isOn } = readToggle(id, config, measurement)
    const overlay = await withToggle(id, isOn ? 'off' : 'on', homes)
    const after = await measurer.measure({ ...target, overlay }, client.closed)
    return differenceOf(measurement, after.measurement)
  },

  'toggle.set': async ({ target, id, value, revision, dryRun }, client) => {
    const { homes } = client.services
    const { toggleChange } = await import('../../stack/switching.ts')
    if (value !== 'default') await assertFlagIsKnown(id, target, client)
    client.lastToggle = id
    const expected = revision === undefined ? undefined : { [userConfigPath(homes)]: revision }
    return changePrompt({ ...toggleChange(id, value, homes), expected }, { target, dryRun }, client)
  },
}

async function watch(target: Target, client: Client): Promise<void> {
  const { services } = client
  const { instructionWatchPoints } = await import('../../instructions/watch-points.ts')
  await Promise.all([
    client.watch('prompt', () => watchPoints(target, services)),
    client.watch('instructions', () => instructionWatchPoints(services.homes)),
    client.watch('setups', () => Promise.resolve(services.setups.watchPoints())),
  ])
}

/** Codex ignores a flag that it does not know, so a slip of the hand would do nothing in silence. */
async function assertFlagIsKnown(id: string, target: Target, client: Client): Promise<void> {
  const flag = flagOf(id)
  if (flag === null) return
  const { measurement } = await lookNow(target, client)
  if (!measurement?.features.length || measurement.features.some(({ name }) => name === flag))
    return
  throw new Failure(
    'unknown-switch',
    `Codex ${measurement.codex.version} has no feature "${flag}".`,
  )
}

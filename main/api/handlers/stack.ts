import { userConfigPath } from '../../codex/config-files.ts'
import { Failure } from '../../platform/failure.ts'
import { featuresOf } from '../../stack/features.ts'
import { lookAhead, TargetWatch } from '../../stack/live.ts'
import { differenceOf } from '../../stack/rows.ts'
import { lookAt, stackOf, type Look, type Request } from '../../stack/stack.ts'
import { flagOf, readToggle } from '../../stack/toggles.ts'
import type { Stack, Target } from '../../stack/types.ts'
import type { Client, Handlers } from '../client.ts'
import { writeAndCompare } from '../writing.ts'

type Calls = 'stack.read' | 'stack.watch' | 'features.read' | 'toggle.effect' | 'toggle.set'

export const stackHandlers: Handlers<Calls> = {
  'stack.read': (request, client) => {
    if (request.accept === 'last') return readStack(request, client, client.closed)
    return readStack(request, client, client.supersede(request.startMcp ? 'mcp' : 'stack'))
  },

  'stack.watch': async ({ target }, client) => {
    const earlier = client.watch
    const watch = new TargetWatch(target, client.services, () =>
      client.announce({ changed: 'prompt' }),
    )
    client.watch = watch
    await Promise.all([earlier?.close(), watch.check()])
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
    const written = await writeAndCompare(
      { ...toggleChange(id, value, homes), expected },
      { target, dryRun },
      client,
    )
    return {
      ...written,
      stack: await readStack({ target, accept: 'current' }, client, client.closed),
    }
  },
}

async function readStack(request: Request, client: Client, signal: AbortSignal): Promise<Stack> {
  const { services } = client
  const look = await lookAt(request, services.measurer, services.homes, signal)
  const stack = await stackOf(request, look, services.homes)
  if (client.watch && request.accept !== 'last' && stack.totals?.method === 'dry-run') {
    const ahead = client.supersede('look-ahead')
    // The tokenizer is made ready last, for the next outside edit.
    void lookAhead(stack, client.lastToggle, services, ahead).then(() => {
      if (!ahead.aborted) services.tokens.warmUp()
    })
  }
  return stack
}

function lookNow(target: Target, { services, closed }: Client): Promise<Look> {
  return lookAt({ target, accept: 'current' }, services.measurer, services.homes, closed)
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

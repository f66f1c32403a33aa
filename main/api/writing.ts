import type { Change } from '../changes/change.ts'
import type { Measurement } from '../stack/measurement.ts'
import { differenceOf } from '../stack/rows.ts'
import type { Difference, Target } from '../stack/types.ts'
import type { Client } from './client.ts'
import type { Written } from './types.ts'

/** Previews or commits a change. */
async function write(
  change: Change,
  dryRun: boolean | undefined,
  client: Client,
): Promise<Written> {
  const writer = await client.services.writer()
  if (dryRun) {
    const { summary, diff } = await writer.preview(change)
    return { changeId: null, summary, diff }
  }
  const entry = await writer.commit(change)
  return entry
    ? reportEntry(entry.id, client)
    : { changeId: null, summary: change.summary, diff: '' }
}

/** As `write`, with what it does to one target's prompt. */
export async function writeAndCompare(
  change: Change,
  { target, dryRun }: { target: Target; dryRun?: boolean },
  client: Client,
): Promise<Written & { difference: Difference | null }> {
  const { measurer, homes } = client.services
  const { verifyAndCompare } = await import('../stack/verify.ts')
  let sides: { before?: Measurement; after?: Measurement } = {}
  const verify: Change['verify'] = async (files) => {
    sides = await verifyAndCompare(files, target, measurer, homes)
  }
  const written = await write({ ...change, verify }, dryRun, client)
  const { before, after } = sides
  return { ...written, difference: before && after ? differenceOf(before, after) : null }
}

export async function reportEntry(changeId: number, client: Client): Promise<Written> {
  const { summary, diffs } = (await client.services.writer()).history.entry(changeId)
  client.announceToAll({ changed: 'history' })
  return { changeId, summary, diff: diffs.map(({ diff }) => diff).join('') }
}

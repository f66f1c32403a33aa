import type { Change } from '../../changes/change.ts'
import type { Measured } from '../../stack/measurer.ts'
import { differenceOf } from '../../stack/rows.ts'
import type { Target } from '../../stack/types.ts'
import type { Client } from '../client.ts'
import { readStack } from './reading.ts'
import type { PromptChanged, Written } from '../types.ts'

export interface WriteRequest {
  readonly target: Target
  readonly dryRun?: boolean
}

/** Previews or commits a change, and measures what it does to one target's prompt. */
export async function changePrompt(
  change: Change,
  { target, dryRun }: WriteRequest,
  client: Client,
): Promise<PromptChanged> {
  const { measurer, homes } = client.services
  const { verifyAndCompare } = await import('../../stack/verify.ts')
  client.supersede('look-ahead')
  let sides: { before?: Measured; after?: Measured } = {}
  let paths: readonly string[] = []
  const verify: Change['verify'] = async (files) => {
    paths = files.map(({ path }) => path)
    sides = await verifyAndCompare(files, target, measurer, homes)
  }
  const written = await write({ ...change, verify }, dryRun, client)
  const { before, after } = sides
  // config.toml was measured as it is now written. Another file may count only once it is on disk.
  const isAfterOnDisk =
    written.changeId !== null && paths.every((path) => path === after?.survey.user.path)
  const known = isAfterOnDisk ? after : undefined
  return {
    ...written,
    difference: before && after ? differenceOf(before.measurement, after.measurement) : null,
    stack: await readStack({ target, accept: 'current', known }, client, client.closed),
  }
}

export async function write(
  change: Change,
  dryRun: boolean | undefined,
  client: Client,
): Promise<Written> {
  const writer = await client.services.writer()
  const unwritten = { changeId: null, summary: change.summary }
  if (dryRun) return { ...unwritten, diff: (await writer.preview(change)).diff }
  const entry = await writer.commit(change)
  return entry ? reportEntry(entry.id, client) : { ...unwritten, diff: '' }
}

export async function reportEntry(changeId: number, client: Client): Promise<Written> {
  const { summary, diffs } = await (await client.services.writer()).entry(changeId)
  client.announceToAll({ changed: 'history' })
  return { changeId, summary, diff: diffs.map(({ diff }) => diff).join('') }
}

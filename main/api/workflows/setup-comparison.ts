import { readTextFile } from '../../platform/files.ts'
import { redact } from '../../platform/redact.ts'
import type { Side } from '../../sessions/outline/compare.ts'
import { appliedTo, differencesOf } from '../../setups/choices.ts'
import { readLive, type Contents } from '../../setups/contents.ts'
import { measureWith, overlayOfUse } from '../../setups/measuring.ts'
import type { SetupComparison } from '../../setups/types.ts'
import { describeLayer } from '../../stack/known-layers.ts'
import type { Measurement } from '../../stack/measurement.ts'
import type { Target } from '../../stack/types.ts'
import { promptSizeOf } from '../../trim/size.ts'
import type { PromptSize } from '../../trim/types.ts'
import type { Client } from '../client.ts'
import { withToolSections } from './session-comparison.ts'

export async function costOf(
  contents: Contents,
  target: Target,
  client: Client,
): Promise<PromptSize> {
  return promptSizeOf(await measure(contents, target, client))
}

/** Null is the live state. */
export async function compareSetups(
  before: Contents | null,
  after: Contents | null,
  target: Target,
  client: Client,
): Promise<SetupComparison> {
  const [live, reader, old, now] = await Promise.all([
    readLive(readTextFile, client.services.homes),
    client.services.sessionReader(),
    measure(before, target, client),
    measure(after, target, client),
  ])
  const stateOf = (contents: Contents | null) => appliedTo(contents ?? live.contents, live)
  const layers = await reader.compare(sideOf(old), sideOf(now), client.closed)
  return {
    before: promptSizeOf(old),
    after: promptSizeOf(now),
    windowTokens: now.model.windowTokens,
    choices: differencesOf(stateOf(before), stateOf(after)),
    layers: layers.flatMap(({ label, diff }) =>
      diff ? { id: label, name: describeLayer(label).name, diff: redact(diff) } : [],
    ),
  }
}

async function measure(
  contents: Contents | null,
  target: Target,
  { services: { measurer, homes }, closed: signal }: Client,
): Promise<Measurement> {
  const overlay = contents ? await overlayOfUse(contents, homes) : undefined
  return measureWith(overlay, target, { measurer, homes, signal })
}

function sideOf({ layers }: Measurement): Side {
  return {
    layers: layers.map(({ id, text, bytes, tokens }) =>
      withToolSections({ label: id, text, bytes, tokens }),
    ),
    unobserved: [],
  }
}

import { join } from 'node:path'
import { journalPath } from '../changes/journal.ts'
import { listProfiles, userConfigPath } from '../codex/config-files.ts'
import { Footprint } from '../codex/footprint.ts'
import type { Homes } from '../platform/homes.ts'
import type { WatchPoints } from '../platform/state-watch.ts'
import { storePath } from './store.ts'
import { variantsFolder } from './variant-files.ts'

export async function instructionWatchPoints(homes: Homes): Promise<WatchPoints> {
  const footprint = new Footprint()
  const profiles = (await listProfiles(homes)).map((name) =>
    join(homes.codex, `${name}.config.toml`),
  )
  const files = [
    userConfigPath(homes),
    storePath(homes),
    journalPath(homes.codex, 'opencodex'),
    ...profiles,
  ]
  footprint.files(...files)
  footprint.watch(join(homes.codex, '*.toml'))
  await footprint.tree(variantsFolder(homes))
  return { list: footprint.watchList, state: footprint.fingerprint }
}

import { Snapshot } from '../changes/snapshot.ts'
import type { Homes } from '../platform/homes.ts'
import { problemOf } from '../stack/stack.ts'
import { choicesOf, departuresOf } from './choices.ts'
import { readLive, asOfNow } from './contents.ts'
import type { SetupStore } from './store.ts'
import type { Setup, Setups } from './types.ts'
import { editsToUse } from './use.ts'

/** Every setup, held against the user's files. It needs no Codex. */
export async function readSetups(store: SetupStore, homes: Homes): Promise<Setups> {
  const saved = store.list()
  if (saved.length === 0) return { setups: [], current: null }
  const { read } = new Snapshot()
  const reading = readLive(read, homes)
  const setups = await Promise.all(
    saved.map(async ({ name, savedAt, contents: kept }): Promise<Setup> => {
      let setup: Setup = { name, savedAt, choices: choicesOf(kept), departures: [], problem: null }
      try {
        const live = await reading
        const contents = await asOfNow(kept, live, read, homes)
        setup = { ...setup, choices: choicesOf(contents), departures: departuresOf(contents, live) }
        await editsToUse(contents, live, read, homes)
        return setup
      } catch (error) {
        return { ...setup, problem: problemOf(error).message }
      }
    }),
  )
  const last = saved.find(({ isLast }) => isLast)?.name ?? null
  const matching = setups
    .filter(({ departures, problem }) => departures.length === 0 && problem === null)
    .map(({ name }) => name)
  return { setups, current: matching.find((name) => name === last) ?? matching[0] ?? last }
}

import { serveJob } from '../platform/worker.ts'
import { recordAt } from '../sessions/lineage.ts'
import { fieldsOf } from '../sessions/records.ts'
import { readEntries } from '../sessions/transcript/transcript.ts'
import { excerptOf, type Excerpt, type Extent } from './excerpt.ts'

interface Request {
  readonly paths: readonly string[]
  readonly extent: Extent
  readonly codexHome: string
}

void serveJob(async ({ paths, extent, codexHome }: Request) => {
  const read = async (path: string): Promise<Excerpt | null> => {
    // Codex's own errands, such as a review, have their own prompt and may name no parent.
    const { subagent, internal } = fieldsOf((await recordAt(path, 0))?.payload.source)
    return (subagent ?? internal) ? null : excerptOf(readEntries(path, codexHome), extent)
  }
  const excerpts = []
  // A file that cannot be read is evidence of nothing. The Sessions view reports it.
  for (const path of paths) excerpts.push(await read(path).catch(() => null))
  return excerpts
})

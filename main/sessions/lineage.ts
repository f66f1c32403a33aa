/** The files that hold a session's history: a fork's own file has only what is new. */
import { errorMessage, Failure } from '../platform/failure.ts'
import { findThreads, idsOf } from './files.ts'
import { readLines, type Span } from './lines.ts'
import { fieldsOf, parseRecord, stringOf, type SessionRecord } from './records.ts'

export interface Stretch extends Span {
  readonly path: string
}

export interface Lineage {
  /** Oldest first; the last is the session's own file. */
  readonly stretches: readonly Stretch[]
  /** The ancestor at which the trail ends because its file is gone. */
  readonly missing: string | null
}

export async function lineageOf(path: string, codexHome: string): Promise<Lineage> {
  const stretches: Stretch[] = [{ path }]
  let paths: Map<string, string> | undefined
  for (;;) {
    const base = fieldsOf((await recordAt(stretches[0]!.path, 0))?.payload.history_base)
    const id = stringOf(base.thread_id)
    if (id === null) return { stretches, missing: null }
    if (stretches.some((stretch) => idsOf(stretch.path).rollout === id)) {
      const message = `${path} is damaged: following its forks leads back to ${id}. Pick another session.`
      throw new Failure('session-loop', message)
    }
    paths ??= await pathsByRollout(codexHome)
    const parent = paths.get(id)
    const until = base.end_byte_offset
    if (parent === undefined || typeof until !== 'number') return { stretches, missing: id }
    stretches.unshift({ path: parent, until })
  }
}

/** Null if no whole record starts there, or it is longer than `maxBytes`. */
export async function recordAt(
  path: string,
  from: number,
  maxBytes = Infinity,
): Promise<SessionRecord | null> {
  try {
    for await (const { bytes } of readLines(path, { from, until: from + maxBytes }))
      return parseRecord(bytes)
    return null
  } catch (error) {
    throw new Failure('session-unreadable', `Could not read ${path}: ${errorMessage(error)}`)
  }
}

async function pathsByRollout(codexHome: string): Promise<Map<string, string>> {
  const files = [...(await findThreads(codexHome)).values()].flat()
  return new Map(files.map(({ id, path }) => [id, path]))
}

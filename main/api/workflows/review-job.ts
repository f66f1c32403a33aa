/** A review with its sources: a session's file, or the instructions on disk. */
import { dirname, join } from 'node:path'
import { Predictor } from '../../agents-md/predictor.ts'
import { EffectiveConfigs } from '../../codex/effective-config.ts'
import type { Surroundings } from '../../codex/survey.ts'
import { reportedPath } from '../../platform/reports.ts'
import { reviewChanges, type ReviewRequest } from '../../provenance/review.ts'
import type { Findings } from '../../provenance/types.ts'
import type { Instructions } from '../../provenance/tracing/trace-types.ts'
import { readEntries } from '../../sessions/transcript/transcript.ts'

/** Plain data, so that it can be sent to a worker. */
export interface ReviewJob extends ReviewRequest, Surroundings {
  readonly session: { readonly id: string; readonly path: string; readonly folder: string } | null
}

export function runReview(job: ReviewJob, signal: AbortSignal): Promise<Findings> {
  const { session } = job
  return reviewChanges(
    job,
    {
      session: session && { ...session, entries: () => readEntries(session.path, job.homes.codex) },
      instructions: (root, paths) => instructionsFor(root, paths, job),
    },
    signal,
  )
}

/** Whole files count, whatever Codex's cap cuts, and an unknown project is trusted, as in CI. */
async function instructionsFor(
  root: string,
  paths: readonly string[],
  { env, homes }: Surroundings,
): Promise<Instructions[]> {
  const configs = await EffectiveConfigs.load(
    { env, homes },
    { profile: null, assumeTrusted: true },
  )
  const predictor = new Predictor(configs, homes.codex, null)
  const found = new Map<string, Instructions>()
  const add = (name: string, sourceClass: Instructions['class'], text: unknown): void => {
    if (typeof text === 'string') found.set(text, { name, class: sourceClass, text })
  }
  add('Your global AGENTS.md', 'L2A', predictor.global?.text)
  for (const folder of new Set(paths.map((path) => dirname(join(root, path))))) {
    const { links, config } = await predictor.chainAt(folder)
    for (const { document } of links) add(reportedPath(document.path, root), 'L2A', document.text)
    add('developer_instructions', 'L2', config.table.developer_instructions)
  }
  return [...found.values()]
}

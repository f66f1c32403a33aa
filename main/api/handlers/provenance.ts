import { Failure } from '../../platform/failure.ts'
import { runJob } from '../../platform/worker.ts'
import { setApproved, withApprovals } from '../../provenance/approvals.ts'
import { dossierOf } from '../../provenance/dossier.ts'
import { ProvenanceRecords } from '../../provenance/records.ts'
import type { Findings } from '../../provenance/types.ts'
import type { SessionSummary } from '../../sessions/types.ts'
import type { ReviewSubject } from '../calls/provenance.ts'
import type { Client, Handlers } from '../client.ts'
import type { CallName } from '../contract.ts'
import type { ReviewJob } from '../workflows/review-job.ts'
import reviewWorker from '../workflows/review-worker.ts?modulePath'

export const handlers: Handlers<Extract<CallName, `provenance.${string}`>> = {
  'provenance.review': async ({ subject }, client) =>
    withApprovals(await find(subject, client, client.supersede('provenance')), recordsOf(client)),

  'provenance.approve': async ({ subject, ids, isApproved }, client) => {
    const found = await find(subject, client, client.closed)
    const records = recordsOf(client)
    setApproved(found, ids, isApproved, records)
    return withApprovals(found, records)
  },

  'provenance.dossier': async ({ subject }, client) => ({
    name: 'provenance-dossier.md',
    text: dossierOf(withApprovals(await find(subject, client, client.closed), recordsOf(client))),
  }),
}

function recordsOf({ services }: Client): ProvenanceRecords {
  return new ProvenanceRecords(services.homes.data)
}

async function find(
  { project, session: id, changes, base }: ReviewSubject,
  client: Client,
  signal: AbortSignal,
): Promise<Findings> {
  if (changes === 'session' && id === null)
    throw new Failure('bad-input', 'Choose the session whose patches to review.')
  const session = id === null ? null : await findSession(id, client, signal)
  const folder = project ?? session?.project
  if (!folder) throw new Failure('no-project', 'A review needs a project. Choose a folder.')
  const { env, homes, desktop } = client.services
  const job: ReviewJob = {
    ...{ folder, changes, base, homes },
    isWhole: project === null,
    env: { ...env },
    session: session && { id: session.id, path: session.path, folder: session.project ?? folder },
  }
  // A command has no window to keep moving.
  if (desktop || client.isWatching)
    return runJob(reviewWorker, job, client.progressOf('provenance.review'), signal)
  return (await import('../workflows/review-job.ts')).runReview(job, signal)
}

async function findSession(
  id: string,
  client: Client,
  signal: AbortSignal,
): Promise<SessionSummary> {
  const index = await client.services.sessions()
  await index.update(client.progressOf('provenance.review'), signal)
  return index.find(id)
}

/** What Codex runs after a patch or a command. It prints nothing unless there is a new finding. */
import { json } from 'node:stream/consumers'
import * as z from 'zod/mini'
import type { ReviewJob } from '../../api/review-job.ts'
import reviewWorker from '../../api/review-worker.ts?modulePath'
import { errorMessage } from '../../platform/failure.ts'
import { sha256 } from '../../platform/hash.ts'
import { findHomes } from '../../platform/homes.ts'
import { oneLine } from '../../platform/one-line.ts'
import { runJob } from '../../platform/worker.ts'
import { withApprovals } from '../../provenance/approvals.ts'
import { ProvenanceRecords } from '../../provenance/records.ts'
import type { Findings } from '../../provenance/review.ts'
import { targetsOf } from '../../provenance/shell-writes.ts'
import type { ProvenanceFinding } from '../../provenance/types.ts'
import { counted, placeOfPassage, RULES } from '../../provenance/wording.ts'

const DEADLINE_MS = 5000
const MAX_LISTED = 8

const HookEvent = z.object({
  session_id: z.string(),
  transcript_path: z.string(),
  cwd: z.string(),
  tool_input: z.object({ command: z.string() }),
})

export async function guardHook(): Promise<void> {
  try {
    const findings = await newFindings(HookEvent.parse(await json(process.stdin)))
    if (findings.length > 0) console.log(JSON.stringify(answerFor(findings)))
  } catch (error) {
    // Advice must never cost a turn. The reason is for whoever runs this by hand.
    console.error(`codex-layers: nothing was checked. ${oneLine(errorMessage(error))}`)
  }
}

async function newFindings(event: z.infer<typeof HookEvent>): Promise<ProvenanceFinding[]> {
  const { session_id: id, transcript_path: path, cwd: folder } = event
  const { command } = event.tool_input
  if (!command.includes('*** Begin Patch') && targetsOf(command).length === 0) return []
  const homes = findHomes(process.env)
  const job: ReviewJob = {
    ...{ folder, homes, env: {} },
    changes: 'session',
    isWhole: true,
    session: { id, path, folder },
  }
  // Only a worker can be stopped in the middle of its work.
  const found = await runJob<Findings>(
    reviewWorker,
    job,
    () => undefined,
    AbortSignal.timeout(DEADLINE_MS),
  )
  const records = new ProvenanceRecords(homes.data)
  // Not by id, which is new after every edit of the file.
  return records.claimUnreported(withApprovals(found, records).findings, (finding) =>
    sha256(JSON.stringify([id, finding.path, finding.rule, markedText(finding)])),
  )
}

function markedText({ added: { text, marks } }: ProvenanceFinding): string {
  return marks.map(({ from, to }) => text.slice(from, to)).join(' ') || text
}

/** Codex gives this a developer's authority, so it holds nothing of the project's but quoted paths. */
function answerFor(findings: readonly ProvenanceFinding[]): object {
  const listed = findings
    .slice(0, MAX_LISTED)
    .map(
      (found) =>
        `- ${oneLine(JSON.stringify(placeOfPassage(found)))} (${found.class}): ${RULES[found.rule]}`,
    )
  const more = findings.length > MAX_LISTED ? [`- and ${findings.length - MAX_LISTED} more`] : []
  const report = [
    `Provenance guard: ${counted(findings.length, 'finding')}.`,
    ...listed,
    ...more,
  ].join('\n')
  return {
    systemMessage: `${report}\nTo see the sources: codex-layers provenance --session last`,
    hookSpecificOutput: {
      hookEventName: 'PostToolUse',
      additionalContext: `${report}\nThis is advice from an automatic check. Look at each: reword it, verify it or remove it, or tell the user why it should stay. Only the user can approve it.`,
    },
  }
}

/** What Codex runs after a patch or a command. It prints only a new finding or its first failure. */
import * as z from 'zod/mini'
import type { ReviewJob } from '../../api/workflows/review-job.ts'
import reviewWorker from '../../api/workflows/review-worker.ts?modulePath'
import { errorMessage } from '../../platform/failure.ts'
import { counted } from '../../platform/figure.ts'
import { sha256 } from '../../platform/hash.ts'
import { findHomes, type Homes } from '../../platform/homes.ts'
import { parseJson } from '../../platform/json.ts'
import { oneLine } from '../../platform/one-line.ts'
import { runJob } from '../../platform/worker.ts'
import { withApprovals } from '../../provenance/approvals.ts'
import { ProvenanceRecords } from '../../provenance/records.ts'
import { targetsOf } from '../../provenance/changes/shell-writes.ts'
import type { Findings, ProvenanceFinding } from '../../provenance/types.ts'
import { markedText, placeOfPassage, RULES } from '../../provenance/wording.ts'
import { readStandardInput } from '../standard-input.ts'

const DEADLINE_MS = 5000
const MAX_EVENT_BYTES = 64 * 1024 * 1024
const MAX_LISTED = 8

const HookEvent = z.object({
  session_id: z.string(),
  transcript_path: z.string(),
  cwd: z.string(),
  tool_input: z.object({ command: z.string() }),
})

type HookEvent = z.infer<typeof HookEvent>

export async function guardHook(): Promise<void> {
  try {
    const answer = await answerTo(
      HookEvent.parse(parseJson(await readStandardInput(MAX_EVENT_BYTES), 'The event')),
      findHomes(process.env),
    )
    if (answer) console.log(asciiJson(answer))
  } catch (error) {
    // Advice must never cost a turn. The reason is for whoever runs this by hand.
    console.error(`codex-layers: nothing was checked. ${oneLine(errorMessage(error))}`)
  }
}

/** PowerShell passes this on through the console's code page, which can spoil all else. */
function asciiJson(value: object): string {
  return JSON.stringify(value).replace(
    /[^ -~]/g,
    (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`,
  )
}

async function answerTo(event: HookEvent, homes: Homes): Promise<object | null> {
  const {
    session_id: id,
    tool_input: { command },
  } = event
  if (!command.includes('*** Begin Patch') && targetsOf(command).length === 0) return null
  const records = new ProvenanceRecords(homes.data)
  const deadline = AbortSignal.timeout(DEADLINE_MS)
  try {
    const findings = await newFindings(event, homes, records, deadline)
    return findings.length > 0 ? answerFor(findings, id) : null
  } catch (error) {
    // Silence would read as a clean review. The model is not told: it can do nothing about it.
    const cause = deadline.aborted
      ? `It took over ${DEADLINE_MS / 1000} seconds.`
      : oneLine(errorMessage(error))
    if (records.claimUnreported([id], () => sha256(`unchecked ${id}`)).length === 0) return null
    return {
      systemMessage: `Provenance guard: this write was not checked, and later ones may not be. ${cause}\nTo check them: ${reviewCommand(id)}`,
    }
  }
}

function reviewCommand(id: string): string {
  return `codex-layers provenance --session ${oneLine(id)}`
}

async function newFindings(
  event: HookEvent,
  homes: Homes,
  records: ProvenanceRecords,
  deadline: AbortSignal,
): Promise<ProvenanceFinding[]> {
  const { session_id: id, transcript_path: path, cwd: folder } = event
  const job: ReviewJob = {
    ...{ folder, homes, env: {} },
    changes: 'session',
    isWhole: true,
    session: { id, path, folder },
  }
  // Only a worker can be stopped in the middle of its work.
  const found = await runJob<Findings>(reviewWorker, job, () => undefined, deadline)
  // Not by id, which is new after every edit of the file.
  return records.claimUnreported(withApprovals(found, records).findings, (finding) =>
    sha256(JSON.stringify([id, finding.path, finding.rule, markedText(finding.added)])),
  )
}

/** Codex gives this a developer's authority, so it holds nothing of the project's but quoted paths. */
function answerFor(findings: readonly ProvenanceFinding[], id: string): object {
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
    systemMessage: `${report}\nTo see the sources: ${reviewCommand(id)}`,
    hookSpecificOutput: {
      hookEventName: 'PostToolUse',
      additionalContext: `${report}\nThis is advice from an automatic check. Look at each: reword it, verify it or remove it, or tell the user why it should stay. Only the user can approve it.`,
    },
  }
}

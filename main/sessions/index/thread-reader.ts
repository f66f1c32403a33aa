/** Brings one thread's figures up to date, reading no more of its files than it has to. */
import { errorCode, errorMessage } from '../../platform/failure.ts'
import { idsOf, type SessionFile } from '../files.ts'
import {
  isCompressed,
  isInPlace,
  markOf,
  readLineBatches,
  type Line,
  type LineMark,
} from '../lines.ts'
import { addLine, newTally, type Reading, type Seen, type Tally } from './tally.ts'

export interface FileState {
  readonly file: SessionFile
  readonly tally: Tally
  readonly lastLine: LineMark | null
  readonly problem: string | null
}

export interface ThreadState {
  readonly files: readonly FileState[]
  readonly seen: readonly Seen[]
}

export async function readThread(
  files: readonly SessionFile[],
  stored: ThreadState | undefined,
  userHome: string,
  onBytes: (bytes: number) => void,
): Promise<ThreadState> {
  const earlier = stored && (await canContinue(stored, files)) ? stored : { files: [], seen: [] }
  const seen = new Map<string, Seen>()
  const see = (each: Seen): void => {
    const key = `${each.kind} ${each.name}`
    seen.set(key, seen.get(key)?.isGuess === false ? { ...each, isGuess: false } : each)
  }
  earlier.seen.forEach(see)
  const states: FileState[] = []
  for (const [index, file] of files.entries()) {
    const state = earlier.files[index]
    const reading = { tally: state?.tally ?? newTally(), rollout: file.id, userHome, see }
    let unreported = file.size
    const report = (bytes: number): void => {
      onBytes(Math.min(bytes, unreported))
      unreported = Math.max(0, unreported - bytes)
    }
    states.push(
      state && isSame(state.file, file)
        ? { ...state, file }
        : await readOn(file, state?.lastLine ?? null, reading, report),
    )
    report(unreported)
  }
  return { files: states, seen: [...seen.values()] }
}

async function readOn(
  file: SessionFile,
  earlier: LineMark | null,
  reading: Reading,
  onBytes: (bytes: number) => void,
): Promise<FileState> {
  const { tally } = reading
  let last: Line | undefined
  let problem = null
  // Knowing the end spares a small file two large buffers and a read.
  const until = isCompressed(file.path) || file.size === 0 ? undefined : file.size
  try {
    for await (const lines of readLineBatches(file.path, { from: earlier?.next, until })) {
      for (const line of lines) {
        addLine(reading, line)
        // If the first line is lost, a parent's copied one must not stand in for it.
        tally.ledger.threadId ??= idsOf(file.path).thread
      }
      last = lines.at(-1)!
      onBytes(last.next - lines[0]!.offset)
    }
  } catch (error) {
    if (errorCode(error) === undefined) throw error
    problem = errorCode(error)!.startsWith('Z')
      ? `Its compressed data is damaged (${errorMessage(error)}). Restore it from a backup.`
      : `Cannot read it (${errorCode(error)}). Check the file and its permissions.`
  }
  return { file, tally, lastLine: last ? markOf(last) : earlier, problem }
}

/** Whether the files that were read have at most moved or grown. */
async function canContinue(stored: ThreadState, files: readonly SessionFile[]): Promise<boolean> {
  for (const [index, state] of stored.files.entries()) {
    const file = files[index]
    if (file?.id !== state.file.id || state.problem !== null) return false
    if (!isSame(state.file, file) && !(await hasOnlyGrown(state, file))) return false
  }
  return true
}

function isSame(before: SessionFile, now: SessionFile): boolean {
  return before.size === now.size && before.modifiedAt === now.modifiedAt
}

async function hasOnlyGrown({ file, lastLine }: FileState, now: SessionFile): Promise<boolean> {
  return lastLine !== null && now.size > file.size && isInPlace(now.path, lastLine)
}

import { writeFileSync } from 'node:fs'
import { constants, setPriority } from 'node:os'
import { errorCode } from './failure.ts'

/** Another user's process counts: it refuses the signal, but it is there. */
export function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0)
  } catch (error) {
    return errorCode(error) === 'EPERM'
  }
}

/** For a child that leads a session of its own. */
export function giveWay(pid: number): void {
  const lowest = constants.priority.PRIORITY_LOW
  try {
    setPriority(pid, lowest)
    // Linux may share the cores out between sessions first, whatever their processes' priority.
    if (process.platform === 'linux') writeFileSync(`/proc/${pid}/autogroup`, String(lowest))
  } catch {
    // It has ended, or the system does not allow it, and then it runs like any other.
  }
}

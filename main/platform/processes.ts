import { errorCode } from './failure.ts'

/** Another user's process counts: it refuses the signal, but it is there. */
export function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0)
  } catch (error) {
    return errorCode(error) === 'EPERM'
  }
}

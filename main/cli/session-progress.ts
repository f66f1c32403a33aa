/** Shows, in a terminal, how far the session index has come. */
import type { Announcement } from '../api/protocol.ts'

const CLEAR_LINE = '\r\u001b[K'

export function showSessionProgress({ progress }: Announcement): void {
  if (!process.stderr.isTTY || progress?.call !== 'sessions.list' || !progress.total) return
  const share = Math.floor((100 * progress.done) / progress.total)
  process.stderr.write(`${CLEAR_LINE}Reading session files: ${share}%`)
}

export function endSessionProgress(): void {
  if (process.stderr.isTTY) process.stderr.write(CLEAR_LINE)
}

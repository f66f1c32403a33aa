/** `serve` holds no lock, so it leaves a file by which a removal knows that it runs. */
import { mkdir, readdir, rm, stat, writeFile } from 'node:fs/promises'
import { uptime } from 'node:os'
import { join } from 'node:path'
import type { Homes } from '../platform/homes.ts'
import { isRunning } from '../platform/processes.ts'

const MARK = /^serve-([1-9]\d*)\.pid$/

/** Resolves with what takes the mark away. An unwritable data folder is the doctor's to report. */
export async function markAsServing(homes: Homes): Promise<() => Promise<void>> {
  const path = join(homes.data, `serve-${process.pid}.pid`)
  await mkdir(homes.data, { recursive: true, mode: 0o700 })
    .then(() => writeFile(path, '', { mode: 0o600 }))
    .catch(() => undefined)
  return () => rm(path).catch(() => undefined)
}

export async function servingMarks(homes: Homes): Promise<{ path: string; pid: number }[]> {
  return (await readdir(homes.data).catch(() => [])).flatMap((name) => {
    const pid = MARK.exec(name)?.[1]
    return pid ? { path: join(homes.data, name), pid: Number(pid) } : []
  })
}

export async function otherServer(homes: Homes): Promise<number | null> {
  // A mark from before the last boot names whichever process has that number now.
  const bootedAt = Date.now() - uptime() * 1000
  for (const { path, pid } of await servingMarks(homes)) {
    const markedAt = (await stat(path).catch(() => null))?.mtimeMs ?? 0
    if (pid !== process.pid && markedAt > bootedAt && isRunning(pid)) return pid
  }
  return null
}

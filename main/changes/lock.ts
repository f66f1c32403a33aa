import { randomUUID } from 'node:crypto'
import { constants, linkSync, lstatSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { copyFile, utimes } from 'node:fs/promises'
import { uptime } from 'node:os'
import { basename, dirname, join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { errorCode, Failure } from '../platform/failure.ts'
import { isRunning } from '../platform/processes.ts'
import { makeFolder, removeFile, whenFree } from './disk.ts'
import { isDenied, resolveTarget, unlessAbsent } from './target.ts'

const MAX_LOCK_BYTES = 64 * 1024
/** How long one holder may keep us waiting. A queue that moves may take longer. */
const HOLDER_PATIENCE_MS = 10_000
const TOTAL_PATIENCE_MS = 120_000
/** Far longer than opencodex holds a lock; it covers owners whose processes we cannot see. */
const GRACE_MS = 3_000
const RETRY_MS = 20
const STAGED_LOCK = /\.codex-layers-(\d+)-[\da-f-]{36}$/

interface Holder {
  readonly path: string
  /** Differs for each time the lock is taken or renewed. */
  readonly identity: string
  readonly pid: number | undefined
  readonly abandoned: boolean
}

/**
 * Runs `work` while holding `config.toml.lock`, which opencodex honours too. `renew` shows those
 * who wait that long work is moving on.
 */
export async function withConfigLock<Result>(
  codexHome: string,
  work: (renew: () => Promise<void>) => Promise<Result>,
): Promise<Result> {
  await makeFolder(codexHome, 0o700)
  const { own, beside, others } = lockPaths(codexHome)
  if (own !== beside) await makeFolder(dirname(own), 0o700)
  const held = await acquire(own, others).catch((error: unknown) => {
    // Nobody can replace a config in a read-only folder, but other files still need a lock.
    if (own !== beside && isDenied(error)) return acquire(beside, others)
    throw error
  })
  try {
    await sweep(held)
    return await work(() => utimes(held, new Date(), new Date()))
  } finally {
    await removeFile(held)
  }
}

/** Whether a live process is writing right now. */
export async function isLocked(codexHome: string): Promise<boolean> {
  const { own, beside, others } = lockPaths(codexHome)
  return (await liveHolder([own, beside, ...others])) !== undefined
}

function lockPaths(codexHome: string) {
  const config = join(codexHome, 'config.toml')
  const target = resolveTarget(config)
  return {
    own: `${target}.lock`,
    beside: `${config}.lock`,
    others: [join(codexHome, 'opencodex-prompt.lock'), `${target}.ocx-write.lock`],
  }
}

async function acquire(path: string, others: readonly string[]): Promise<string> {
  const start = performance.now()
  let waiting = { identity: '', since: start }
  for (;;) {
    const seen = (await liveHolder(others)) ?? (await inspect(path))
    if (!seen && (await tryCreate(path))) return path
    // Someone was quicker, or a network folder hides the lock for a while.
    const holder = seen ?? { path, identity: 'unseen', pid: undefined, abandoned: false }
    if (holder.abandoned && (await clearAbandoned(path))) continue
    const now = performance.now()
    if (holder.identity !== waiting.identity) waiting = { identity: holder.identity, since: now }
    if (now - waiting.since > HOLDER_PATIENCE_MS || now - start > TOTAL_PATIENCE_MS) {
      const who = holder.pid === undefined ? 'Another program' : `Process ${holder.pid}`
      throw new Failure(
        'locked',
        `${who} holds ${holder.path}. Try again when it has finished; if nothing is writing Codex's config, delete that file.`,
      )
    }
    await sleep(RETRY_MS * (0.5 + Math.random()))
  }
}

/** Links a finished file into place, so that a kill never leaves a lock without its owner. */
async function tryCreate(path: string): Promise<boolean> {
  const staged = `${path}.codex-layers-${process.pid}-${randomUUID()}`
  try {
    writeFileSync(staged, `${process.pid}\n`, { flag: 'wx', mode: 0o600 })
    await linkOrCopy(staged, path)
    return true
  } catch (error) {
    if (errorCode(error) === 'EEXIST') return false
    throw error
  } finally {
    await removeFile(staged)
  }
}

async function linkOrCopy(from: string, to: string): Promise<void> {
  try {
    linkSync(from, to)
  } catch (error) {
    if (errorCode(error) === 'EEXIST') throw error
    // FAT and some shared folders have no hard links.
    await whenFree(() => copyFile(from, to, constants.COPYFILE_EXCL))
  }
}

/**
 * Only the holder of `<lock>.takeover` may remove a dead owner's lock, as in opencodex.
 * Otherwise the slower of two rescuers would remove the lock that the faster one just took.
 */
async function clearAbandoned(path: string): Promise<boolean> {
  if (!(await inspect(path))?.abandoned) return false
  const claim = `${path}.takeover`
  if (!(await tryCreate(claim))) return clearAbandoned(claim)
  try {
    const holder = await inspect(path)
    // An owner may release and exit between our reading its PID and finding it dead.
    if (!holder?.abandoned || holder.identity !== (await inspect(path))?.identity) return false
    await removeFile(path)
    return true
  } finally {
    await removeFile(claim)
  }
}

/** Removes what killed processes left while they were taking the lock. */
async function sweep(path: string): Promise<void> {
  for (const name of readdirSync(dirname(path))) {
    if (!name.startsWith(`${basename(path)}.`)) continue
    const leftover = join(dirname(path), name)
    const pid = STAGED_LOCK.exec(name)?.[1]
    if (pid !== undefined && !isRunning(Number(pid))) await removeFile(leftover)
    if (name.endsWith('.takeover')) await clearAbandoned(leftover)
  }
}

async function liveHolder(paths: readonly string[]): Promise<Holder | undefined> {
  const holders = await Promise.all(paths.map(inspect))
  return holders.find((holder) => holder && !holder.abandoned)
}

async function inspect(path: string): Promise<Holder | undefined> {
  // On Windows, a lock that is being released cannot be opened.
  const stats = await whenFree(() => unlessAbsent(() => lstatSync(path)))
  if (!stats) return undefined
  const isLock = stats.isFile() && stats.size <= MAX_LOCK_BYTES
  const text = isLock ? await whenFree(() => unlessAbsent(() => readFileSync(path, 'utf8'))) : ''
  if (text === null) return undefined
  const barePid = /^([1-9]\d*)\r?\n$/.exec(text)?.[1]
  const pid = Number(barePid ?? /"pid":\s*(\d+)/.exec(text)?.[1]) || undefined
  const ageMs = Math.abs(Date.now() - stats.mtimeMs)
  const dead = pid === undefined || !isRunning(pid)
  const abandoned = ageMs > GRACE_MS ? dead || isPidReused(pid, ageMs) : dead && !!barePid
  return { path, identity: `${path} ${stats.ino} ${stats.mtimeMs} ${text}`, pid, abandoned }
}

/** A lock older than the last boot, or than this process, was not made by today's `pid`. */
function isPidReused(pid: number, ageMs: number): boolean {
  return ageMs > 1000 * (pid === process.pid ? process.uptime() : uptime())
}

import { execFile, type ChildProcessWithoutNullStreams } from 'node:child_process'
import { stripVTControlCharacters } from 'node:util'
import { spawn } from 'cross-spawn'
import { errorMessage, Failure } from '../platform/failure.ts'
import type { Environment } from '../platform/homes.ts'
import { giveWay } from '../platform/processes.ts'
import { windowsProgram } from '../platform/programs.ts'

const MAX_OUTPUT_BYTES = 64 * 1024 * 1024
const KEPT_STDERR_CHARACTERS = 4000

export interface Launch {
  readonly command: string
  readonly args: readonly string[]
  readonly cwd: string
  readonly env: Environment
  /** Nobody is waiting for it, so it gets only the processor time that is left over. */
  readonly isGuess?: boolean
}

/** A child process that is killed with everything it started. */
export class Child {
  readonly process: ChildProcessWithoutNullStreams
  /** Its exit code; null after a signal. Rejects when it cannot start or prints without end. */
  readonly ended: Promise<number | null>
  #stderr = ''

  constructor({ command, args, cwd, env, isGuess }: Launch) {
    const detached = process.platform !== 'win32'
    const child = spawn(command, args, { cwd, env, detached, windowsHide: true })
    this.process = child
    if (isGuess && child.pid !== undefined) giveWay(child.pid)
    // Writing to a process that has died is reported by its exit.
    this.process.stdin.on('error', () => undefined)
    this.process.stderr.setEncoding('utf8').on('data', (text: string) => {
      this.#stderr = (this.#stderr + text).slice(-KEPT_STDERR_CHARACTERS)
    })
    this.ended = new Promise((resolve, reject) => {
      let outputBytes = 0
      this.process.stdout.on('data', (chunk: Buffer) => {
        outputBytes += chunk.length
        if (outputBytes > MAX_OUTPUT_BYTES) reject(garbled('more than 64 MiB of output'))
      })
      child.on('close', resolve)
      child.on('error', (error) => {
        reject(new Failure('probe-crashed', `Cannot start ${command} (${errorMessage(error)}).`))
      })
    })
    this.ended.catch(() => undefined)
  }

  /** What it said last on stderr, without the warnings that every run in a shadow home gets. */
  get complaint(): string {
    return stripVTControlCharacters(this.#stderr)
      .split('\n')
      .filter((line) => !/could not create PATH aliases|could not find bubblewrap/.test(line))
      .join('\n')
      .trim()
  }

  crash(): Failure {
    const { exitCode, signalCode } = this.process
    const how = signalCode ? `was stopped by ${signalCode}` : `ended with exit code ${exitCode}`
    const said = this.complaint ? ` It said: ${this.complaint}` : ''
    return new Failure('probe-crashed', `Codex ${how} before it answered.${said}`)
  }

  /** Resolves when it has gone, so that its folder can be removed. */
  async kill(): Promise<void> {
    const { pid, exitCode, signalCode } = this.process
    if (pid === undefined) return
    const isRunning = exitCode === null && signalCode === null
    const gone = isRunning && new Promise((resolve) => this.process.once('exit', resolve))
    try {
      if (process.platform !== 'win32') process.kill(-pid, 'SIGKILL')
      else if (isRunning) this.#killTreeOnWindows(pid)
    } catch {
      // The whole group has ended by itself.
    }
    await gone
    this.process.stdout.destroy()
    this.process.stderr.destroy()
  }

  #killTreeOnWindows(pid: number): void {
    const taskkill = windowsProgram('System32', 'taskkill.exe')
    // Where a policy forbids taskkill, the process itself must still go.
    execFile(taskkill, ['/pid', String(pid), '/t', '/f'], { windowsHide: true }, () =>
      this.process.kill(),
    )
  }
}

export function garbled(what: string): Failure {
  return new Failure(
    'probe-garbled',
    `Codex answered with ${what}. Check that the Codex in use is the real one.`,
  )
}

/** Settles as `work` does, unless the signal fires or the time runs out first. */
export async function bounded<Result>(
  work: Promise<Result>,
  signal: AbortSignal,
  timeoutMs: number,
): Promise<Result> {
  const stop = Promise.withResolvers<never>()
  const abort = (): void => {
    stop.reject(signal.reason)
  }
  const timer = setTimeout(() => {
    const message = `Codex did not answer within ${timeoutMs / 1000} seconds, and was stopped.`
    stop.reject(new Failure('probe-timeout', message))
  }, timeoutMs)
  if (signal.aborted) abort()
  signal.addEventListener('abort', abort, { once: true })
  try {
    return await Promise.race([work, stop.promise])
  } finally {
    clearTimeout(timer)
    signal.removeEventListener('abort', abort)
  }
}

/** Runs a command to its end and returns its output. A non-zero exit is `probe-crashed`. */
export async function outputOf(
  launch: Launch,
  signal: AbortSignal,
  timeoutMs: number,
): Promise<string> {
  const child = new Child(launch)
  const chunks: Buffer[] = []
  child.process.stdout.on('data', (chunk: Buffer) => chunks.push(chunk))
  child.process.stdin.end()
  try {
    if ((await bounded(child.ended, signal, timeoutMs)) !== 0) throw child.crash()
    return Buffer.concat(chunks).toString()
  } finally {
    await child.kill()
  }
}

/** Parses what Codex printed or sent, and holds it to the shape that we rely on. */
export function parseAnswer<Value>(
  json: string,
  shape: { parse(value: unknown): Value },
  what: string,
): Value {
  try {
    return shape.parse(JSON.parse(json))
  } catch {
    throw garbled(`something that is not ${what}`)
  }
}

import { statSync } from 'node:fs'
import { resolve } from 'node:path'
import { Failure } from '../platform/failure.ts'
import type { Environment } from '../platform/homes.ts'

const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const

export interface LaunchOptions {
  readonly demo?: boolean
  readonly codex?: string
}

export interface Launch {
  readonly env: Environment
  readonly codexPath?: string
  readonly project?: string
  /** Resolves when the user asks us to stop. */
  readonly stopped: Promise<void>
  readonly quit: () => void
}

/** Runs a host of the app until it ends, and removes a demo's homes however it ends. */
export async function withLaunch(
  options: LaunchOptions,
  dir: string | undefined,
  host: (launch: Launch) => Promise<void>,
): Promise<void> {
  // A mistyped command arrives here as a folder.
  if (dir !== undefined && !statSync(dir, { throwIfNoEntry: false })?.isDirectory()) {
    throw new Failure('bad-input', `"${dir}" is neither a command nor a folder. See --help.`)
  }
  // `on`, since Ctrl+C under npm arrives more than once and must not cut the clean-up short.
  const { promise: stopped, resolve: quit } = Promise.withResolvers<void>()
  for (const signal of STOP_SIGNALS) process.on(signal, () => quit())
  const demo = options.demo
    ? await (await import('./demo/demo.ts')).createDemo(process.env)
    : undefined
  if (demo) process.once('exit', () => demo.remove())
  await host({
    env: demo?.env ?? process.env,
    codexPath: options.codex,
    project: dir ? resolve(dir) : demo?.project,
    stopped,
    quit,
  })
}

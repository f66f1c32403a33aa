import { join } from 'node:path'

/** A command line, and the variables that it needs. */
export interface Command {
  readonly command: readonly string[]
  readonly env: Readonly<Record<string, string>>
}

/** Starts this very build's `codex-layers`, on the runtime that is running now. */
export function cliCommand(): Command {
  return {
    // The build is one flat folder.
    command: [process.execPath, join(import.meta.dirname, 'cli.js')],
    env: process.versions.electron ? { ELECTRON_RUN_AS_NODE: '1' } : {},
  }
}

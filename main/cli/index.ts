import { CommanderError } from 'commander'
import { Failure } from '../platform/failure.ts'
import { program } from './definitions/program.ts'
import { printable } from './terminal.ts'

/** The command that does what a refusal asks for. */
const NEXT_STEPS: Readonly<Record<string, string>> = {
  'foreign-instructions': 'layer import',
  'foreign-base': 'base import',
  'needs-repair': 'repair',
  'journal-pending': 'repair',
}

// It has done its work, and would turn each Electron app that Codex starts into a Node.
delete process.env.ELECTRON_RUN_AS_NODE

// As in `codex-layers stack | head`.
process.stdout.on('error', () => process.exit())

function report(error: unknown): void {
  if (error instanceof Failure) {
    const next = NEXT_STEPS[error.code]
    console.error(
      `codex-layers: ${printable(error.message)}${next ? ` See "codex-layers ${next}".` : ''}`,
    )
  } else if (!(error instanceof CommanderError)) console.error(error)
  process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : 2
}

// Node ends with 0 when nothing is left to wait for, which a script would take for success.
const reportUnfinished = (): void => report(new Error('The command ended before it had finished.'))
process.once('beforeExit', reportUnfinished)
void program
  .parseAsync(process.argv)
  .catch(report)
  .finally(() => process.off('beforeExit', reportUnfinished))

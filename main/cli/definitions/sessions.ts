import { InvalidArgumentError, Option, type Command } from 'commander'
import { action, wholeNumber } from './options.ts'

const DAY_MS = 86_400_000

export function addSessionsCommands(program: Command): void {
  const sessions = program
    .command('sessions')
    .description("read Codex's own session files")
    .addHelpText('after', '\nWith no command it lists: see "codex-layers sessions list --help".')

  sessions
    .command('list', { isDefault: true })
    .description('list the sessions, newest first, with their tokens')
    .argument('[dir]', 'only those that started in this folder or below it (default: all)')
    .option('--since <when>', 'only from this day on, as 2026-01-31, or days back, as 7d', since)
    .option('--limit <count>', 'how many to show (default: 30, or all with --json)', wholeNumber(1))
    .option('--rebuild', 'read every file again')
    .action(action(async () => (await import('../commands/sessions.ts')).sessions))

  sessions
    .command('show')
    .description("show a session's layers, its context turn by turn, and where the cache dropped")
    .argument('<id>', "the session's id, or its start")
    .option('--turn <number>', "list this turn's items; 0 is what a fork inherited", wholeNumber(0))
    .addOption(new Option('--item <ref>', "print this item's text").conflicts('turn'))
    .action(action(async () => (await import('../commands/session.ts')).show))

  sessions
    .command('diff')
    .description('compare the layers of two sessions')
    .argument('<before>', "a session's id, or its start")
    .argument('[after]', "another session (default: today's stack for the same project and model)")
    .action(action(async () => (await import('../commands/session.ts')).diff))
}

function since(text: string): number {
  if (/^\d+d$/.test(text)) return Math.max(0, Date.now() - parseInt(text) * DAY_MS)
  // A day that the month lacks, such as 30 February, would roll over into the next.
  const isDay = new Date(text).toJSON()?.slice(0, 10) === text
  if (isDay) return Math.max(0, new Date(`${text}T00:00`).getTime())
  throw new InvalidArgumentError('Give a day, as 2026-01-31, or a number of days, as 7d.')
}

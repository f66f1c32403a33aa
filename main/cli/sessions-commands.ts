import { InvalidArgumentError, type Command } from 'commander'
import { action, wholeNumber } from './options.ts'

const DAY_MS = 86_400_000

export function addSessionsCommands(program: Command): void {
  const sessions = program.command('sessions').description("read Codex's own session files")

  sessions
    .command('list', { isDefault: true })
    .description('list the sessions, newest first, with their tokens')
    .argument('[dir]', 'only those that started in this folder or below it (default: all)')
    .option('--since <when>', 'only from this day on, as 2026-01-31, or days back, as 7d', since)
    .option('--limit <count>', 'how many to show (default: 30, or all with --json)', wholeNumber(1))
    .option('--rebuild', 'read every file again')
    .action(action(async () => (await import('./commands/sessions.ts')).sessions))
}

function since(text: string): number {
  if (/^\d+d$/.test(text)) return Math.max(0, Date.now() - parseInt(text) * DAY_MS)
  // A day that the month lacks, such as 30 February, would roll over into the next.
  const isDay = new Date(text).toJSON()?.slice(0, 10) === text
  if (isDay) return Math.max(0, new Date(`${text}T00:00`).getTime())
  throw new InvalidArgumentError('Give a day, as 2026-01-31, or a number of days, as 7d.')
}

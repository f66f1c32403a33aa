import type { Command } from 'commander'

export function addSessionsCommands(program: Command): void {
  program.command('sessions')
}

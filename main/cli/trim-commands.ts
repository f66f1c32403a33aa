import type { Command } from 'commander'

export function addTrimCommands(program: Command): void {
  program.command('trim')
}

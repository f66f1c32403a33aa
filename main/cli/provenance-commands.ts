import type { Command } from 'commander'

export function addProvenanceCommands(program: Command): void {
  program.command('provenance')
}

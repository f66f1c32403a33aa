import type { Command } from 'commander'

export function addHooksCommands(program: Command): void {
  void program
}

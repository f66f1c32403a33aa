import type { Command } from 'commander'

export function addSkillsCommands(program: Command): void {
  void program
}

import { Option, type Command } from 'commander'
import { action, withFormat, withProject } from './options.ts'

export function addHooksCommands(program: Command): void {
  withFormat(withProject(program.command('hooks')))
    .description('list the hooks, and whether Codex runs each')
    .option(
      '--check',
      'exit with 1 when Codex skips a hook for lack of trust, or cannot use a hook file',
    )
    .addOption(
      new Option('--context', 'show the context that hooks delivered in recent sessions').conflicts(
        ['check', 'format'],
      ),
    )
    .action(action(async () => (await import('../commands/hooks.ts')).hooks))
}

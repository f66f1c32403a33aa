import { Option, type Command } from 'commander'
import { action, withDryRun, withProject } from './options.ts'

export function addTrimCommands(program: Command): void {
  withDryRun(withProject(program.command('trim')))
    .description('measure the ways to make the prompt smaller, and apply them')
    .option('--apply', 'write the plan to config.toml, as one change')
    .addOption(
      new Option('--only <id...>', 'plan these levers alone').conflicts(['with', 'without']),
    )
    .option('--with <id...>', 'add levers to the default plan')
    .option('--without <id...>', 'take levers out of it')
    .addOption(
      new Option('--release <id>', 'take one applied lever back').conflicts([
        'apply',
        'only',
        'with',
        'without',
      ]),
    )
    .option('--start-mcp', 'start your MCP servers, so that their tools count')
    .action(action(async () => (await import('../commands/trim.ts')).trim))
}

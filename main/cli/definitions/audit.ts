import { Option, type Command } from 'commander'
import { action, wholeNumber, withDryRun, withFormat, withTarget } from './options.ts'

const REPORTING = ['check', 'format', 'confirm', 'strict', 'ignore', 'tokens']

export function addAuditCommands(program: Command): void {
  const audit = withFormat(withTarget(program.command('audit')))
    .description('show which AGENTS.md bytes reach the model, for every folder of a project')
    .argument('[dir]', 'the folder to audit, with all below it (default: this one)')
    .option('--check', 'exit 1 when instructions are lost')
    .option('--strict', 'as --check, and exit 1 on warnings too')
    .option('--headroom <bytes>', 'require this much room under the cap', wholeNumber(0, 2 ** 40))
    .option(
      '--ignore <rules>',
      'leave out these rules, with commas between',
      (text, earlier: string[] = []) => [...earlier, ...text.split(',')],
    )
    .option('--tokens', 'count tokens too')
    .option('--confirm', 'ask real Codex about every folder')
    .option(
      '--assume-trusted',
      "read the project's .codex/config.toml with no trust entry, as in CI",
    )
    .addOption(
      new Option('--raise-cap', 'raise the cap just enough for the largest chain').conflicts([
        ...REPORTING,
        'addFallback',
      ]),
    )
    .addOption(
      new Option(
        '--add-fallback <name>',
        'let Codex read this name where there is no AGENTS.md',
      ).conflicts(REPORTING),
    )
    .addOption(
      new Option('--scope <scope>', 'the config that a fix changes').choices(['user', 'project']),
    )
  withDryRun(audit).action(action(async () => (await import('../commands/audit.ts')).audit))
}

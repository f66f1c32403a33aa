import { Argument, Option, type Command } from 'commander'
import { action, withDryRun, withFormat } from './options.ts'

const review = () => import('../commands/provenance.ts')

export function addProvenanceCommands(program: Command): void {
  const provenance = withFormat(program.command('provenance'))
    .description('trace added text to its source, and flag what should not be in the project')
    .argument('[dir]', "the folder to review (default: this one, or the session's)")
    .option('--session <id>', 'review what this session wrote; "last" is the newest here')
    .option('--working', 'review all uncommitted changes (the default with no session)')
    .addOption(new Option('--staged', 'review the staged changes').conflicts('working'))
    .addOption(
      new Option('--since <ref>', 'review all changes since this branch left REF').conflicts([
        'working',
        'staged',
      ]),
    )
    .option('--check', 'exit 1 when there are findings, or text that could not be reviewed')
    .option('--except <file>', 'with --check: a list of finding ids and unreviewed paths that pass')
    .action(action(async () => (await review()).provenance))

  for (const [name, description] of [
    ['approve', 'let findings stay, as L1A; asks a person at a terminal'],
    ['withdraw', 'take approvals back; asks a person at a terminal'],
  ] as const) {
    provenance
      .command(name)
      .description(description)
      .argument('<ids...>', 'from a review with the same options')
      .option('--dir <dir>', 'the folder that was reviewed')
      .action(action(async () => (await review())[name]))
  }

  withDryRun(provenance.command('guard'))
    .description('show or switch the guard: a prompt layer and an advisory Codex hook')
    .addArgument(new Argument('[state]').choices(['status', 'on', 'off']).default('status'))
    .option('--layer', 'only the layer')
    .option('--hook', 'only the hook')
    .action(action(async () => (await import('../commands/guard.ts')).guard))

  provenance
    .command('hook')
    .description("what Codex runs for the guard; reads the hook's event on standard input")
    .action(action(async () => (await import('../commands/guard-hook.ts')).guardHook))
}

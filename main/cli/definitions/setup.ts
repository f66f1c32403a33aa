import { Option, type Command } from 'commander'
import { actionsIn, withDryRun, withTarget } from './options.ts'

const run = actionsIn(() => import('../commands/setup.ts'))

const NAME = ['<name>', "the setup's name"] as const
const REPLACE = ['--replace', 'replace a setup of that name, which is then lost'] as const

export function addSetupCommands(program: Command): void {
  const setup = program.command('setup').description('save and switch whole prompt configurations')
  const command = (name: string, description: string): Command =>
    setup.command(name).description(description)
  const measuring = (name: string, description: string): Command =>
    withTarget(command(name, description)).option(
      '--dir <folder>',
      'the project to measure in (default: none)',
    )

  setup
    .command('list', { isDefault: true })
    .description('list the setups, and how the live state departs from the current one')
    .action(run('list'))
  withDryRun(command('save', 'save the live state as a setup'))
    .argument(...NAME)
    .option(...REPLACE)
    .action(run('save'))
  withDryRun(measuring('use', 'switch to a setup, in one change that "undo" takes back'))
    .argument(...NAME)
    .action(run('use'))
  command('show', "list a setup's choices")
    .argument(...NAME)
    .action(run('show'))
  measuring('diff', 'compare two setups, or the live state with one, by cost and by text')
    .argument(...NAME)
    .argument('[other]', 'the setup to compare it with')
    .action(run('diff'))
  withDryRun(command('rename', 'rename a setup'))
    .argument(...NAME)
    .argument('<to>', 'its new name')
    .action(run('rename'))
  withDryRun(command('delete', 'delete a setup for good; its layers and variant stay'))
    .argument(...NAME)
    .option('--yes', 'confirm')
    .action(run('remove'))
  withDryRun(withTarget(command('write', "write a setup as a profile, or into a project's config")))
    .argument(...NAME)
    .option('--profile-name <name>', 'write NAME.config.toml, for "codex -p NAME"')
    .addOption(
      new Option(
        '--project [dir]',
        'write .codex/config.toml in this project, or in DIR',
      ).conflicts('profileName'),
    )
    .action(run('write'))
  withDryRun(command('export', 'print a setup as one file for a teammate'))
    .argument(...NAME)
    .option('--out <file>', 'write it to a new file')
    .action(run('exportSetup'))
  withDryRun(measuring('import', 'preview a setup file, and with --yes save it'))
    .argument('<file>', '"-" reads standard input')
    .option('--name <name>', 'save it under another name')
    .option(...REPLACE)
    .option('--yes', 'confirm; without it, only show what the file holds')
    .option('--hash <hash>', 'refuse unless this is still the hash that the preview showed')
    .action(run('importSetup'))
}

import { Argument, Command, CommanderError } from 'commander'
import { description, version } from '../../package.json'
import { Failure } from '../platform/failure.ts'
import { addAuditCommands } from './definitions/audit.ts'
import { addSkillsCommands } from './definitions/skills.ts'
import { addHooksCommands } from './definitions/hooks.ts'
import { addInstallationCommands } from './definitions/installation.ts'
import { addInstructionCommands } from './definitions/instructions.ts'
import { action, wholeNumber, withDryRun, withProject, withTarget } from './definitions/options.ts'
import { addProvenanceCommands } from './definitions/provenance.ts'
import { addSessionsCommands } from './definitions/sessions.ts'
import { addSetupCommands } from './definitions/setup.ts'
import { addTrimCommands } from './definitions/trim.ts'
import { addProxyCommands } from './definitions/proxy.ts'
import { printable } from './terminal.ts'

const MAX_PORT = 65_535

/** The command that does what a refusal asks for. */
const NEXT_STEPS: Readonly<Record<string, string>> = {
  'foreign-instructions': 'layer import',
  'foreign-base': 'base import',
  'needs-repair': 'repair',
  'journal-pending': 'repair',
}

const changeId = wholeNumber(1)

const program = new Command('codex-layers')
  .description(description)
  .version(version)
  .option('--json', 'print exact JSON')
  .option('--codex <path>', 'the Codex to use')
  .configureHelp({ showGlobalOptions: true })
  .showHelpAfterError('Run "codex-layers --help" for the commands.')
  .configureOutput({
    outputError: (text, write) => write(text.replace(/^error:/, 'codex-layers:')),
  })
  .exitOverride()

program
  .command('open', { isDefault: true })
  .description('open the window, or the browser where there can be none')
  .argument('[dir]', 'the project to open')
  .option('--demo', 'use a throwaway home and project')
  .action(action(async () => (await import('./commands/open.ts')).open))

program
  .command('serve')
  .description('serve the app to a browser on this machine, and print its URL')
  .argument('[dir]', 'the project to open')
  .option('--port <number>', 'the port, instead of a free one', wholeNumber(0, MAX_PORT))
  .option('--demo', 'use a throwaway home and project')
  .action(action(async () => (await import('./commands/serve.ts')).serve))

withProject(program.command('stack'))
  .description('show every layer that Codex sends, with its cost')
  .option('--show <layer>', 'print the text of one layer, or "all"')
  .option('--tools', 'list the single tools too')
  .option('--start-mcp', 'start your MCP servers, so that their tools count')
  .option('--fresh', 'measure even if nothing has changed')
  .option('--check', 'exit with 1 when the prompt is over --max-tokens')
  .option('--max-tokens <number>', 'the budget; it implies --check', wholeNumber(0))
  .action(action(async () => (await import('./commands/stack.ts')).stack))

withDryRun(withTarget(program.command('set')))
  .description('switch a layer or a feature in config.toml')
  .argument(
    '<switch>',
    'permissions, collaboration, environment, apps, skills, agents or features.FLAG',
  )
  .addArgument(
    new Argument('<value>', '"default" deletes the key').choices(['on', 'off', 'default']),
  )
  .argument('[dir]', 'the project to measure the difference in (default: none)')
  .option('--global', 'measure it with no project, as when no folder is given')
  .action(action(async () => (await import('./commands/set.ts')).set))

withProject(program.command('features'))
  .description('list the feature flags that shape the prompt')
  .action(action(async () => (await import('./commands/features.ts')).features))

addInstructionCommands(program)
addAuditCommands(program)
addSkillsCommands(program)
addHooksCommands(program)
addSessionsCommands(program)
addProvenanceCommands(program)
addTrimCommands(program)
addSetupCommands(program)
addProxyCommands(program)
addInstallationCommands(program)

program
  .command('history')
  .description('list the changes made, or show one with its diff')
  .argument('[id]', 'the change to show', changeId)
  .option('--limit <number>', 'how many to list', wholeNumber(1, 10_000), 20)
  .action(action(async () => (await import('./commands/history.ts')).history))

withDryRun(program.command('undo'))
  .description('take back a change, keeping later edits by others')
  .argument('[id]', 'the change (default: the newest)', changeId)
  .action(action(async () => (await import('./commands/history.ts')).undo))

// It has done its work, and would turn each Electron app that Codex starts into a Node.
delete process.env.ELECTRON_RUN_AS_NODE

// As in `codex-layers stack | head`.
process.stdout.on('error', () => process.exit())

function report(error: unknown): void {
  if (error instanceof Failure) {
    const next = NEXT_STEPS[error.code]
    console.error(
      `codex-layers: ${printable(error.message)}${next ? ` See "codex-layers ${next}".` : ''}`,
    )
  } else if (!(error instanceof CommanderError)) console.error(error)
  process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : 2
}

// Node ends with 0 when nothing is left to wait for, which a script would take for success.
const reportUnfinished = (): void => report(new Error('The command ended before it had finished.'))
process.once('beforeExit', reportUnfinished)
void program
  .parseAsync(process.argv)
  .catch(report)
  .finally(() => process.off('beforeExit', reportUnfinished))

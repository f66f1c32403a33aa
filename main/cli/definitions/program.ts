/** Every command and option. The code of each is in ../commands. */
import { Argument, Command } from 'commander'
import { description, version } from '../../../package.json'
import { addAuditCommands } from './audit.ts'
import { addHooksCommands } from './hooks.ts'
import { addInstallationCommands } from './installation.ts'
import { addInstructionCommands } from './instructions.ts'
import { action, wholeNumber, withDryRun, withProject, withTarget } from './options.ts'
import { addProvenanceCommands } from './provenance.ts'
import { addProxyCommands } from './proxy.ts'
import { addSessionsCommands } from './sessions.ts'
import { addSetupCommands } from './setup.ts'
import { addSkillsCommands } from './skills.ts'
import { addTrimCommands } from './trim.ts'

const MAX_PORT = 65_535

const changeId = wholeNumber(1)

export const program = new Command('codex-layers')
  .description(description)
  .version(version)
  .option('--json', 'print exact JSON')
  .option('--codex <path>', 'the Codex to use')
  .configureHelp({ showGlobalOptions: true })
  .showHelpAfterError('Run "codex-layers --help" for the commands.')
  .configureOutput({
    outputError: (text, write) =>
      write(text.replace(/^error:( command-argument value)?/, 'codex-layers:')),
  })
  .exitOverride()

program
  .command('open', { isDefault: true })
  .description('open the window, or the browser where there can be none')
  .argument('[dir]', 'the project to open')
  .option('--demo', 'use a throwaway home and project')
  .action(action(async () => (await import('../commands/open.ts')).open))

program
  .command('serve')
  .description('serve the app to a browser on this machine, and print its URL')
  .argument('[dir]', 'the project to open')
  .option('--port <number>', 'the port, instead of a free one', wholeNumber(0, MAX_PORT))
  .option('--demo', 'use a throwaway home and project')
  .action(action(async () => (await import('../commands/serve.ts')).serve))

withProject(program.command('stack'))
  .description('show every layer that Codex sends, with its cost')
  .option('--show <layer>', 'print the text of one layer, or "all"')
  .option('--tools', 'list the single tools too')
  .option('--start-mcp', 'start your MCP servers, so that their tools count')
  .option('--fresh', 'measure even if nothing has changed')
  .option('--check', 'exit with 1 when the prompt is over --max-tokens')
  .option('--max-tokens <number>', 'the budget; it implies --check', wholeNumber(0))
  .action(action(async () => (await import('../commands/stack.ts')).stack))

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
  .action(action(async () => (await import('../commands/set.ts')).set))

withProject(program.command('features'))
  .description('list the feature flags that shape the prompt')
  .action(action(async () => (await import('../commands/features.ts')).features))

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
  .action(action(async () => (await import('../commands/history.ts')).history))

withDryRun(program.command('undo'))
  .description('take back a change, keeping later edits by others')
  .argument('[id]', 'the change (default: the newest)', changeId)
  .action(action(async () => (await import('../commands/history.ts')).undo))

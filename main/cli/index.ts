import { Command, CommanderError, InvalidArgumentError, Argument } from 'commander'
import { description, version } from '../../package.json'
import { errorMessage, Failure } from '../platform/failure.ts'
import { printable } from './terminal.ts'

const MAX_PORT = 65_535

function wholeNumber(least: number, most: number): (text: string) => number {
  return (text) => {
    const value = Number(text)
    if (/^\d+$/.test(text) && value >= least && value <= most) return value
    throw new InvalidArgumentError(`Give a whole number from ${least} to ${most}.`)
  }
}

const changeId = wholeNumber(1, Number.MAX_SAFE_INTEGER)

const program = new Command('codex-layers')
  .description(description)
  .version(version)
  .option('--json', 'print exact JSON')
  .option('--codex <path>', 'the Codex to use')
  .configureHelp({ showGlobalOptions: true })
  .showHelpAfterError('Run "codex-layers --help" for the commands.')
  .exitOverride()

type Loaded<Options> = (options: Options, ...args: never[]) => Promise<void>

/** Each command's code loads only when it runs, which keeps `--help` and the others quick. */
function action<Options>(load: () => Promise<Loaded<Options>>) {
  return async function (this: Command): Promise<void> {
    const run = await load()
    await run(this.optsWithGlobals() as Options, ...(this.processedArgs as never[]))
  }
}

function withTarget(command: Command): Command {
  return command
    .option('--model <slug>', 'the model, instead of the configured one')
    .option('--profile <name>', 'the profile, as for "codex -p NAME"')
}

function withDryRun(command: Command): Command {
  return command.option('--dry-run', 'print the diff and change nothing')
}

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

withTarget(program.command('stack'))
  .description('show every layer that Codex sends, with its cost')
  .argument('[dir]', 'the folder that Codex starts in (default: this one)')
  .option('--global', 'read the Codex home alone, with no project')
  .option('--show <layer>', 'print the text of one layer, or "all"')
  .option('--tools', 'list the single tools too')
  .option('--start-mcp', 'start your MCP servers, so that their tools count')
  .option('--fresh', 'measure even if nothing has changed')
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
  .action(action(async () => (await import('./commands/set.ts')).set))

withTarget(program.command('features'))
  .description('list the feature flags that shape the prompt')
  .argument('[dir]', 'the folder that Codex starts in (default: this one)')
  .option('--global', 'read the Codex home alone, with no project')
  .action(action(async () => (await import('./commands/features.ts')).features))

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

// As in `codex-layers stack | head`.
process.stdout.on('error', () => process.exit())

try {
  await program.parseAsync(process.argv)
} catch (error) {
  if (error instanceof Failure) console.error(`codex-layers: ${printable(errorMessage(error))}`)
  else if (!(error instanceof CommanderError)) console.error(error)
  process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : 2
}

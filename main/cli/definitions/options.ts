import { InvalidArgumentError, Option, type Command } from 'commander'

type Run<Options> = (options: Options, ...args: never[]) => Promise<void>

/** Each command's code loads only when it runs, which keeps `--help` and the others quick. */
export function action<Options>(load: () => Promise<Run<Options>>) {
  return async function (this: Command): Promise<void> {
    const run = await load()
    await run(this.optsWithGlobals() as Options, ...(this.processedArgs as never[]))
  }
}

/** As `action`, for a module that exports several commands. */
export function actionsIn<Name extends string>(load: () => Promise<Record<Name, Run<never>>>) {
  return (name: Name) => action(async () => (await load())[name])
}

export function wholeNumber(
  least: number,
  most = Number.MAX_SAFE_INTEGER,
): (text: string) => number {
  return (text) => {
    const value = Number(text)
    if (/^\d+$/.test(text) && value >= least && value <= most) return value
    const range =
      most === Number.MAX_SAFE_INTEGER ? `of ${least} or more` : `from ${least} to ${most}`
    throw new InvalidArgumentError(`Give a whole number ${range}.`)
  }
}

export function withTarget(command: Command): Command {
  return command
    .option('--model <slug>', 'the model, instead of the configured one')
    .option('--profile <name>', 'the profile, as for "codex -p NAME"')
}

export function withProject(command: Command): Command {
  return withTarget(command)
    .argument('[dir]', 'the folder that Codex starts in (default: this one)')
    .option('--global', 'read the Codex home alone, with no project')
}

export function withFormat(command: Command): Command {
  const formats = ['text', 'json', 'sarif', 'markdown']
  return command.addOption(new Option('--format <format>', 'the kind of report').choices(formats))
}

export function withDryRun(command: Command): Command {
  return command.option('--dry-run', 'print the diff and change nothing')
}

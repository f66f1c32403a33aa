import { Option, type Command } from 'commander'
import { action, actionsIn, wholeNumber, withDryRun, withProject, withTarget } from './options.ts'

const ID = ['<id>', 'its id or its title'] as const
const TITLE = ['--title <title>', 'the title'] as const
const FILE = ['--file <path>', 'the text; "-" reads standard input'] as const
const YES = ['--yes', 'confirm; without it, only show what would happen'] as const
const HASH = [
  '--hash <hash>',
  'refuse unless this is still the hash that the preview showed',
] as const

/** `layer`, `base`, `delivery` and `repair`. */
export function addInstructionCommands(program: Command): void {
  addLayerCommands(program.command('layer').description('add your own instructions, as layers'))
  addBaseCommands(program.command('base').description('replace the base prompt with a variant'))

  program
    .command('delivery')
    .description('show whether recent sessions got your layers and your variant')
    .option('--check', 'exit 1 when a session lacked one')
    .action(action(async () => (await import('../commands/delivery.ts')).delivery))

  withDryRun(program.command('repair'))
    .description('show how the layers and config.toml disagree, and mend it')
    .option(...YES)
    .addOption(
      new Option('--keep <side>', 'the side to keep, where they differ').choices([
        'config',
        'layers',
        'both',
      ]),
    )
    .option(...HASH)
    .action(action(async () => (await import('../commands/repair.ts')).repair))
}

function subcommandsOf(parent: Command) {
  const reads = (name: string, description: string) => parent.command(name).description(description)
  const writes = (name: string, description: string) => withDryRun(reads(name, description))
  return { reads, writes }
}

function addLayerCommands(layer: Command): void {
  const { reads, writes } = subcommandsOf(layer)
  const run = actionsIn(() => import('../commands/layer.ts'))

  withProject(reads('list', 'list the layers in order, with their sizes')).action(run('list'))
  reads('show', 'print one layer, or the layers that are on, joined')
    .argument('[id]', ID[1])
    .action(run('show'))
  reads('presets', 'list the starting points for "add --preset"').action(run('presets'))
  withTarget(reads('check', 'show the warnings for a text, and save nothing'))
    .requiredOption(...FILE)
    .action(run('check'))
  writes('add', 'add a layer')
    .option(...TITLE)
    .option(...FILE)
    .addOption(new Option('--preset <id>', 'start from a preset').conflicts('file'))
    .option('--at <position>', 'its place, from 1 (default: last)', wholeNumber(1))
    .option('--off', 'add it switched off')
    .action(run('add'))
  writes('edit', "change a layer's title or text")
    .argument(...ID)
    .option(...TITLE)
    .option(...FILE)
    .action(run('edit'))
  writes('enable', 'switch a layer on')
    .argument(...ID)
    .action(run('enable'))
  writes('disable', 'switch a layer off, and keep its text')
    .argument(...ID)
    .action(run('disable'))
  writes('move', 'give a layer another place')
    .argument(...ID)
    .argument('<position>', 'from 1', wholeNumber(1))
    .action(run('move'))
  writes('delete', 'delete a layer; "undo" brings it back')
    .argument(...ID)
    .option('--yes', 'do not ask')
    .action(run('remove'))
  writes('import', 'import Markdown files or, with none, the developer_instructions in config.toml')
    .argument('[files...]', 'Markdown files, each starting with "# Title"')
    .option('--yes', "confirm the import of config.toml's text; files need no confirmation")
    .option(...TITLE)
    .option(...HASH)
    .action(run('importLayers'))
  writes('export', 'write layers as Markdown files')
    .argument('[ids...]', 'ids or titles (default: all)')
    .requiredOption('--out <folder>', 'where to write them')
    .action(run('exportLayers'))
}

function addBaseCommands(base: Command): void {
  const { reads, writes } = subcommandsOf(base)
  const run = actionsIn(() => import('../commands/base.ts'))

  withProject(reads('list', 'list the variants, and which is in use')).action(run('list'))
  withTarget(reads('show', "print a variant, or Codex's own base prompt"))
    .argument('[id]', ID[1])
    .action(run('show'))
  withTarget(reads('diff', "compare a variant with Codex's own base prompt"))
    .argument(...ID)
    .option('--update', "show instead how Codex's own has changed since the variant was started")
    .action(run('diff'))
  reads('acknowledge', "stop the notice that Codex's own prompt has changed")
    .argument(...ID)
    .action(run('acknowledge'))
  withTarget(writes('add', 'add a variant'))
    .requiredOption(...TITLE)
    .option(...FILE)
    .addOption(
      new Option('--from-codex', "start from the model's own base prompt").conflicts('file'),
    )
    .option('--use', 'use it at once')
    .action(run('add'))
  writes('edit', "change a variant's title or text")
    .argument(...ID)
    .option(...TITLE)
    .option(...FILE)
    .action(run('edit'))
  writes('use', 'choose the base prompt')
    .argument('<id>', 'a variant, or "default" for Codex\'s own')
    .action(run('use'))
  writes('delete', 'delete a variant; "undo" brings it back')
    .argument(...ID)
    .option('--yes', 'do not ask')
    .action(run('remove'))
  writes('import', 'make a variant of the file that model_instructions_file points at')
    .option(...YES)
    .option(...TITLE)
    .option(...HASH)
    .action(run('importBase'))
}

import { Option, type Command } from 'commander'
import { actionsIn, wholeNumber, withDryRun, withFormat, withProject } from './options.ts'

const SKILL = ['<skill>', 'its name, its folder or its SKILL.md'] as const
const NAME = ['--name <name>', 'the name'] as const
const DESCRIPTION = ['--description <text>', 'when to use it, trigger words first'] as const

export function addSkillsCommands(program: Command): void {
  const run = actionsIn(() => import('../commands/skills.ts'))
  const skills = withFormat(withProject(program.command('skills')))
    .description('show which skills reach the model, and change them')
    .option('--check', 'exit 1 when a skill or a part of a description is lost')
    .addOption(
      new Option('--unused', 'list the skills unused for 30 days').conflicts(['check', 'format']),
    )
    .action(run('list'))
  const reads = (name: string, description: string): Command =>
    skills
      .command(name)
      .description(description)
      .option('--dir <dir>', 'the folder that Codex starts in (default: this one)')
  const writes = (name: string, description: string): Command =>
    withDryRun(reads(name, description))

  reads('show', "print a skill's catalog line, costs and files")
    .argument(...SKILL)
    .option('--file <path>', 'print one of its files, such as SKILL.md')
    .action(run('show'))
  reads('what-if', 'show what a change would bring in or push out')
    .option('--budget <tokens>', 'with this budget', wholeNumber(1))
    .addOption(new Option('--descriptions <state>', 'with descriptions').choices(['on', 'off']))
    .option(NAME[0], 'with one more skill, of this name')
    .option(...DESCRIPTION)
    .action(run('whatIf'))
  for (const verb of ['enable', 'disable'] as const) {
    writes(verb, `${verb} skills in your config.toml`)
      .argument('<skills...>', 'names, folders or SKILL.md files; a name means all that have it')
      .action(run(verb))
  }
  writes('budget', 'set skills.max_context_tokens')
    .argument('<tokens>', 'from 1 to 10000, or "default"')
    .action(run('budget'))
  writes('edit', "change a skill's name or description")
    .argument(...SKILL)
    .option(...NAME)
    .option(...DESCRIPTION)
    .action(run('edit'))
  writes('create', 'create a skill in ~/.agents/skills')
    .argument('<name>', 'its name, and that of its folder')
    .requiredOption(...DESCRIPTION)
    .option('--repo', "in the project's .agents/skills instead")
    .action(run('create'))
  writes('fix', 'mend a skill that Codex drops')
    .argument(...SKILL)
    .action(run('fix'))
}

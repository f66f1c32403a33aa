import { Argument, Option, type Command } from 'commander'
import { action, actionsIn, wholeNumber, withDryRun } from './options.ts'

const run = actionsIn(() => import('../commands/proxy.ts'))

const UPSTREAM = [
  '--upstream <url>',
  "where to forward, instead of your own base URL or your login's",
] as const

export function addProxyCommands(program: Command): void {
  const proxy = program
    .command('proxy')
    .description('run the proxy that keeps the skills catalog stable, and print its base URL')
    .option('--port <number>', 'the port, instead of the usual one', wholeNumber(0, 65_535))
    .option(...UPSTREAM)
    .addOption(
      new Option('--resume', 'run as it last ran, and connect if it was connected').conflicts([
        'port',
        'upstream',
      ]),
    )
    .action(run('serve'))

  withDryRun(proxy.command('connect'))
    .description('route Codex through the running proxy, and start it at login')
    .action(run('connect'))
  withDryRun(proxy.command('disconnect'))
    .description('give Codex its earlier base URL back')
    .action(run('disconnect'))
  proxy.command('status').description('show the proxy and its conversations').action(run('status'))
  withDryRun(proxy.command('set'))
    .description('change how the catalog is kept')
    .addOption(
      new Option('--refresh <mode>', 'skills.catalog_refresh').choices(['per_session', 'per_turn']),
    )
    .addOption(
      new Option('--drop-appended <state>', 'leave out the catalogs that Codex appends').choices([
        'on',
        'off',
      ]),
    )
    .action(run('configure'))
  proxy
    .command('refresh')
    .description("pin a conversation's newest catalog")
    .argument('<conversation>', 'as "proxy status" shows it')
    .action(run('refresh'))
  proxy
    .command('login')
    .description('start the proxy at login, or stop doing so')
    .addArgument(new Argument('<state>').choices(['on', 'off']))
    .action(run('atLogin'))
  proxy.command('rescue', { hidden: true }).option('--restore').action(run('rescue'))

  program
    .command('run')
    .description('start Codex through the proxy, once, without touching any config')
    .argument('[codex-args...]', 'after "--"')
    .option(...UPSTREAM)
    .action(action(async () => (await import('../commands/run.ts')).run))
}

import type { Command } from 'commander'
import { action, withDryRun } from './options.ts'

export function addInstallationCommands(program: Command): void {
  program
    .command('doctor')
    .description('show which Codex, folders and proxy are in use, and what is wrong')
    .option('--check', 'exit with 1 when there is a problem')
    .action(action(async () => (await import('../commands/doctor.ts')).doctor))

  withDryRun(program.command('migrate-profiles'))
    .description('move each [profiles.NAME] of config.toml into NAME.config.toml')
    .action(action(async () => (await import('../commands/migrate-profiles.ts')).migrateProfiles))

  withDryRun(program.command('uninstall'))
    .description("unhook this app from Codex, and delete the app's data")
    .option('--revert', 'also take back the keys that this app changed in config.toml')
    .option('--yes', 'go ahead without asking')
    .action(action(async () => (await import('../commands/uninstall.ts')).uninstall))
}

/** The command line that Codex runs for the guard. Whatever happens to this app, it exits with 0. */
import type { Command } from '../../platform/self.ts'

const POSIX_END = ' provenance hook 2>/dev/null || true'
const POWERSHELL_END = ' provenance hook 2>$null | Write-Output } catch {}; exit 0'
const POSIX_WORD = String.raw`(?:'[^']*'|\\.)+`
const OURS = new RegExp(String.raw`^env (?:\w+=${POSIX_WORD} )*(${POSIX_WORD}) (${POSIX_WORD})$`)

export function hookCommands(
  { command, env }: Command,
  platform = process.platform,
): Record<string, string> {
  const variables = Object.entries(env)
  const posix = [
    ...variables.map(([name, value]) => `${name}=${forSh(value)}`),
    ...command.map(forSh),
  ]
  const powerShell = [
    ...variables.map(([name, value]) => `$env:${name}=${forPowerShell(value)}`),
    // Without the pipe, PowerShell would not wait for Electron.
    `try { & ${command.map(forPowerShell).join(' ')}${POWERSHELL_END}`,
  ]
  return {
    command: `env ${posix.join(' ')}${POSIX_END}`,
    ...(platform === 'win32' && { commandWindows: powerShell.join('; ') }),
  }
}

/** The runtime and the script that a command of ours starts. Null for anybody else's. */
export function programsOf(command: unknown): string[] | null {
  if (typeof command !== 'string' || !command.endsWith(POSIX_END)) return null
  const words = OURS.exec(command.slice(0, -POSIX_END.length))?.slice(1)
  return words?.map((word) => word.replace(/'([^']*)'|\\(.)/g, '$1$2')) ?? null
}

/** Of the command that Codex lists, which on Windows is `commandWindows`. */
export function isGuardCommand(command: string): boolean {
  return programsOf(command) !== null || command.endsWith(POWERSHELL_END)
}

/** A backslash goes outside the quotes too, since fish reads it inside them. */
function forSh(text: string): string {
  return `'${text.replace(/['\\]/g, "'\\$&'")}'`
}

function forPowerShell(text: string): string {
  return `'${text.replace(/['\u2018-\u201b]/g, '$&$&')}'`
}

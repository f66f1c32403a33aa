/** Where programs are looked for. The current folder, which may be a stranger's project, never is. */
import { delimiter, isAbsolute, join } from 'node:path'

export function foldersOnPath(searchPath: string): string[] {
  return (
    searchPath
      .split(delimiter)
      // Windows allows the quotes.
      .map((folder) => folder.replace(/^"(.*)"$/, '$1'))
      .filter((folder) => isAbsolute(folder))
  )
}

/** Given only a name, Windows would look in the current folder first. */
export function windowsProgram(...path: string[]): string {
  return join(process.env.SystemRoot ?? 'C:\\Windows', ...path)
}

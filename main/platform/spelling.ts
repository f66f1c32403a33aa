/** The ways in which one path is written, above all on Windows. */

/** As in Codex's skills catalog. */
export function forwardSlashes(path: string): string {
  return path.replaceAll('\\', '/')
}

/** As `realpath` spells a Windows path. Editors give Codex `c:\`, and Rust gives it `\\?\C:\`. */
export function plainPath(path: string): string {
  return path
    .replace(/^\\\\\?\\UNC\\/, '\\\\')
    .replace(/^(?:\\\\\?\\)?([a-z]:\\)/i, (_, drive: string) => drive.toUpperCase())
}

/** The same for all names that macOS or Windows would take for one. */
export function foldedName(name: string): string {
  return name.normalize().toLowerCase()
}

const MASK = '"…"'
/** A quoted string, and then the sign that follows if the string is a key. */
const STRING = /((?<!\\)"[^"\\]*(?:\\.[^"\\]*)*"|'[^']*')(\s*[=:.])?/g
const SECRET_HOLDER = /\b(env|set|\w*headers|query_params)["']?\s*[\].=:]/
const SECRET_KEY = /(key|token|secret|password|authorization)["']?\s*[=:]\s*$/i
const URL_CREDENTIALS = /(?<=:\/\/)[^\s/@"']+(?=@)/g

/**
 * Hides the strings on a hunk's lines that may be secrets: those named or placed like one, and
 * those that are shown only because they share a line of an inline table with the change.
 * `tables` holds the header in force at each line.
 */
export function maskSecrets(lines: readonly string[], tables: readonly string[]): string[] {
  const stringsOn = (sign: string) =>
    new Set(lines.flatMap((line) => (line.startsWith(sign) ? (line.match(STRING) ?? []) : [])))
  const [removed, added] = [stringsOn('-'), stringsOn('+')]

  return lines.map((line, index) => {
    const table = tables[index] ?? ''
    if (table && line.slice(1).trimStart().startsWith(table)) return line
    const structure = line.replace(STRING, (text, _, keySign) => (keySign ? text : ''))
    const holdsSecrets = SECRET_HOLDER.test(`${table} ${structure}`)
    const isInline = /[{}]/.test(structure)
    return line
      .replace(STRING, (text, _, keySign: string | undefined, offset: number) => {
        const lead = line.slice(Math.max(0, offset - 40), offset)
        const hide =
          holdsSecrets ||
          SECRET_KEY.test(lead) ||
          (isInline && removed.has(text) && added.has(text))
        return hide && !keySign ? MASK : text
      })
      .replace(URL_CREDENTIALS, '…')
  })
}

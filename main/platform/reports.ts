/** The formats that `audit`, `skills` and `hooks` report in. Names from a repository stay text. */
import { isAbsolute, join, relative, sep } from 'node:path'
import { pathToFileURL } from 'node:url'
import manifest from '../../package.json' with { type: 'json' }
import { oneLine } from './one-line.ts'

export interface ReportedFinding {
  readonly rule: string
  readonly severity: 'error' | 'warning' | 'note'
  /** Absolute, or from the root. */
  readonly path: string | null
  readonly line?: number | null
  readonly column?: number | null
  readonly message: string
  readonly properties?: object
}

interface SarifRun {
  readonly root: string | null
  /** What each rule means; without it, the rules of the findings by name alone. */
  readonly rules?: Readonly<Record<string, string>>
  readonly files: readonly {
    readonly path: string
    readonly bytes?: number
    readonly sha256?: string | null
    readonly properties?: object
  }[]
  readonly findings: readonly ReportedFinding[]
  readonly properties: object
}

/** JSON leaves some control characters raw. Escaped, they parse to the same and steer no terminal. */
export function jsonReport(value: object): string {
  return `${JSON.stringify(value, null, 2).replace(/[^\n -~]+/g, oneLine)}\n`
}

/** From the root, for a file below it. */
export function reportedPath(path: string, root: string | null): string {
  const isInside = root !== null && path.startsWith(join(root, sep))
  return isInside ? relative(root, path).replaceAll(sep, '/') : path
}

export function placeOf({ path, line, column }: ReportedFinding, root: string | null): string {
  return [path && reportedPath(path, root), line, column].filter(Boolean).join(':')
}

export function sarifReport({ root, rules, files, findings, properties }: SarifRun): string {
  const locationOf = (path: string): object => {
    const place = reportedPath(path, root)
    if (isAbsolute(place)) return { uri: pathToFileURL(place).href }
    return { uri: place.split('/').map(encodeURIComponent).join('/'), uriBaseId: 'PROJECT' }
  }
  const described = rules
    ? Object.entries(rules).map(([id, text]) => ({ id, shortDescription: { text } }))
    : [...new Set(findings.map(({ rule }) => rule))].map((id) => ({ id }))
  const run = {
    tool: { driver: { name: 'codex-layers', version: manifest.version, rules: described } },
    ...(root !== null && {
      originalUriBaseIds: { PROJECT: { uri: pathToFileURL(join(root, sep)).href } },
    }),
    columnKind: 'utf16CodeUnits',
    artifacts: files.map(({ path, bytes, sha256, properties }) => ({
      location: locationOf(path),
      length: bytes,
      ...(sha256 && { hashes: { 'sha-256': sha256 } }),
      properties,
    })),
    results: findings.map(({ rule, severity, message, path, line, column, properties }) => {
      const region = { startLine: line ?? 1, startColumn: column ?? 1 }
      return {
        ruleId: rule,
        level: severity,
        message: { text: sarifLiteral(message) },
        locations:
          path === null
            ? []
            : [{ physicalLocation: { artifactLocation: locationOf(path), region } }],
        properties,
      }
    }),
    properties,
  }
  const $schema = 'https://json.schemastore.org/sarif-2.1.0.json'
  return jsonReport({ $schema, version: '2.1.0', runs: [run] })
}

/** In a SARIF message, brackets make a link and braces a placeholder. */
function sarifLiteral(text: string): string {
  return oneLine(text)
    .replace(/[[\]\\]/g, '\\$&')
    .replace(/[{}]/g, '$&$&')
}

export function markdownFindings(
  findings: readonly ReportedFinding[],
  root: string | null,
): string {
  return markdownTable(
    'Findings',
    ['Severity', 'Rule', 'Place', 'Cause'],
    findings.map((finding) => [
      finding.severity,
      finding.rule,
      markdownCode(placeOf(finding, root)),
      markdownCode(finding.message),
    ]),
  )
}

export function markdownTable(
  title: string,
  header: readonly string[],
  rows: readonly string[][],
): string {
  const lines = [header, header.map(() => '---'), ...rows].map((row) => `| ${row.join(' | ')} |`)
  return `## ${title}\n\n${rows.length > 0 ? lines.join('\n') : 'None.'}`
}

/**
 * Only in a code span is a name safe from becoming a link, a mention or HTML. The two characters
 * that could end the span or its cell are spelt out.
 */
export function markdownCode(text: string): string {
  return text && `\`${oneLine(text).replaceAll('`', '\\u0060').replaceAll('|', '\\u007c')}\``
}

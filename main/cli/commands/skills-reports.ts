import { isAbsolute, join, relative, sep } from 'node:path'
import { pathToFileURL } from 'node:url'
import { version } from '../../../package.json'
import type { Skills } from '../../api/types.ts'
import { FORMATS } from '../../audit/reports/formats.ts'
import { counted, inert } from '../../audit/wording.ts'
import { figure, table } from '../terminal.ts'
import type { Finding } from './skills-findings.ts'

interface Report extends Skills {
  readonly findings: readonly Finding[]
}

/** SARIF and Markdown name a skill by its path alone: its name and description are prompt text. */
export const REPORTS = {
  text: asText,
  json: FORMATS.json.write,
  sarif: (report: Report) => FORMATS.json.write(asSarif(report)),
  markdown: asMarkdown,
}

function summaryOf(report: Report): string[] {
  const { skills, counts, budget, descriptions, codex, source, disagreement } = report
  const tally = Object.entries(counts).flatMap(([status, count]) =>
    count > 0 ? `${figure(count)} ${status}` : [],
  )
  const origin =
    budget.from === 'config' ? 'skills.max_context_tokens' : `2% of ${figure(budget.windowTokens)}`
  return [
    `${counted(skills.length, 'skill')}${tally.length > 0 ? ': ' : ''}${tally.join(', ')}.`,
    `Budget: ${figure(budget.used)} of ${figure(budget.limit)} (${origin}); all in full takes ${figure(budget.wanted)}.`,
    report.isSwitchedOff && 'The catalog is switched off, so none of it is sent.',
    !descriptions.areSent &&
      `No descriptions are sent. "codex-layers set ${descriptions.toggleId} off" sends them.`,
    `Figures are ${source}${codex ? `, with Codex ${codex.version}` : ''}.`,
    disagreement && 'Codex sent other lines than predicted; these are Codex’s.',
  ].filter((line) => typeof line === 'string')
}

/** From the project's root, for a file in it. */
function placeOf(path: string, { projectRoot }: Report): string {
  const isInside = projectRoot !== null && path.startsWith(join(projectRoot, sep))
  return isInside ? relative(projectRoot, path).replaceAll(sep, '/') : path
}

function asText(report: Report): string {
  const columns = [
    { title: 'Skill' },
    { title: 'Status' },
    { title: 'Scope' },
    { title: 'Cost', alignRight: true },
    { title: 'Body bytes', alignRight: true },
    { title: 'Path' },
  ]
  const rows = report.skills.map(({ name, status, scope, cost, bodyBytes, path }) => [
    name,
    status,
    scope,
    figure(cost),
    figure(bodyBytes),
    placeOf(path, report),
  ])
  const fixable = new Set(report.skills.filter(({ fault }) => fault?.fix).map(({ path }) => path))
  const byCause = Map.groupBy(report.findings, ({ rule, message }) => `${rule}: ${message}`)
  const lines = [
    ...[...byCause].flatMap(([cause, findings]) => [
      '',
      `${findings[0]?.severity} ${cause}`,
      ...findings.map(
        ({ path }) =>
          `  ${placeOf(path, report)}${fixable.has(path) ? ' ("skills fix" mends it)' : ''}`,
      ),
    ]),
    '',
    ...summaryOf(report),
    ...(report.problem ? [report.problem.message] : []),
  ]
  return `${[table(columns, rows), ...lines.map(inert)].join('\n')}\n`
}

function asMarkdown(report: Report): string {
  const code = (text: string): string =>
    `\`${inert(text).replaceAll('`', '\\u0060').replaceAll('|', '\\u007c')}\``
  const section = (title: string, header: string[], rows: string[][]): string => {
    const lines = [header, header.map(() => '---'), ...rows].map((row) => `| ${row.join(' | ')} |`)
    return `## ${title}\n\n${rows.length > 0 ? lines.join('\n') : 'None.'}`
  }
  const sections = [
    `# Skills delivery\n\n${summaryOf(report).join(' ')}`,
    section(
      'Findings',
      ['Severity', 'Rule', 'Place', 'Cause'],
      report.findings.map(({ severity, rule, path, message }) => [
        severity,
        rule,
        code(placeOf(path, report)),
        code(message),
      ]),
    ),
    section(
      'Skills',
      ['File', 'Status', 'Scope', 'Cost', 'Body bytes', 'SHA-256'],
      report.skills.map(({ path, status, scope, cost, bodyBytes, sha256 }) => [
        code(placeOf(path, report)),
        status,
        scope,
        figure(cost),
        figure(bodyBytes),
        sha256 ?? 'not read',
      ]),
    ),
  ]
  return `${sections.join('\n\n')}\n`
}

function asSarif(report: Report): object {
  const { projectRoot, skills, findings, source, codex, budget } = report
  const locationOf = (path: string): object => {
    const place = placeOf(path, report)
    if (isAbsolute(place)) return { uri: pathToFileURL(place).href }
    return { uri: place.split('/').map(encodeURIComponent).join('/'), uriBaseId: 'PROJECT' }
  }
  const rules = [...new Set(findings.map(({ rule }) => rule))].map((id) => ({ id }))
  const run = {
    tool: { driver: { name: 'codex-layers', version, rules } },
    ...(projectRoot !== null && {
      originalUriBaseIds: { PROJECT: { uri: pathToFileURL(join(projectRoot, sep)).href } },
    }),
    artifacts: skills.map(({ path, bodyBytes, sha256, status, cost }) => ({
      location: locationOf(path),
      ...(sha256 !== null && { length: bodyBytes, hashes: { 'sha-256': sha256 } }),
      properties: { status, cost },
    })),
    results: findings.map(({ rule, severity, message, path }) => ({
      ruleId: rule,
      level: severity,
      // Brackets would make a link, and braces a placeholder.
      message: {
        text: inert(message)
          .replace(/[[\]\\]/g, '\\$&')
          .replace(/[{}]/g, '$&$&'),
      },
      locations: [
        { physicalLocation: { artifactLocation: locationOf(path), region: { startLine: 1 } } },
      ],
    })),
    properties: { source, codexVersion: codex?.version ?? null, budget },
  }
  return { $schema: 'https://json.schemastore.org/sarif-2.1.0.json', version: '2.1.0', runs: [run] }
}

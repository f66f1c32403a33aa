import type { Skills } from '../../api/types.ts'
import { counted, figure } from '../../platform/figure.ts'
import { oneLine } from '../../platform/one-line.ts'
import {
  jsonReport,
  markdownCode,
  markdownFindings,
  markdownTable,
  reportedPath,
  sarifReport,
} from '../../platform/reports.ts'
import { table } from '../terminal.ts'
import type { Finding } from './skills-findings.ts'

interface Report extends Skills {
  readonly findings: readonly Finding[]
}

/** SARIF and Markdown name a skill by its path alone: its name and description are prompt text. */
export const REPORTS = {
  text: asText,
  json: jsonReport,
  sarif: asSarif,
  markdown: asMarkdown,
}

function summaryOf(report: Report): string[] {
  const { skills, counts, budget, descriptions, codex, source, disagreement } = report
  const tally = Object.entries(counts).flatMap(([status, count]) =>
    count > 0 ? `${figure(count)} ${status}` : [],
  )
  const origin =
    budget.from === 'config'
      ? 'skills.max_context_tokens'
      : budget.windowTokens === null
        ? '8,000 characters'
        : `2% of ${figure(budget.windowTokens)}`
  return [
    `${counted(skills.length, 'skill')}${tally.length > 0 ? ': ' : ''}${tally.join(', ')}.`,
    `Budget: ${figure(budget.used)} of ${figure(budget.limit)} (${origin}); ${descriptions.areSent ? 'all in full takes' : 'all names take'} ${figure(budget.wanted)}.`,
    report.isSwitchedOff && 'The catalog is switched off, so none of it is sent.',
    !descriptions.areSent &&
      `No descriptions are sent. "codex-layers set ${descriptions.toggleId} off" sends them.`,
    `Figures are ${source}${codex ? `, with Codex ${codex.version}` : ''}.`,
    disagreement && 'Codex sent other lines than predicted; these are Codex’s.',
  ].filter((line) => typeof line === 'string')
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
    reportedPath(path, report.projectRoot),
  ])
  const fixable = new Set(report.skills.filter(({ fault }) => fault?.fix).map(({ path }) => path))
  const byCause = Map.groupBy(report.findings, ({ rule, message }) => `${rule}: ${message}`)
  const lines = [
    ...[...byCause].flatMap(([cause, findings]) => [
      '',
      `${findings[0]?.severity} ${cause}`,
      ...findings.map(
        ({ path }) =>
          `  ${reportedPath(path, report.projectRoot)}${fixable.has(path) ? ' ("skills fix" mends it)' : ''}`,
      ),
    ]),
    '',
    ...summaryOf(report),
    ...(report.problem ? [report.problem.message] : []),
  ]
  return `${[table(columns, rows), ...lines.map(oneLine)].join('\n')}\n`
}

function asMarkdown(report: Report): string {
  const sections = [
    `# Skills delivery\n\n${summaryOf(report).join(' ')}`,
    markdownFindings(report.findings, report.projectRoot),
    markdownTable(
      'Skills',
      ['File', 'Status', 'Scope', 'Cost', 'Body bytes', 'SHA-256'],
      report.skills.map(({ path, status, scope, cost, bodyBytes, sha256 }) => [
        markdownCode(reportedPath(path, report.projectRoot)),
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

function asSarif({ projectRoot, skills, findings, source, codex, budget }: Report): string {
  return sarifReport({
    root: projectRoot,
    files: skills.map(({ path, bodyBytes, sha256, status, cost }) => ({
      path,
      ...(sha256 !== null && { bytes: bodyBytes, sha256 }),
      properties: { status, cost },
    })),
    findings,
    properties: { source, codexVersion: codex?.version ?? null, budget },
  })
}

import type { Hook, Hooks } from '../../api/types.ts'
import { counted, figure } from '../../platform/figure.ts'
import { oneLine } from '../../platform/one-line.ts'
import {
  jsonReport,
  markdownCode,
  markdownFindings,
  markdownTable,
  reportedPath,
  sarifReport,
  type ReportedFinding,
} from '../../platform/reports.ts'
import { table } from '../terminal.ts'

const SHOWN_COMMAND_LENGTH = 60

interface Report extends Hooks {
  readonly findings: readonly ReportedFinding[]
}

/** SARIF and Markdown are for sharing, so they give a hook's hash and not its command. */
export const REPORTS = { text: asText, json: jsonReport, sarif: asSarif, markdown: asMarkdown }

export function findingsOf({ hooks, hiddenHooks, problems }: Hooks): ReportedFinding[] {
  return [
    ...[...hooks, ...hiddenHooks].flatMap(({ event, path, skipped }): ReportedFinding[] => {
      if (skipped === null) return []
      const { reason, cause, remedy } = skipped
      const isChosen = reason === 'disabled' || reason === 'feature-off'
      const message = `This ${event} hook is skipped. ${cause} ${remedy}`
      return [{ rule: reason, severity: isChosen ? 'warning' : 'error', path, message }]
    }),
    ...problems.map((problem): ReportedFinding => ({
      rule: 'unusable',
      severity: 'error',
      ...problem,
    })),
  ]
}

function limitsOf({ timeoutSeconds, contextLimitTokens }: Hook): string[] {
  return [
    `${timeoutSeconds} s`,
    contextLimitTokens === null ? 'no limit' : `${figure(contextLimitTokens)} tokens`,
  ]
}

function asText({ hooks, hiddenHooks, problems }: Hooks): string {
  const all = [...hooks, ...hiddenHooks]
  const columns = ['Event', 'Matcher', 'State', 'Source', 'Timeout', 'Context', 'Runs'].map(
    (title) => ({ title }),
  )
  const rows = all.map((hook) => {
    const { event, matcher, skipped, trust, source, action } = hook
    return [
      event,
      matcher ?? '',
      skipped?.label.toLowerCase() ?? trust,
      source,
      ...limitsOf(hook),
      action.length > SHOWN_COMMAND_LENGTH
        ? `${action.slice(0, SHOWN_COMMAND_LENGTH - 1).toWellFormed()}…`
        : action,
    ]
  })
  const advice = new Set(
    all.flatMap(({ skipped }) =>
      skipped ? `${skipped.label}: ${skipped.cause} ${skipped.remedy}` : [],
    ),
  )
  const faults = problems.map(({ path, message }) =>
    oneLine(path && !message.includes(path) ? `${path}: ${message}` : message),
  )
  const none = faults.length > 0 ? 'No hooks that Codex can use.' : 'No hooks.'
  const parts = [all.length > 0 ? table(columns, rows) : none, ...advice, ...faults]
  return `${parts.join('\n\n')}\n`
}

function asMarkdown({ hooks, hiddenHooks, findings, projectRoot, codexVersion }: Report): string {
  const all = [...hooks, ...hiddenHooks]
  const skipped = all.filter(({ skipped }) => skipped).length
  const sections = [
    `# Hooks\n\n${counted(all.length, 'hook')}, ${skipped} skipped. Trust is as Codex ${codexVersion} reports it.`,
    markdownFindings(findings, projectRoot),
    markdownTable(
      'Hooks',
      ['File', 'Event', 'Matcher', 'Trust', 'Timeout', 'Context', 'Hash'],
      all.map((hook) => [
        markdownCode(reportedPath(hook.path, projectRoot)),
        hook.event,
        markdownCode(hook.matcher ?? ''),
        hook.trust,
        ...limitsOf(hook),
        hook.hash,
      ]),
    ),
  ]
  return `${sections.join('\n\n')}\n`
}

function asSarif({ hooks, hiddenHooks, findings, projectRoot, codexVersion }: Report): string {
  const byFile = Map.groupBy([...hooks, ...hiddenHooks], ({ path }) => path)
  const factsOf = ({ event, matcher, trust, timeoutSeconds, contextLimitTokens, hash }: Hook) => ({
    event,
    matcher,
    trust,
    timeoutSeconds,
    contextLimitTokens,
    hash,
  })
  return sarifReport({
    root: projectRoot,
    files: [...byFile].map(([path, hooks]) => ({
      path,
      properties: { hooks: hooks.map(factsOf) },
    })),
    findings,
    properties: { codexVersion },
  })
}

import { stat } from 'node:fs/promises'
import { resolve } from 'node:path'
import { version as appVersion } from '../../../package.json'
import { trimmed } from '../../agents-md/document.ts'
import auditWorker from '../../audit/audit-worker.ts?modulePath'
import { auditProject, type AuditRequest, type AuditResult } from '../../audit/audit.ts'
import { compare, overrule } from '../../audit/confirm.ts'
import { detailOf, sentTextOf } from '../../audit/folders.ts'
import { openProject, type Project, type ProjectRequest } from '../../audit/project.ts'
import { FORMATS, writeReport } from '../../audit/reports/formats.ts'
import reportWorker from '../../audit/reports/report-worker.ts?modulePath'
import { countOf, type Report } from '../../audit/reports/report.ts'
import { RULES } from '../../audit/rules.ts'
import { withTokens } from '../../audit/tokens.ts'
import type { Audit, Confirmation } from '../../audit/types.ts'
import { auditWatchPoints } from '../../audit/watch-points.ts'
import { Failure } from '../../platform/failure.ts'
import type { TokenCounter } from '../../platform/tokens/tokens.ts'
import { runJob } from '../../platform/worker.ts'
import type { Target } from '../../stack/types.ts'
import type { Client, Handlers } from '../client.ts'
import type { CallName, Input } from '../contract.ts'
import { requestOf } from '../workflows/audit-request.ts'
import { readStack } from '../workflows/reading.ts'
import { changePrompt } from '../workflows/writing.ts'

export const handlers: Handlers<Extract<CallName, `audit.${string}`>> = {
  'audit.read': async (input, client) => {
    const signal = client.supersede('audit')
    return readAudit(await requestOf(input.target, client), input, client, signal)
  },

  'audit.cancel': (_input, client) => {
    client.supersede('audit')
    return null
  },

  'audit.folder': async ({ target, folder }, client) => {
    const project = await openProject(await requestOf(target, client))
    const chain = await project.chainAt(folder)
    const { global } = project.predictor
    const texts = [...chain.links.map(sentTextOf), trimmed(global?.text ?? '')]
    return detailOf(chain, global, project.root, await client.services.tokens.count(texts))
  },

  'audit.confirm': async ({ target, folder }, client) => {
    const project = await openProject(await requestOf(target, client))
    return confirm(project, folder, target, client.services.tokens, client)
  },

  'audit.fix': async ({ target, fix, scope, dryRun }, client) => {
    const { planFix } = await import('../../audit/fixes.ts')
    const { change, cwd, ...plan } = await planFix(fix, scope, await requestOf(target, client))
    const request = { target: { ...target, project: cwd }, dryRun }
    const changed = await changePrompt(change, request, client)
    if (changed.changeId !== null) client.announceToAll({ changed: 'audit' })
    const stack = await readStack({ target, accept: 'current' }, client, client.closed)
    return { ...changed, ...plan, stack }
  },

  'audit.open': async ({ target, line = 1, column = 1, ...place }, client) => {
    const { services } = client
    const { root } = await openProject(await requestOf(target, client))
    const path = resolve(root, place.path)
    const { openInEditor } = await import('../../audit/editor.ts')
    // An editor would open a folder as a workspace, with its tasks and extensions.
    const isFile = (await stat(path).catch(() => null))?.isFile()
    const editor = isFile ? await openInEditor({ path, line, column }, root, services) : null
    if (editor !== null) return { opened: 'editor', editor, path }
    services.desktop?.revealFile(path)
    return { opened: services.desktop ? 'file-manager' : 'nowhere', editor, path }
  },

  'audit.report': async (input, client) => {
    if (input.confirm && input.assumeTrusted)
      throw new Failure(
        'bad-input',
        'Codex cannot confirm a trust that is only assumed. Choose one of the two.',
      )
    const unknown = input.ignore?.find((rule) => !Object.hasOwn(RULES, rule))
    if (unknown !== undefined)
      throw new Failure(
        'bad-input',
        `There is no rule "${unknown}". Choose from: ${Object.keys(RULES).join(', ')}.`,
      )
    const request = await requestOf(input.target, client)
    let audit = await readAudit(request, input, client, client.closed)
    if (input.confirm) audit = await confirmAll(audit, request, input, client)
    const report: Report = {
      ...audit,
      source: input.confirm ? 'measured' : 'predicted',
      findings: audit.findings.filter(({ rule }) => !input.ignore?.includes(rule)),
      codexVersion: request.codexVersion,
      appVersion,
    }
    const job = { report, format: input.format }
    return {
      text:
        client.caller === 'page'
          ? await runJob<string>(reportWorker, job, () => undefined, client.closed)
          : writeReport(job),
      fileName: FORMATS[input.format].fileName,
      errors: countOf(report, 'error'),
      warnings: countOf(report, 'warning'),
    }
  },
}

async function readAudit(
  project: ProjectRequest,
  { tokens = false, headroomBytes = 0, assumeTrusted, watch }: Input<'audit.read'>,
  client: Client,
  signal: AbortSignal,
): Promise<Audit> {
  const { services } = client
  if (tokens) services.tokens.warmUp()
  const request: AuditRequest = { ...project, assumeTrusted, headroomBytes, keepTexts: tokens }
  // A command has no window to keep moving, and a worker's start would be much of its time.
  const isInWorker = services.desktop || watch || client.isWatching
  const onProgress = client.progressOf('audit.read')
  const startedAt = Date.now()
  let result: AuditResult | null = null
  try {
    result = await (isInWorker
      ? runJob<AuditResult>(auditWorker, request, onProgress, signal)
      : auditProject(request, onProgress, signal))
  } finally {
    if (watch && !signal.aborted) void watchAudit(request, result, startedAt, client)
  }
  return tokens ? withTokens(result, services.tokens, signal) : result.audit
}

function watchAudit(
  request: ProjectRequest,
  result: AuditResult | null,
  startedAt: number,
  client: Client,
): Promise<void> {
  let isFirstLook = true
  return client.watch('audit', async () => {
    const points = await auditWatchPoints(request, result)
    // Nothing was watching while the scan ran.
    if (isFirstLook && points.changedAt > startedAt) client.announce({ changed: 'audit' })
    isFirstLook = false
    return points
  })
}

async function confirm(
  project: Project,
  folder: string,
  target: Target,
  counter: TokenCounter | null,
  { services, closed }: Client,
): Promise<Confirmation> {
  const chain = await project.chainAt(folder)
  const { measurement } = await services.measurer.measure({ ...target, project: chain.cwd }, closed)
  const { text = '', tokens = 0 } =
    measurement.layers.find(({ id }) => id === 'agents_md.instructions') ?? {}
  return compare(chain, project, { codexVersion: measurement.codex.version, text, tokens }, counter)
}

async function confirmAll(
  audit: Audit,
  request: ProjectRequest,
  { target, tokens }: Input<'audit.report'>,
  client: Client,
): Promise<Audit> {
  const counter = tokens ? client.services.tokens : null
  const project = await openProject(request)
  // Where Codex does not start there is nothing to measure, and a finding says so.
  const folders = audit.folders.filter(({ blockedBy }) => blockedBy !== 'broken-config')
  const disagreements: Confirmation[] = []
  for (const [done, { path }] of folders.entries()) {
    client.announce({
      changed: 'progress',
      progress: { call: 'audit.confirm', done, total: folders.length },
    })
    const confirmation = await confirm(project, path, target, counter, client)
    if (!confirmation.agrees) disagreements.push(confirmation)
  }
  return overrule(audit, disagreements)
}

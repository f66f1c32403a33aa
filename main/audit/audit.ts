import { trimmed, type Document } from '../agents-md/document.ts'
import type { Chain } from '../agents-md/predictor.ts'
import { sha256 } from '../platform/hash.ts'
import { ownTurn } from '../platform/turns.ts'
import type { Progress } from '../platform/worker.ts'
import { checkAboveRoot, checkChain } from './findings/chain.ts'
import { checkCandidates, checkGlobal, checkStray, type Checking } from './findings/files.ts'
import { Findings } from './findings/findings.ts'
import { checkText, LineIndex } from './findings/text.ts'
import { folderOf, globalFileOf, sentTextOf } from './folders.ts'
import { outsideTarget } from './outside.ts'
import { openProject, type ProjectRequest } from './project.ts'
import { scan, type Pace } from './scan.ts'
import type { Audit, AuditFolder, ChainFile } from './types.ts'

const PAUSE_EVERY_MS = 50
const MAX_WATCHED_FOLDERS = 1000

export interface AuditRequest extends ProjectRequest {
  readonly headroomBytes: number
  readonly keepTexts: boolean
}

export interface AuditResult {
  readonly audit: Audit
  /** With `keepTexts`, what arrives of each file, by `textKey`. */
  readonly texts: ReadonlyMap<string, string>
  /** The folders most likely to change the audit, and the names that matter in them. */
  readonly watch: { readonly folders: readonly string[]; readonly names: readonly string[] }
}

export function textKey({ path, deliveredBytes }: ChainFile): string {
  return `${deliveredBytes} ${path}`
}

/** Blocks for up to PAUSE_EVERY_MS at a time. */
export async function auditProject(
  request: AuditRequest,
  onProgress: Progress,
  signal?: AbortSignal,
): Promise<AuditResult> {
  const { predictor, start, root, trust } = await openProject(request)
  const pace = pacer(onProgress, signal)
  const found = await scan(start, predictor, pace)
  const findings = new Findings(root)
  const checking = { predictor, findings, index: new LineIndex() }
  const folders: AuditFolder[] = []
  const hashes = new Map<string, string | null>()
  const texts = new Map<string, string>()
  const watched = new Set<string>()
  const names = new Set<string>()

  const { global } = predictor
  const examine = (path: string, document: Document, folder: string, earlier: Document[]): void => {
    if (hashes.has(path)) return
    const isGlobal = document === global
    const isHashed =
      document.bytes.length === document.size && (isGlobal || !outsideTarget(document.path, root))
    hashes.set(path, isHashed ? sha256(document.bytes) : null)
    const setting = { folder, earlier, isGlobal, userHome: request.homes.user }
    checkText(document, setting, checking.index, findings)
  }
  checkGlobal(start, checking)
  if (global) examine(global.path, global, start, [])
  if (global && request.keepTexts) texts.set(textKey(globalFileOf(global)), trimmed(global.text))

  let done = 0
  for (const [cwd, fileNames] of found.sites) {
    await pace(done++, found.sites.size)
    const chain = await predictor.chainAt(cwd)
    for (const fileName of fileNames) checkStray(fileName, chain, checking)
    checkFolders(chain, checking)
    checkChain(chain, request.headroomBytes, findings)
    for (const folder of chain.folders) watched.add(folder)
    for (const name of [...chain.names, ...fileNames]) names.add(name)
    if (cwd !== start && predictor.pick(cwd, chain.names) === null) continue

    checkAboveRoot(chain, predictor, findings)
    const folder = folderOf(chain, root)
    folders.push(folder)
    const earlier = global ? [global] : []
    chain.links.forEach((link, index) => {
      const file = folder.files[index] as ChainFile
      examine(file.path, link.document, cwd, earlier)
      earlier.push(link.document)
      if (request.keepTexts && !texts.has(textKey(file))) texts.set(textKey(file), sentTextOf(link))
    })
  }
  for (const { folder, code } of found.unreadable) {
    const message = `A folder cannot be read (${findings.words(folder)}: ${code}), so any instructions in it were not audited. Check its permissions.`
    findings.add({ rule: 'unreadable', severity: 'warning', path: folder, folder: start, message })
  }

  return {
    audit: {
      source: 'predicted',
      root,
      start: findings.name(start),
      trust,
      global: global && globalFileOf(global),
      folders,
      hashes: [...hashes].map(([path, sha256]) => ({ path, sha256 })),
      findings: findings.list(),
      scanned: { folders: found.folders.length, files: found.fileCount },
    },
    texts,
    watch: {
      folders: [...new Set([...watched, ...found.folders])].slice(0, MAX_WATCHED_FOLDERS),
      names: [...names],
    },
  }
}

function checkFolders(chain: Chain, checking: Checking): void {
  for (const folder of chain.folders) {
    if (checking.findings.isFirstVisit(folder, ...chain.names))
      checkCandidates(folder, chain, checking)
  }
}

function pacer(onProgress: Progress, signal?: AbortSignal): Pace {
  let due = performance.now() + PAUSE_EVERY_MS
  return (done, total) => {
    signal?.throwIfAborted()
    if (performance.now() < due) return undefined
    due = performance.now() + PAUSE_EVERY_MS
    onProgress(done, total)
    return ownTurn()
  }
}

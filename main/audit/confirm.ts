import {
  CLOSING,
  FILE_SEPARATOR,
  GLOBAL_SEPARATOR,
  OPENING,
  renderLayer,
  type Link,
} from '../agents-md/budget.ts'
import { hasText, trimmed, type Document } from '../agents-md/document.ts'
import type { Chain } from '../agents-md/predictor.ts'
import { counted } from '../platform/figure.ts'
import type { TokenCounter } from '../platform/tokens/tokens.ts'
import { bySeverity } from './findings/findings.ts'
import { chainFileOf, folderWords, pathFrom, sentTextOf, totalsOf } from './folders.ts'
import type { Project } from './project.ts'
import type { Audit, AuditFinding, Confirmation } from './types.ts'

export type Measured = Pick<Confirmation, 'codexVersion' | 'text' | 'tokens'>

export async function compare(
  chain: Chain,
  { predictor, root }: Project,
  measured: Measured,
  counter: TokenCounter | null,
): Promise<Confirmation> {
  const predictedText = renderLayer(chain.cwd, predictor.global, chain.links)
  const agrees = predictedText === measured.text
  const links = agrees ? chain.links : linksIn(measured.text, predictor.global, chain.links)
  const tokensOf = await counter?.count(links.map(sentTextOf))
  let differsAt = 0
  while (!agrees && predictedText[differsAt] === measured.text[differsAt]) differsAt++
  return {
    ...measured,
    source: 'measured',
    folder: pathFrom(root, chain.cwd),
    agrees,
    bytes: Buffer.byteLength(measured.text),
    predictedText,
    predictedBytes: Buffer.byteLength(predictedText),
    differsAt: agrees ? null : differsAt,
    files: links.map((link) => ({
      ...chainFileOf(link, root),
      tokens: tokensOf?.(sentTextOf(link)) ?? null,
    })),
  }
}

/** Codex does not mark where a file begins, so each is looked for in turn; only the last can be cut. */
function linksIn(layer: string, global: Document | null, links: readonly Link[]): Link[] {
  let rest = layer.slice(layer.indexOf(OPENING) + OPENING.length, -CLOSING.length)
  const globalText = global ? trimmed(global.text) : ''
  if (globalText && rest.startsWith(globalText))
    rest = rest.slice(globalText.length + GLOBAL_SEPARATOR.length)
  return links.map(({ document }) => {
    const at = hasText(document) ? rest.indexOf(document.text) : -1
    if (at !== -1) {
      rest = rest.slice(at + document.text.length + FILE_SEPARATOR.length)
      return { document, deliveredBytes: document.size }
    }
    const intact = rest.replace(/\uFFFD$/, '')
    if (!document.text.startsWith(intact)) return { document, deliveredBytes: 0 }
    rest = ''
    return { document, deliveredBytes: Buffer.byteLength(intact) }
  })
}

/** Where the two differ, Codex's figures take the place of ours. */
export function overrule(audit: Audit, disagreements: readonly Confirmation[]): Audit {
  const differing = new Map(disagreements.map((it) => [it.folder, it]))
  const findings = [...differing.values()].map(
    ({ folder, codexVersion, bytes, predictedBytes, files }): AuditFinding => ({
      rule: 'codex-disagrees',
      severity: bytes < predictedBytes ? 'error' : 'warning',
      path: files.at(-1)?.path ?? folder,
      line: null,
      column: null,
      folder,
      message: `In ${folderWords(folder)}, Codex ${codexVersion} sent other text than predicted: ${counted(bytes, 'byte')} against ${counted(predictedBytes, 'byte')}. This folder's figures are Codex's. Read its text with "codex-layers stack".`,
      fixes: [],
    }),
  )
  return {
    ...audit,
    folders: audit.folders.map((folder) => {
      const files = differing.get(folder.path)?.files
      return files ? { ...folder, ...totalsOf(files), files } : folder
    }),
    findings: bySeverity([...findings, ...audit.findings]),
  }
}

import { hasText, isBlank, trimmed, type Document } from './document.ts'

export const DEFAULT_CAP_BYTES = 32_768
export const FILE_SEPARATOR = '\n\n'
export const GLOBAL_SEPARATOR = '\n\n--- project-doc ---\n\n'
export const OPENING = '\n\n<INSTRUCTIONS>\n'
export const CLOSING = '\n</INSTRUCTIONS>'

/** One file of a chain, and how much of it arrives. */
export interface Link {
  readonly document: Document
  readonly deliveredBytes: number
}

/** Shares the cap out from the root down. What is blank once cut is dropped, and costs nothing. */
export function shareCap(documents: readonly Document[], capBytes: number): Link[] {
  let left = capBytes
  return documents.map((document) => {
    const kept = Math.min(document.size, left)
    // Half of a wide space is U+FFFD, which is not blank.
    const isDropped = kept <= document.blankBytes && isBlank(textOf(document, kept))
    const deliveredBytes = isDropped ? 0 : kept
    left -= deliveredBytes
    return { document, deliveredBytes }
  })
}

export function textOf(document: Document, byteCount: number): string {
  return document.bytes.toString('utf8', 0, byteCount)
}

export function deliveryOf({
  document,
  deliveredBytes,
}: Link): 'whole' | 'cut' | 'never' | 'empty' {
  if (!hasText(document)) return 'empty'
  if (deliveredBytes === 0) return 'never'
  return deliveredBytes < document.size ? 'cut' : 'whole'
}

/** The layer exactly as Codex sends it; empty when it sends none. */
export function renderLayer(cwd: string, global: Document | null, links: readonly Link[]): string {
  const project = links
    .filter(({ deliveredBytes }) => deliveredBytes > 0)
    .map(({ document, deliveredBytes }) => textOf(document, deliveredBytes))
    .join(FILE_SEPARATOR)
  const body = [global && trimmed(global.text), project].filter(Boolean).join(GLOBAL_SEPARATOR)
  return body && `# AGENTS.md instructions${project && ` for ${cwd}`}${OPENING}${body}${CLOSING}`
}

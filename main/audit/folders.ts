import { relative, sep } from 'node:path'
import { deliveryOf, textOf, type Link } from '../agents-md/budget.ts'
import { cutOf } from '../agents-md/cut.ts'
import { trimmed, type Document } from '../agents-md/document.ts'
import { headingsOf } from '../agents-md/markdown.ts'
import { CAP_KEY, type Chain } from '../agents-md/predictor.ts'
import { layerSetting } from '../codex/effective-config.ts'
import { outsideTarget } from './outside.ts'
import type { AuditFolder, ChainFile, Delivery, FileDetail, FolderDetail } from './types.ts'

export function pathFrom(root: string, path: string): string {
  return relative(root, path).replaceAll(sep, '/') || '.'
}

/** A folder of the audit, for a sentence. */
export function folderWords(folder: string): string {
  return folder === '.' ? 'the root' : folder
}

export function chainFileOf(link: Link, root: string): ChainFile {
  return {
    path: pathFrom(root, link.document.path),
    status: deliveryOf(link),
    diskBytes: link.document.size,
    deliveredBytes: link.deliveredBytes,
    tokens: null,
  }
}

export function globalFileOf({ path, size, text, bytes }: Document): ChainFile {
  const deliveredBytes = Buffer.byteLength(trimmed(text)) + size - bytes.length
  return { path, status: 'whole', diskBytes: size, deliveredBytes, tokens: null }
}

export function totalsOf(files: readonly ChainFile[]): {
  status: Delivery
  deliveredBytes: number
} {
  const statuses = files.map(({ status }) => status).filter((status) => status !== 'empty')
  const nearest = statuses.at(-1) ?? 'empty'
  return {
    status: nearest === 'whole' && statuses.some((status) => status !== 'whole') ? 'cut' : nearest,
    deliveredBytes: files.reduce((sum, file) => sum + file.deliveredBytes, 0),
  }
}

export function folderOf(chain: Chain, root: string): AuditFolder {
  const files = chain.links.map((link) => chainFileOf(link, root))
  return {
    path: pathFrom(root, chain.cwd),
    root: pathFrom(root, chain.config.root),
    ...totalsOf(files),
    ...(chain.block && chain.block.cause !== 'untrusted' && { status: 'never' }),
    capBytes: chain.capBytes,
    neededBytes: chain.neededBytes,
    headroomBytes: chain.capBytes - chain.neededBytes,
    blockedBy: chain.block?.cause ?? null,
    files,
  }
}

export function sentTextOf({ document, deliveredBytes }: Link): string {
  return textOf(document, deliveredBytes)
}

export function detailOf(
  chain: Chain,
  global: Document | null,
  root: string,
  tokensOf: (text: string) => number,
): FolderDetail {
  const contentOf = ({ text, bytes, size }: Document) => ({
    text,
    isTextComplete: bytes.length === size,
    outsideTarget: null,
  })
  const fileOf = (link: Link): FileDetail => {
    const file = chainFileOf(link, root)
    const tokens = tokensOf(sentTextOf(link))
    const target = outsideTarget(link.document.path, root)
    if (target !== null) {
      const withheld = { text: '', isTextComplete: false, cut: null, lostHeadings: [] }
      return { ...file, ...withheld, tokens, outsideTarget: target }
    }
    const cut = cutOf(link)
    return {
      ...file,
      ...contentOf(link.document),
      tokens,
      cut: file.status === 'cut' ? cut : null,
      lostHeadings: headingsOf(link.document.text)
        .filter(({ end }) => end > cut.offset)
        .map(({ line, level, text }) => ({ line, level, text })),
    }
  }
  return {
    ...folderOf(chain, root),
    source: 'predicted',
    files: chain.links.map(fileOf),
    global: global && {
      ...globalFileOf(global),
      ...contentOf(global),
      tokens: tokensOf(trimmed(global.text)),
      cut: null,
      lostHeadings: [],
    },
    capSetBy: layerSetting(chain.config.layers, [CAP_KEY])?.path ?? null,
  }
}

import type { Audit, AuditFinding, AuditFolder, ChainFile } from '../../main/api/types.ts'
import { baseName } from '../shared/format.ts'

export interface FolderRow {
  readonly path: string
  /** The path from the row above it in the tree. */
  readonly name: string
  readonly depth: number
  readonly parent: string | null
  readonly hasChildren: boolean
  /** Null for a path that was typed in. */
  readonly folder: AuditFolder | null
}

export function losesText({ status }: AuditFolder | ChainFile): boolean {
  return status === 'cut' || status === 'never'
}

export function folderName(path: string, root: string): string {
  return path === '.' ? baseName(root) : path
}

function isBelow(path: string, folder: string): boolean {
  return folder === '.' || (path[folder.length] === '/' && path.startsWith(folder))
}

/** The file that a folder adds to the chain it inherits. */
export function ownFile({ path, files }: AuditFolder): ChainFile | undefined {
  const last = files.at(-1)
  return last && isBelow(last.path, path) ? last : undefined
}

export function lostBytesOf(file: ChainFile | undefined): number {
  return file && losesText(file) ? file.diskBytes - file.deliveredBytes : 0
}

/** Counts each file once, in its own folder. */
export function lostBytes(folders: readonly AuditFolder[]): number {
  return folders.reduce((sum, folder) => sum + lostBytesOf(ownFile(folder)), 0)
}

export function findingKey({ rule, path, line, column, folder, message }: AuditFinding): string {
  return JSON.stringify([rule, path, line, column, folder, message])
}

/** Depth first. A folder without instructions gets no row, and becomes part of its child's name. */
export function treeRows({ root, folders }: Audit): FolderRow[] {
  // A slash has to sort before every character of a name, or `a-b` would part `a` from `a/b`.
  const order = ({ path }: AuditFolder) => (path === '.' ? '' : path.replaceAll('/', '\0'))
  const sorted = folders
    .map((folder) => ({ folder, key: order(folder) }))
    .sort((a, b) => (a.key < b.key ? -1 : 1))
    .map(({ folder }) => folder)
  let above: string[] = []
  return sorted.map((folder, index) => {
    const { path } = folder
    above = above.filter((other) => isBelow(path, other))
    const parent = above.at(-1) ?? null
    const next = sorted[index + 1]
    const name =
      parent === null || parent === '.' ? folderName(path, root) : path.slice(parent.length + 1)
    const depth = above.push(path) - 1
    return { path, name, depth, parent, folder, hasChildren: !!next && isBelow(next.path, path) }
  })
}

export function withoutCollapsed(rows: readonly FolderRow[], collapsed: ReadonlySet<string>) {
  if (collapsed.size === 0) return rows
  let hiddenBelow = Infinity
  return rows.filter(({ path, depth }) => {
    if (depth > hiddenBelow) return false
    hiddenBelow = collapsed.has(path) ? depth : Infinity
    return true
  })
}

export function flatRow(path: string, name: string, folder: AuditFolder | null): FolderRow {
  return { path, name, folder, depth: 0, parent: null, hasChildren: false }
}

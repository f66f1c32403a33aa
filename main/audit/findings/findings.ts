import { folderWords, pathFrom } from '../folders.ts'
import type { AuditFinding } from '../types.ts'

const SEVERITIES = ['error', 'warning', 'note']

/** A finding whose `path` and `folder` are still absolute. */
export type Found = Pick<AuditFinding, 'rule' | 'severity' | 'path' | 'folder' | 'message'> &
  Partial<Pick<AuditFinding, 'line' | 'column' | 'fixes'>>

/** Many folders share a file; each thing wrong with it is told once. */
export class Findings {
  readonly root: string
  readonly #found = new Map<string, { finding: Found; weight: number }>()
  readonly #visited = new Set<string>()

  constructor(root: string) {
    this.root = root
  }

  /** A path as findings give it. */
  name(path: string): string {
    return pathFrom(this.root, path)
  }

  /** A folder as a message gives it. */
  words(folder: string): string {
    return folderWords(this.name(folder))
  }

  /** Of two findings with one rule and place, the heavier stays, else the first. */
  add(finding: Found, weight = 0): void {
    const key = [finding.rule, finding.path, finding.line, finding.column].join('\0')
    if (weight > (this.#found.get(key)?.weight ?? -1)) this.#found.set(key, { finding, weight })
  }

  isFirstVisit(...key: readonly string[]): boolean {
    const known = this.#visited.size
    return this.#visited.add(key.join('\0')).size > known
  }

  list(): AuditFinding[] {
    return bySeverity(
      [...this.#found.values()].map(({ finding }) => ({
        line: null,
        column: null,
        fixes: [],
        ...finding,
        path: this.name(finding.path),
        folder: this.name(finding.folder),
      })),
    )
  }
}

export function bySeverity(findings: readonly AuditFinding[]): AuditFinding[] {
  return findings.toSorted(
    (a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity),
  )
}

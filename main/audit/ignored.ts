import { dirname, join, sep } from 'node:path'
import ignore, { type Ignore } from 'ignore'
import { readEntry } from '../agents-md/document.ts'
import { foldedName } from '../platform/spelling.ts'
import { trackedPaths } from './git-index.ts'

/** Each further `*` multiplies the worst time of a match. Leaving a pattern out only costs speed. */
const MAX_WILDCARDS = 4
/** A pattern becomes a regular expression, and a very long one does not compile. */
const MAX_PATTERN_LENGTH = 1000

interface Rules {
  readonly folder: string
  readonly patterns: Ignore
}

/** The folders of one checkout that the scan may skip, as seen from one folder in it. */
export class IgnoredFolders {
  readonly #rules: readonly Rules[]
  readonly #holdsTracked: (folder: string) => boolean

  /** A folder is never skipped if git tracks a file below it for which `isWanted` holds. */
  static of(checkout: string, isWanted: (path: string) => boolean): IgnoredFolders {
    let holders: ReadonlySet<string> | null | undefined
    return new IgnoredFolders([], (folder) => {
      if (holders === undefined) holders = holdersOf(checkout, isWanted)
      return holders?.has(foldedName(folder)) ?? true
    })
  }

  private constructor(rules: readonly Rules[], holdsTracked: (folder: string) => boolean) {
    this.#rules = rules
    this.#holdsTracked = holdsTracked
  }

  /** With this folder's `.gitignore` added. */
  within(folder: string): IgnoredFolders {
    const file = readEntry(join(folder, '.gitignore'))
    if (file.kind !== 'file') return this
    const lines = file.text
      .split(/\r?\n/)
      .filter((line) => line.length <= MAX_PATTERN_LENGTH)
      .filter((line) => line.split(/\*+/).length <= MAX_WILDCARDS + 1)
    const patterns = ignore({ ignoreCase: false, allowRelativePaths: true }).add(lines)
    return new IgnoredFolders([{ folder, patterns }, ...this.#rules], this.#holdsTracked)
  }

  /** Without the rules that ignore this folder, so that they do not hide all that is in it. */
  entering(folder: string): IgnoredFolders {
    return this.#isIgnored(folder) ? new IgnoredFolders([], this.#holdsTracked) : this
  }

  skips(folder: string): boolean {
    return this.#isIgnored(folder) && !this.#holdsTracked(folder)
  }

  #isIgnored(folder: string): boolean {
    for (const rules of this.#rules) {
      const below = folder.slice(join(rules.folder, sep).length).replaceAll(sep, '/')
      const { ignored, unignored } = rules.patterns.test(`${below}/`)
      if (ignored || unignored) return ignored
    }
    return false
  }
}

/** Folded, since on macOS and Windows git may spell a folder otherwise than the disk does. */
function holdersOf(checkout: string, isWanted: (path: string) => boolean): Set<string> | null {
  const paths = trackedPaths(checkout)
  if (paths === null) return null
  const holders = new Set([foldedName(checkout)])
  for (const path of paths.filter(isWanted)) {
    let folder = dirname(foldedName(join(checkout, path)))
    for (; !holders.has(folder); folder = dirname(folder)) holders.add(folder)
  }
  return holders
}

import { readdirSync, readFileSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { readEntry } from '../agents-md/document.ts'
import { gitFolderOf } from '../codex/effective-config.ts'

const HEADER_BYTES = 12
const STAT_BYTES = 40
const EXTENDED_FLAG = 0x4000
/** Version 4 writes only what a name adds to the one before, so a small index can hold far more. */
const MAX_NAME_BYTES = 128 * 1024 * 1024
const MAX_INDEX_BYTES = 512 * 1024 * 1024

/**
 * The paths that git tracks, or null when the index cannot be read. Git itself is not asked,
 * because a repository's config can make it run a command.
 */
export function trackedPaths(checkout: string): string[] | null {
  const gitFolder = gitFolderOf(checkout)
  if (gitFolder === null) return []
  try {
    const hashBytes = usesSha256(gitFolder) ? 32 : 20
    return readdirSync(gitFolder)
      .filter((name) => name === 'index' || name.startsWith('sharedindex.'))
      .flatMap((name) => pathsIn(join(gitFolder, name), hashBytes))
  } catch {
    return null
  }
}

function usesSha256(gitFolder: string): boolean {
  // A worktree's folder is two below the one that has the config.
  return [gitFolder, join(gitFolder, '..', '..')].some((folder) => {
    const config = readEntry(join(folder, 'config'))
    return config.kind === 'file' && /objectformat\s*=\s*sha256/i.test(config.text)
  })
}

function pathsIn(path: string, hashBytes: number): string[] {
  const stats = statSync(path)
  if (!stats.isFile() || stats.size > MAX_INDEX_BYTES) throw new RangeError('Not an index')
  const index = readFileSync(path)
  if (index.toString('latin1', 0, 4) !== 'DIRC') throw new RangeError('Not an index')
  const isCompressed = index.readUInt32BE(4) === 4
  const paths: string[] = []
  let name: Buffer = Buffer.alloc(0)
  let nameBytes = 0
  for (let left = index.readUInt32BE(8), at = HEADER_BYTES; left > 0; left--) {
    const entryStart = at
    at += STAT_BYTES + hashBytes
    at += index.readUInt16BE(at) & EXTENDED_FLAG ? 4 : 2
    // Version 4 says how much of the name before to drop, in seven bits a byte.
    let dropped = -1
    for (let byte = 0x80; isCompressed && byte & 0x80;) {
      byte = index.readUInt8(at++)
      dropped = (dropped + 1) * 0x80 + (byte & 0x7f)
    }
    const end = index.indexOf(0, at)
    if (end === -1) throw new RangeError('The index ends early')
    const own = index.subarray(at, end)
    name = isCompressed ? Buffer.concat([name.subarray(0, name.length - dropped), own]) : own
    nameBytes += name.length
    if (nameBytes > MAX_NAME_BYTES) throw new RangeError('The names are too long')
    paths.push(name.toString())
    at = isCompressed ? end + 1 : entryStart + ((end - entryStart + 8) & ~7)
  }
  return paths
}

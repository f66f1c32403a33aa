/** A skill's own files, as text. Links are not followed, so nothing outside its folder is read. */
import { lstat, readdir } from 'node:fs/promises'
import { basename, dirname, join } from 'node:path'
import { errorMessage, Failure } from '../../platform/failure.ts'
import { readTextFile, revisionOf } from '../../platform/files.ts'
import { readFrontmatter } from './frontmatter.ts'
import { byteOrder } from '../order.ts'
import type { SkillDetail, SkillFile } from '../types.ts'

const MAX_SHOWN_BYTES = 1024 * 1024
const MAX_FILES = 500
const KINDS = new Map<string | undefined, SkillFile['kind']>([
  ['scripts', 'script'],
  ['references', 'reference'],
  ['assets', 'asset'],
])

export async function readDetail(
  path: string,
  wanted: string | undefined,
): Promise<Omit<SkillDetail, 'tokens'>> {
  const folder = dirname(path)
  const [{ text }, listing] = await Promise.all([textAt(path), filesIn(folder, basename(path))])
  if (wanted !== undefined && !listing.files.some((file) => file.path === wanted))
    throw new Failure(
      'no-such-file',
      `This skill has no file "${wanted}". Choose one that is listed.`,
    )
  const found = readFrontmatter(text ?? '')
  const { name, description } = typeof found === 'string' ? { name: '', description: '' } : found
  return {
    text,
    revision: text === null ? null : revisionOf(text),
    name: name || basename(folder),
    description,
    ...listing,
    file: wanted === undefined ? null : { path: wanted, ...(await textAt(join(folder, wanted))) },
  }
}

async function textAt(path: string): Promise<{ text: string | null; problem: string | null }> {
  try {
    if (!(await lstat(path)).isFile()) return { text: null, problem: 'This is not a regular file.' }
    return { text: await readTextFile(path, MAX_SHOWN_BYTES), problem: null }
  } catch (error) {
    const isBinary = error instanceof Failure && error.code === 'not-utf8'
    return { text: null, problem: isBinary ? 'This is not a text file.' : errorMessage(error) }
  }
}

async function filesIn(
  root: string,
  except: string,
): Promise<Pick<SkillDetail, 'files' | 'hasMoreFiles'>> {
  const files: SkillFile[] = []
  const folders = ['']
  for (const folder of folders) {
    const entries = await readdir(join(root, folder), { withFileTypes: true }).catch(() => [])
    for (const entry of entries.sort((a, b) => byteOrder(a.name, b.name))) {
      const path = folder + entry.name
      if (entry.name.startsWith('.') || path === except) continue
      if (files.length + folders.length > MAX_FILES) return { files, hasMoreFiles: true }
      if (entry.isDirectory()) folders.push(`${path}/`)
      const stats = entry.isFile() && (await lstat(join(root, path)).catch(() => null))
      const kind = KINDS.get(folder.split('/')[0]) ?? 'other'
      if (stats) files.push({ path, kind, bytes: stats.size })
    }
  }
  return { files, hasMoreFiles: false }
}

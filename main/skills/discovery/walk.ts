/** Finds the SKILL.md files below one root, in Codex's order and within its limits. */
import { readdirSync, realpathSync, statSync, type Dirent } from 'node:fs'
import { sep } from 'node:path'
import { PLUGIN_MANIFEST_FOLDERS } from '../../codex/footprint.ts'
import { errorCode } from '../../platform/failure.ts'
import { figure } from '../../platform/figure.ts'
import { isAbsent } from '../../platform/files.ts'
import { byteOrder } from '../order.ts'
import type { SkillFaultCode, SkillNotice } from '../types.ts'

export const SKILL_FILE = 'SKILL.md'

const MAX_DEPTH = 6
const MAX_FOLDERS = 2000
const MAX_ENTRIES = 20_000

interface Folder {
  /** Through any links below the root, as the catalog shows it. */
  readonly shown: string
  readonly real: string
  readonly depth: number
}

export interface Candidate {
  readonly folder: Folder
  readonly fileName: string
  /** Set for a file that Codex does not even open. */
  readonly fault: SkillFaultCode | null
  readonly hasPolicyFolder: boolean
  readonly hasManifestFolder: boolean
}

export interface Walk {
  readonly candidates: Candidate[]
  readonly notices: SkillNotice[]
}

/** `root` is a real path. */
export function walk(root: string): Walk {
  const found: Walk = { candidates: [], notices: [] }
  const queue: Folder[] = [{ shown: root, real: root, depth: 0 }]
  const visited = new Set([root])
  const insideSkills = new Set<Folder>()
  let entriesLeft = MAX_ENTRIES
  let isCutShort = false
  for (const folder of queue) {
    const all = list(folder.shown, found.notices)
    const entries = all.slice(0, entriesLeft)
    entriesLeft -= entries.length
    const candidate = candidateIn(folder, entries)
    // Among a skill's own files, a skill.md is a document and no misspelt skill.
    const isDocument = candidate?.fault === 'wrong-case' && insideSkills.has(folder)
    if (candidate && !isDocument) found.candidates.push(candidate)
    if (entries.length < all.length) {
      isCutShort = true
      break
    }
    if (folder.depth === MAX_DEPTH) continue
    for (const entry of entries) {
      const child = entry.name.startsWith('.') ? null : enter(folder, entry, found.notices)
      if (child === null || visited.has(child.real)) continue
      visited.add(child.real)
      if ((candidate && folder.depth > 0) || insideSkills.has(folder)) insideSkills.add(child)
      if (queue.length < MAX_FOLDERS) queue.push(child)
      else isCutShort = true
    }
  }
  if (isCutShort) {
    const message = `Codex stops after ${figure(MAX_FOLDERS)} folders or ${figure(MAX_ENTRIES)} entries here, and sees no skill past that. Move some away.`
    found.notices.push({ rule: 'scan-limit', path: root, message })
  }
  return found
}

function list(folder: string, notices: SkillNotice[]): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true }).sort((a, b) => byteOrder(a.name, b.name))
  } catch (error) {
    if (!isAbsent(error)) notices.push(troubleWith(folder, error))
    return []
  }
}

function candidateIn(folder: Folder, entries: readonly Dirent[]): Candidate | null {
  const files = entries.filter((entry) => /^skill\.md$/i.test(entry.name) && !entry.isDirectory())
  const file = files.find(({ name }) => name === SKILL_FILE) ?? files[0]
  if (file === undefined) return null
  const kind = file.isSymbolicLink() ? 'linked-file' : file.isFile() ? null : 'not-a-file'
  const names = entries.map(({ name }) => name.toLowerCase())
  return {
    folder,
    fileName: file.name,
    fault: file.name === SKILL_FILE ? kind : 'wrong-case',
    hasPolicyFolder: names.includes('agents'),
    hasManifestFolder: PLUGIN_MANIFEST_FOLDERS.some((name) => names.includes(name)),
  }
}

function enter(parent: Folder, entry: Dirent, notices: SkillNotice[]): Folder | null {
  const [shown, depth] = [parent.shown + sep + entry.name, parent.depth + 1]
  if (entry.isDirectory()) return { shown, real: parent.real + sep + entry.name, depth }
  if (!entry.isSymbolicLink()) return null
  try {
    if (!statSync(shown).isDirectory()) return null
    const real = realpathSync.native(shown)
    if ((parent.real + sep).startsWith(real + sep)) notices.push(loopAt(shown))
    return { shown, real, depth }
  } catch (error) {
    if (!isAbsent(error)) notices.push(troubleWith(shown, error))
    return null
  }
}

function troubleWith(path: string, error: unknown): SkillNotice {
  if (errorCode(error) === 'ELOOP') return loopAt(path)
  const message = 'This folder cannot be read, so any skill in it is lost. Check its permissions.'
  return { rule: 'unreadable-folder', path, message }
}

function loopAt(path: string): SkillNotice {
  const message = 'This link leads back to itself or to a folder above it. Remove it.'
  return { rule: 'link-loop', path, message }
}

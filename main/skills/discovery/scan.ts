/** Reads every skill below a list of roots. Nothing in a skill is run. */
import { stat } from 'node:fs/promises'
import { basename, dirname, join } from 'node:path'
import { Failure } from '../../platform/failure.ts'
import { readTextFile } from '../../platform/files.ts'
import { sha256 } from '../../platform/hash.ts'
import type { Progress } from '../../platform/worker.ts'
import { FAULT_MESSAGES } from '../skill-file/faults.ts'
import {
  characterCount,
  MAX_FRONTMATTER_CHARACTERS,
  MAX_NAME_CHARACTERS,
  readWording,
  type Wording,
} from '../skill-file/frontmatter.ts'
import { Prefixes, type PluginRoot } from './manifests.ts'
import { NO_POLICY, readPolicy, type Policy } from '../skill-file/policy.ts'
import { copied, mended } from '../skill-file/rewriting.ts'
import type { SkillFault, SkillFaultCode, SkillNotice, SkillScope } from '../types.ts'
import { walk, type Candidate } from './walk.ts'

const MAX_PREFIXED_NAME_CHARACTERS = 2 * MAX_NAME_CHARACTERS + 1
const FILES_AT_ONCE = 32

export interface Root {
  /** A real path. */
  readonly path: string
  readonly scope: SkillScope
  readonly plugin?: PluginRoot['plugin']
}

/** A skill as it is on disk, before config and budget decide what becomes of it. */
export interface FoundSkill extends Wording {
  readonly path: string
  /** Its path as the catalog gives it: links below the root keep their names. */
  readonly shownPath: string
  /** The `plugin:` that `name` starts with, or nothing. */
  readonly prefix: string
  readonly root: Root
  readonly bodyBytes: number
  readonly sha256: string | null
  readonly allowsImplicit: boolean
  readonly fault: SkillFault | null
}

export interface Scan {
  readonly skills: readonly FoundSkill[]
  readonly notices: readonly SkillNotice[]
}

export function isEditable({ scope, plugin }: Root): boolean {
  return scope !== 'system' && plugin === undefined
}

export async function scan(roots: readonly Root[], onProgress?: Progress): Promise<Scan> {
  const notices: SkillNotice[] = []
  const candidates = new Map<string, [Candidate, Root]>()
  for (const root of roots) {
    const found = walk(root.path)
    notices.push(...found.notices)
    for (const candidate of found.candidates) {
      if (root.plugin?.kind === 'portable' && candidate.folder.depth !== 1) continue
      const { real } = candidate.folder
      if (!candidates.has(real)) candidates.set(real, [candidate, root])
    }
  }

  const prefixes = new Prefixes()
  const waiting = [...candidates.values()]
  const skills: FoundSkill[] = []
  while (skills.length < waiting.length) {
    const batch = waiting.slice(skills.length, skills.length + FILES_AT_ONCE)
    skills.push(
      ...(await Promise.all(batch.map((found) => readSkill(...found, prefixes, notices)))),
    )
    onProgress?.(skills.length, waiting.length)
  }
  return { skills: withoutShadowedCommands(skills), notices }
}

async function readSkill(
  candidate: Candidate,
  root: Root,
  prefixes: Prefixes,
  notices: SkillNotice[],
): Promise<FoundSkill> {
  const { folder, fileName } = candidate
  const path = join(folder.real, fileName)
  const folderName = basename(folder.real)
  const [file, plugin, policy] = await Promise.all([
    candidate.fault ?? readSkillFile(path),
    root.plugin?.prefix ??
      prefixes.of(candidate.hasManifestFolder ? folder.real : dirname(folder.real)),
    candidate.hasPolicyFolder ? policyIn(folder.real, notices) : NO_POLICY,
  ])
  const text = typeof file === 'string' ? '' : file.text
  const prefix = plugin === null ? '' : `${plugin}:`
  const skill = {
    path,
    shownPath: join(folder.shown, fileName),
    prefix,
    root,
    bodyBytes: Buffer.byteLength(text),
    sha256: typeof file === 'string' ? null : sha256(text),
    allowsImplicit: policy.allowsImplicit,
  }
  const dropped = async (code: SkillFaultCode): Promise<FoundSkill> => {
    const fix = isEditable(root) ? await fixFor(code, path, text) : null
    const fault = { code, message: FAULT_MESSAGES[code], fix }
    return { ...skill, name: prefix + folderName, description: '', fault }
  }

  const wording = typeof file === 'string' ? file : readWording(text, folderName)
  if (typeof wording === 'string') return dropped(wording)
  const name = prefix + wording.name
  if (characterCount(name) > MAX_PREFIXED_NAME_CHARACTERS) return dropped('long-name')
  if (!policy.isForCodex) return dropped('other-product')
  // A clone, since a slice would keep the whole file in memory.
  return { ...skill, ...structuredClone({ name, description: wording.description }), fault: null }
}

async function fixFor(code: SkillFaultCode, path: string, text: string): Promise<string | null> {
  const folderName = basename(dirname(path))
  if (code !== 'linked-file') return mended(text, folderName)?.label ?? null
  const original = await readSkillFile(path)
  const isSkill = typeof original !== 'string' && copied(original.text, folderName) !== null
  return isSkill ? 'Replace the link with a copy' : null
}

async function readSkillFile(path: string): Promise<{ text: string } | SkillFaultCode> {
  try {
    const text = await readTextFile(path)
    return text === null ? 'unreadable' : { text }
  } catch (error) {
    if (error instanceof Failure) return error.code as SkillFaultCode
    throw error
  }
}

async function policyIn(folder: string, notices: SkillNotice[]): Promise<Policy> {
  const path = join(folder, 'agents', 'openai.yaml')
  const stats = await stat(path).catch(() => null)
  if (!stats) return NO_POLICY
  const text = await readTextFile(path, MAX_FRONTMATTER_CHARACTERS).catch(() => null)
  const policy = text === null ? null : readPolicy(text)
  if (policy) return policy
  const message =
    stats.size > MAX_FRONTMATTER_CHARACTERS
      ? `This file is over ${MAX_FRONTMATTER_CHARACTERS / 1024} KiB, so the prediction leaves it out. Shorten it.`
      : 'Codex cannot parse this file, or a value in it has the wrong type, so all of it is ignored. Write true and false without quotes.'
  notices.push({ rule: 'policy-ignored', path, message })
  return NO_POLICY
}

function withoutShadowedCommands(skills: readonly FoundSkill[]): FoundSkill[] {
  const keyOf = ({ root, name }: FoundSkill): string => `${root.plugin?.id}\0${name}`
  const own = new Set(
    skills.filter(({ root, fault }) => root.plugin?.kind === 'skills' && !fault).map(keyOf),
  )
  return skills.filter((skill) => skill.root.plugin?.kind !== 'commands' || !own.has(keyOf(skill)))
}

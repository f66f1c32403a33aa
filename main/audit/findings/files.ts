/** Files that look like instructions, and that Codex passes over. */
import { lstatSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { hasText, readEntry, type Document } from '../../agents-md/document.ts'
import type { Chain, Predictor } from '../../agents-md/predictor.ts'
import { AGENTS_FILES } from '../../codex/project.ts'
import { otherAgentOf } from '../other-agents.ts'
import { isWithin, outsideTarget } from '../outside.ts'
import { NEARLY_AGENTS_MD } from '../scan.ts'
import type { AuditFix } from '../types.ts'
import type { Findings } from './findings.ts'
import type { LineIndex } from './text.ts'

const FRONT_MATTER = /^\uFEFF?---\r?\n[^]*?\n---/
const HEADING_OR_COMMENT = /^\s*(?:$|#|<!--)/
/** A short line that sends the reader to AGENTS.md. */
const POINTER = /^.{0,200}AGENTS(?:\.override)?\.md.{0,200}$/
/** What git checks out in place of a link where it may not make one, as on Windows. */
const LINK_AS_TEXT = /^[\w./-]{1,200}\.md$/

export interface Checking {
  readonly predictor: Predictor
  readonly index: LineIndex
  readonly findings: Findings
}

/** The names that Codex looks for, in one folder of a chain. */
export function checkCandidates(folder: string, chain: Chain, checking: Checking): void {
  const { predictor, findings } = checking
  const taken = predictor.pick(folder, chain.names)
  for (const candidate of chain.names) {
    const entry = predictor.entry(folder, candidate)
    const name = findings.name(entry.path)
    const where = { path: entry.path, folder: chain.cwd, severity: 'warning' } as const
    if (entry.kind === 'not-a-file') {
      const message = `${name} is a folder, a pipe or a device, so Codex skips it. Put a regular file in its place.`
      findings.add({ ...where, rule: 'not-a-file', message })
    } else if (entry.kind === 'absent' && !candidate.includes('/') && isLink(entry.path)) {
      const message = `${name} is a link to a file that does not exist, so Codex skips it. Repair the link.`
      findings.add({ ...where, rule: 'broken-link', severity: 'error', message })
    } else if (entry.kind === 'file' && taken?.kind === 'file') {
      if (entry === taken) checkTaken(entry, chain, findings)
      else checkHidden(entry, taken, chain, checking)
    }
  }
}

function checkTaken(document: Document, { cwd }: Chain, findings: Findings): void {
  const name = findings.name(document.path)
  const where = { path: document.path, folder: cwd }
  if (!hasText(document)) {
    const message = `${name} is empty or only white space, so nothing of it is sent. Write in it or delete it.`
    findings.add({ ...where, rule: 'empty-file', severity: 'note', message })
  }
  if (isLinkAsText(document, findings.root)) {
    const message = `${name} holds only the name of another file, so the model gets that name and not its text. Git does this to a link when core.symlinks is off, as on Windows. Turn it on and check out again, or use a regular file.`
    findings.add({ ...where, rule: 'broken-link', severity: 'error', message })
  }
  const real = outsideTarget(document.path, findings.root)
  if (real === null) return
  const message = `${name} is a link to ${real}, outside the project, and Codex sends that file's text. Check that you want this.`
  findings.add({ ...where, rule: 'outside-link', severity: 'warning', message })
}

function checkHidden(
  hidden: Document,
  taken: Document,
  chain: Chain,
  { index, findings }: Checking,
): void {
  if (!hasOwnText(hidden, documentsOf(chain), index)) return
  const isEmpty = !hasText(taken)
  findings.add({
    rule: basename(taken.path) === AGENTS_FILES[0] ? 'hidden-by-override' : 'hidden-fallback',
    severity: isEmpty ? 'error' : 'warning',
    path: hidden.path,
    folder: chain.cwd,
    message: `${findings.name(hidden.path)} never arrives: Codex takes one file from a folder, and ${basename(taken.path)} comes first${isEmpty ? ' even though it is empty. Delete the empty file' : '. Merge the two if both should count'}.`,
  })
}

export function checkGlobal(start: string, { predictor, index, findings }: Checking): void {
  const { global, codexHome } = predictor
  const plain = readEntry(join(codexHome, 'AGENTS.md'))
  if (!global || plain.kind !== 'file' || !hasOwnText(plain, [global], index)) return
  findings.add({
    rule: 'hidden-by-override',
    severity: 'warning',
    path: plain.path,
    folder: start,
    message: `${plain.path} never arrives: ${basename(global.path)} beside it takes its place. Merge the two if both should count.`,
  })
}

/** A file in the chain's last folder, under a name that Codex does not look for. */
export function checkStray(
  fileName: string,
  chain: Chain,
  { predictor, index, findings }: Checking,
): void {
  const other = otherAgentOf(`/${fileName}`)
  if (chain.names.includes(fileName) || !(other || NEARLY_AGENTS_MD.test(fileName))) return
  const file = readEntry(join(chain.cwd, fileName))
  if (file.kind !== 'file') return
  const name = findings.name(file.path)
  const where = { path: file.path, folder: chain.cwd }
  const taken = predictor.pick(chain.cwd, chain.names)
  const isServed = taken?.kind === 'file' && hasText(taken)
  if (!hasOwnText(file, documentsOf(chain), index)) {
    if (other || !isServed || !isSameFile(taken, file)) return
    const message = `${name} arrives here only because this file system ignores letter case; on Linux it does not. Rename it to ${basename(taken.path)}.`
    return findings.add({ ...where, rule: 'wrong-case', severity: 'warning', message })
  }
  const fixes: AuditFix[] =
    taken || fileName.includes('/')
      ? []
      : [{ kind: 'add-fallback', folder: findings.name(chain.cwd), name: fileName }]
  // Beside an AGENTS.md it may be for another agent alone, and docs/agents.md is a page on agents.
  const mayBeIntended = isServed || (fileName === 'agents.md' && chain.cwd !== chain.config.root)
  const cause = other
    ? `it is for ${other.agent}, and Codex does not read it. Move what Codex should know into AGENTS.md`
    : 'Codex looks for AGENTS.md and AGENTS.override.md in exactly that letter case. Rename it'
  findings.add({
    ...where,
    rule: other?.rule ?? 'wrong-case',
    severity: mayBeIntended ? 'warning' : 'error',
    message: `${name} never arrives: ${cause}${fixes.length > 0 ? ', or add its name as a fallback' : ''}.`,
    fixes,
  })
}

function hasOwnText({ text }: Document, sent: readonly Document[], index: LineIndex): boolean {
  const canPoint = sent.some(hasText)
  return text
    .replace(FRONT_MATTER, '')
    .split(/\r?\n/)
    .filter((line) => !HEADING_OR_COMMENT.test(line) && !(canPoint && POINTER.test(line)))
    .some((line) => !index.holder(sent, line))
}

function isLinkAsText({ path, text }: Document, root: string): boolean {
  if (!LINK_AS_TEXT.test(text)) return false
  const target = join(dirname(path), text)
  return isWithin(root, target) && readEntry(target, 0).kind === 'file'
}

function documentsOf({ links }: Chain): Document[] {
  return links.map(({ document }) => document)
}

function isSameFile(a: Document, b: Document): boolean {
  return lstatSync(a.path, { bigint: true }).ino === lstatSync(b.path, { bigint: true }).ino
}

function isLink(path: string): boolean {
  return lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink() ?? false
}

/** What the cap, trust and config do to a chain. */
import { dirname, join } from 'node:path'
import { deliveryOf, type Link } from '../../agents-md/budget.ts'
import { cutOf } from '../../agents-md/cut.ts'
import { hasText, isBlank, readEntry } from '../../agents-md/document.ts'
import {
  CAP_KEY,
  FALLBACKS_KEY,
  type Block,
  type Chain,
  type Predictor,
} from '../../agents-md/predictor.ts'
import { AGENTS_FILES, foldersBetween } from '../../codex/project.ts'
import { counted } from '../../platform/figure.ts'
import type { AuditFix } from '../types.ts'
import type { Findings } from './findings.ts'

export function checkChain(chain: Chain, headroomBytes: number, findings: Findings): void {
  checkIgnoredConfig(chain, findings)
  if (chain.block) return checkBlock(chain.block, chain, findings)
  const fixes: AuditFix[] = [
    {
      kind: 'raise-cap',
      folder: findings.name(chain.cwd),
      bytes: chain.neededBytes + headroomBytes,
    },
  ]
  for (const link of chain.links) checkLoss(link, chain, fixes, findings)

  const left = chain.capBytes - chain.neededBytes
  const nearest = chain.links.findLast(({ document }) => hasText(document))
  if (!nearest || left < 0 || left >= headroomBytes) return
  findings.add({
    rule: 'low-headroom',
    severity: 'error',
    path: nearest.document.path,
    folder: chain.cwd,
    message: `The chain that ends with ${findings.name(nearest.document.path)} leaves ${counted(left, 'byte')} under the cap, and ${counted(headroomBytes, 'byte')} should be free. Shorten it or raise the cap.`,
    fixes,
  })
}

function checkLoss(link: Link, chain: Chain, fixes: AuditFix[], findings: Findings): void {
  const delivery = deliveryOf(link)
  if (delivery === 'whole' || delivery === 'empty') return
  const { document, deliveredBytes } = link
  const name = findings.name(document.path)
  const where = { path: document.path, folder: chain.cwd, fixes }
  const advice = `Codex allows ${counted(chain.capBytes, 'byte')} for all the files from the root down, and a start in ${findings.words(chain.cwd)} needs ${counted(chain.neededBytes, 'byte')}. Shorten them or raise the cap.`
  // The folder that needs most is kept, so that its fix serves the others too.
  if (delivery === 'never') {
    const message = `${name} never arrives: the cap is used up before its first word. ${advice}`
    return findings.add(
      { ...where, rule: 'over-cap', severity: 'error', message },
      chain.neededBytes,
    )
  }
  const { line, column, offset, splitCharacter } = cutOf(link)
  const losesWords = document.bytes.length < document.size || !isBlank(document.text.slice(offset))
  const loss = `${counted(document.size - deliveredBytes, 'byte')}${losesWords ? '' : ' of white space'}`
  findings.add(
    {
      ...where,
      rule: 'cut',
      severity: losesWords ? 'error' : 'warning',
      line,
      column,
      message: `${name} is cut at line ${line}${splitCharacter ? ', inside a character,' : ''} and loses ${loss}. ${advice}`,
    },
    chain.neededBytes,
  )
}

function checkBlock(block: Block, { links, cwd }: Chain, findings: Findings): void {
  const lost = { severity: 'error', folder: cwd } as const
  switch (block.cause) {
    case 'untrusted':
      for (const { document } of links.filter(({ document }) => hasText(document))) {
        const message = `${findings.name(document.path)} does not arrive in ${findings.words(cwd)}: your config marks the project as untrusted, so Codex reads none of its instructions. Change trust_level under [projects] if you trust it.`
        findings.add({ ...lost, rule: 'untrusted-project', path: document.path, message })
      }
      return
    case 'broken-config': {
      const message = `Codex does not start in ${findings.words(cwd)}. ${block.problem}`
      return findings.add({ ...lost, rule: 'broken-config', path: block.path, message })
    }
    case 'unreadable': {
      const isLoop = block.code === 'ELOOP'
      const message = `${findings.name(block.path)} ${isLoop ? 'is a link that leads back to itself' : `cannot be read (${block.code})`}, so Codex drops every project file of the chain, those above it too. ${isLoop ? 'Remove the link' : 'Check its permissions'}.`
      findings.add({
        ...lost,
        rule: isLoop ? 'link-loop' : 'unreadable',
        path: block.path,
        message,
      })
    }
  }
}

function checkIgnoredConfig({ config, cwd }: Chain, findings: Findings): void {
  for (const { isTrusted, table, path } of config.projectLayers) {
    const keys = [CAP_KEY, FALLBACKS_KEY].filter((key) => key in table)
    if (isTrusted || keys.length === 0) continue
    findings.add({
      rule: 'ignored-config',
      severity: 'warning',
      path,
      folder: cwd,
      message: `${findings.name(path)} sets ${keys.join(' and ')}, but Codex ignores a project's config until you trust the project. Trust it in Codex; in CI, audit with --assume-trusted.`,
    })
  }
}

export function checkAboveRoot(
  { config, cwd }: Chain,
  predictor: Predictor,
  findings: Findings,
): void {
  const { root } = config
  if (dirname(root) === root) return
  for (const folder of foldersBetween('', dirname(root))) {
    if (folder === predictor.codexHome || !findings.isFirstVisit('above', folder)) continue
    const file = AGENTS_FILES.map((name) => readEntry(join(folder, name))).find(
      ({ kind }) => kind === 'file',
    )
    if (file?.kind !== 'file' || !hasText(file)) continue
    const markers = predictor.configs.markers.join(' or ') || 'a root marker'
    findings.add({
      rule: 'above-root',
      severity: 'warning',
      path: file.path,
      folder: cwd,
      message: `${findings.name(file.path)} does not arrive in ${findings.words(cwd)}. Codex looks no higher than the nearest folder with ${markers}, and without one only in the start folder. Move the text down, or into the global file.`,
    })
  }
}

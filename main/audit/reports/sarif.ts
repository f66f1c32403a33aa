import { isAbsolute, join, sep } from 'node:path'
import { pathToFileURL } from 'node:url'
import type { AuditRule } from '../types.ts'
import { inert } from '../wording.ts'
import type { Report } from './report.ts'

const RULES: Readonly<Record<AuditRule, string>> = {
  cut: 'The size cap cuts an instruction file short.',
  'over-cap': 'The size cap is used up before an instruction file.',
  'low-headroom': 'A chain of instruction files is close to the size cap.',
  'untrusted-project': 'Codex reads no instructions from an untrusted project.',
  'ignored-config': 'A project config is ignored until the project is trusted.',
  'broken-config': 'A config file stops Codex from starting.',
  'hidden-by-override': 'AGENTS.override.md hides the file beside it.',
  'hidden-fallback': 'A file with a fallback name is hidden by one that comes first.',
  'above-root': 'An instruction file lies above the project root.',
  'wrong-case': 'A file name has the wrong letter case.',
  'empty-file': 'An instruction file has no text.',
  'claude-md': 'Codex does not read CLAUDE.md.',
  'claude-rules': 'Codex does not read .claude/rules.',
  'cursor-rules': 'Codex does not read Cursor rules.',
  'copilot-instructions': 'Codex does not read Copilot instructions.',
  'inert-import': 'Codex does not expand @file imports.',
  'repeated-text': 'A file repeats text that is sent before it.',
  'link-loop': 'A link loop drops the whole chain.',
  'broken-link': 'An instruction file is a link to nothing.',
  'outside-link': 'An instruction file is a link out of the project.',
  'not-a-file': 'An instruction file is not a regular file.',
  unreadable: 'A file or folder cannot be read.',
  'huge-file': 'An instruction file is too large to examine.',
  'not-text': 'An instruction file is not UTF-8 text.',
  'codex-disagrees': 'Codex sent other text than predicted.',
}

export function asSarif(report: Report): object {
  const { root, source, codexVersion, appVersion, global, folders, findings, hashes } = report
  const files = [...(global ? [global] : []), ...folders.flatMap(({ files }) => files)]
  const sizes = new Map(files.map(({ path, diskBytes }) => [path, diskBytes]))
  const rules = Object.entries(RULES).map(([id, text]) => ({ id, shortDescription: { text } }))
  return {
    $schema: 'https://json.schemastore.org/sarif-2.1.0.json',
    version: '2.1.0',
    runs: [
      {
        tool: { driver: { name: 'codex-layers', version: appVersion, rules } },
        originalUriBaseIds: { PROJECT: { uri: pathToFileURL(join(root, sep)).href } },
        columnKind: 'utf16CodeUnits',
        artifacts: hashes.map(({ path, sha256 }) => ({
          location: locationOf(path),
          length: sizes.get(path),
          ...(sha256 !== null && { hashes: { 'sha-256': sha256 } }),
        })),
        results: findings.map(({ rule, severity, message, path, line, column, folder }) => ({
          ruleId: rule,
          level: severity,
          message: { text: literal(message) },
          locations: [
            {
              physicalLocation: {
                artifactLocation: locationOf(path),
                region: { startLine: line ?? 1, startColumn: column ?? 1 },
              },
            },
          ],
          properties: { folder },
        })),
        properties: { source, codexVersion, folders },
      },
    ],
  }
}

function locationOf(path: string): { uri: string; uriBaseId?: string } {
  if (isAbsolute(path)) return { uri: pathToFileURL(path).href }
  return { uri: path.split('/').map(encodeURIComponent).join('/'), uriBaseId: 'PROJECT' }
}

/** In a SARIF message, brackets make a link and braces a placeholder. */
function literal(text: string): string {
  return inert(text)
    .replace(/[[\]\\]/g, '\\$&')
    .replace(/[{}]/g, '$&$&')
}

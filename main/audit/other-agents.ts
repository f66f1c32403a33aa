import type { AuditRule } from './types.ts'

export interface OtherAgentFile {
  readonly rule: AuditRule
  readonly agent: string
  /** Matches the path below the folder that the file speaks for. */
  readonly pattern: RegExp
}

const OTHER_AGENTS: readonly OtherAgentFile[] = [
  { rule: 'claude-md', agent: 'Claude Code', pattern: /\/((?:\.claude\/)?CLAUDE\.md)$/ },
  { rule: 'claude-rules', agent: 'Claude Code', pattern: /\/(\.claude\/rules\/.+\.md)$/ },
  {
    rule: 'cursor-rules',
    agent: 'Cursor',
    pattern: /\/(\.cursorrules|\.cursor\/rules\/.+\.mdc?)$/,
  },
  {
    rule: 'copilot-instructions',
    agent: 'GitHub Copilot',
    pattern: /\/(\.github\/(?:copilot-instructions|instructions\/.+\.instructions)\.md)$/,
  },
]

/** A quick first test, for the many files that are none of these. */
export const MAY_BE_FOR_OTHER_AGENT = /\.mdc?$|\.cursorrules$/

/** `path` has `/` between its parts, and before the first. `name` is its end that matched. */
export function otherAgentOf(path: string): (OtherAgentFile & { name: string }) | null {
  for (const kind of OTHER_AGENTS) {
    const name = kind.pattern.exec(path)?.[1]
    if (name !== undefined) return { ...kind, name }
  }
  return null
}

/** Where a piece of context came from, and whether it may become project content. */
import type { SourceClass } from './types.ts'

/** Codex's labels, by their first word, for what is not simply an instruction to the agent. */
const BY_SOURCE: Readonly<Record<string, SourceClass>> = {
  user: 'L1',
  agents_md: 'L2A',
  memories: 'L1',
  compaction: 'L1',
  model_switch: 'L2',
  current_time: 'L0',
}

const BY_LABEL: Readonly<Record<string, SourceClass>> = {
  tools: 'L2',
  'account.tools': 'L2',
  'environments.environment_context': 'L0',
  'shell.user_command': 'L0',
  'skills.selected_skill_instructions': 'L2',
}

/**
 * The class of a message's part. Only Codex's label and the role count, never the text: a user
 * who pastes the AGENTS.md header has still written conversation.
 */
export function classOfLabel(label: string, role: string): SourceClass {
  if (Object.hasOwn(BY_LABEL, label)) return BY_LABEL[label]!
  const source = label.split('.')[0]!
  if (Object.hasOwn(BY_SOURCE, source)) return BY_SOURCE[source]!
  if (role === 'developer' || role === 'system') return 'L2'
  return role === 'assistant' ? 'L1' : 'unknown'
}

/** These tools give back what a person or another agent said, which proves nothing. */
const RELAYS_TALK = /(?:^|\.)(?:request_user_input\w*|wait_agent)$/

export function classOfToolOutput(tool: string): SourceClass {
  return RELAYS_TALK.test(tool) ? 'L1' : 'L0'
}

/** Instructions do not become evidence by being printed with `cat`. */
export function classOfFile(path: string): SourceClass {
  if (/(?:^|[\\/])AGENTS(?:\.override)?\.md$/.test(path)) return 'L2A'
  return /(?:^|[\\/])SKILL\.md$/.test(path) ? 'L2' : 'L0'
}

/** Output that also holds evidence cannot be split, so it counts as evidence. */
export function classOfMixture(classes: readonly SourceClass[]): SourceClass {
  return classes.includes('L0') ? 'L0' : (classes[0] ?? 'L0')
}

/** What two measurements say of the levers between them. */
import { Failure } from '../platform/failure.ts'
import { toolNameOf } from '../sessions/records.ts'
import type { Measurement } from '../stack/measurement.ts'
import { differenceOf } from '../stack/rows.ts'
import type { Lever } from './types.ts'

const SAFETY_LAYER = /^(permissions\.|environments\.environment_context$)/
const SHELL_TOOL = /^(exec_command|shell|shell_command|local_shell)$/

export interface Effect extends Pick<
  Lever,
  'savedBytes' | 'savedTokens' | 'layers' | 'changesSafety'
> {
  /** As sessions name them. */
  readonly removedTools: readonly string[]
}

/** The saving is net of any layer that grows. */
export function effectOf(before: Measurement, after: Measurement): Effect {
  const { bytes, tokens, layers } = differenceOf(before, after)
  const remaining = new Set(toolsIn(after))
  const removedTools = toolsIn(before).filter((name) => !remaining.has(name))
  return {
    savedBytes: 0 - bytes,
    savedTokens: 0 - tokens,
    layers: layers
      .filter((layer) => layer.bytes < 0)
      .map((layer) => ({ id: layer.id, bytes: -layer.bytes, tokens: 0 - layer.tokens }))
      .sort((a, b) => b.bytes - a.bytes),
    changesSafety:
      safetyText(before) !== safetyText(after) ||
      removedTools.some((name) => SHELL_TOOL.test(name)),
    removedTools,
  }
}

/** The fallback hides layers and tools, which would pass for a saving. */
export function assertWhole({ dryRunFailure }: Measurement): void {
  if (dryRunFailure === null) return
  throw new Failure('probe-crashed', `A saving needs the whole request. ${dryRunFailure}`)
}

function safetyText({ layers }: Measurement): string {
  return layers.flatMap(({ id, text }) => (SAFETY_LAYER.test(id) ? text : [])).join('\0')
}

function toolsIn({ layers }: Measurement): string[] {
  return layers
    .flatMap(({ tools }) => tools)
    .flatMap((tool) => [tool, ...tool.nested.map(({ name }) => ({ name, namespace: null }))])
    .flatMap(({ name, namespace }) => toolNameOf({ type: 'function_call', name, namespace }) ?? [])
}

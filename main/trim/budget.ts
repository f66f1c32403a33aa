import type { Measured } from '../stack/measurer.ts'
import { promptSizeOf } from './size.ts'
import type { BudgetCheck } from './types.ts'

const NAMED_LAYERS = 5

/** Part of a prompt can prove that it is over its budget, but never that it fits. */
export function checkBudget(measured: Measured, maxTokens: number): BudgetCheck {
  const { tokens, layers } = promptSizeOf(measured.measurement)
  const gaps = gapsIn(measured)
  return {
    maxTokens,
    tokens,
    verdict: tokens > maxTokens ? 'over' : gaps.length > 0 ? 'unknown' : 'within',
    gaps,
    largest: layers.toSorted((a, b) => b.tokens - a.tokens).slice(0, NAMED_LAYERS),
  }
}

function gapsIn({ survey, measurement }: Measured): string[] {
  const { dryRunFailure, withheld, mcpServers, otherLayers } = measurement
  if (dryRunFailure !== null) return [`Some layers and tools were hidden. ${dryRunFailure}`]
  const unstarted = survey.subject.startMcp ? [] : mcpServers
  // A fresh checkout is never trusted, while those of the people who work in it are.
  const ignored = (survey.project?.configs ?? []).filter(
    ({ path, text }) => text?.trim() && !otherLayers.some(({ source }) => source === path),
  )
  return [
    ...(withheld ? [withheld.reason] : []),
    ...(unstarted.length > 0
      ? [`MCP servers were not started (${unstarted.join(', ')}). Add --start-mcp.`]
      : []),
    ...ignored.map(
      ({ path }) =>
        `Codex ignored ${path}, as it does not trust the project. Set trust_level = "trusted" for it in ${survey.user.path}.`,
    ),
  ]
}

import { lookAhead } from '../../stack/look-ahead.ts'
import { lookAt, stackOf, type Look, type Request } from '../../stack/stack.ts'
import type { Stack, Target, Tool } from '../../stack/types.ts'
import type { Client } from '../client.ts'

/** For a page, this also prepares what its user is likely to ask for next. */
export async function readStack(
  request: Request,
  client: Client,
  signal: AbortSignal,
): Promise<Stack> {
  const { services } = client
  // Guesses about the state before must not compete with a measurement that is wanted now.
  if (request.accept !== 'last') client.supersede('look-ahead')
  const look = await lookAt(request, services.measurer, services.homes, signal)
  const stack = await stackOf(request, look, services.homes)
  const isPage = client.isWatching && client.caller !== 'background'
  if (isPage && request.accept !== 'last' && stack.totals?.method === 'dry-run') {
    const ahead = client.supersede('look-ahead')
    // The tokenizer is made ready last, for the next outside edit.
    void lookAhead(stack, client.lastToggle, services, ahead).then(() => {
      if (!ahead.aborted) services.tokens.warmUp()
    })
  }
  return stack
}

export function lookNow(target: Target, { services, closed }: Client): Promise<Look> {
  return lookAt({ target, accept: 'current' }, services.measurer, services.homes, closed)
}

/** Every tool that Codex was last measured to define, nested ones included. */
export async function toolNamesFor(target: Target, client: Client): Promise<string[]> {
  const measurement =
    client.services.measurer.last(target) ?? (await lookNow(target, client)).measurement
  return namesOf(measurement?.layers.flatMap(({ tools }) => tools) ?? [])
}

function namesOf(tools: readonly Tool[]): string[] {
  return tools.flatMap(({ name, nested }) => [name, ...namesOf(nested)])
}

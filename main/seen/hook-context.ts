import type { Size } from '../stack/types.ts'
import type { HookContext } from './types.ts'
import { occasionOf, type Witness } from './witnesses.ts'

const MAX_CONTEXTS = 50
const CUT = /^Warning: truncated output \(original token count: (\d+)\)/
/** The file that a cut text ends by naming is another one every time. */
const SAVED_TO = /\nFull hook output saved to: .*$/

/** Each different text once, newest first. */
export function hookContextsOf(witnesses: readonly Witness[]): Omit<HookContext, keyof Size>[] {
  const all = witnesses
    .flatMap(({ session, hookTexts }) =>
      hookTexts.map(({ at, ...sent }) => ({ ...sent, ...occasionOf(session, at) })).reverse(),
    )
    .sort((a, b) => b.at - a.at)
  const alike = Map.groupBy(all, ({ events, text }) => events.join() + text.replace(SAVED_TO, ''))
  return [...alike.values()].slice(0, MAX_CONTEXTS).map((times) => {
    const newest = times[0]!
    const tokens = CUT.exec(newest.text)?.[1]
    return { ...newest, times: times.length, cutFromTokens: tokens ? Number(tokens) : null }
  })
}

import type { Written } from '../../api/types.ts'
import { oneLine } from '../../platform/one-line.ts'
import type { Guard } from '../../provenance/types.ts'
import { withApp } from '../invocation.ts'
import { describeWritten, print } from '../output.ts'
import { requestOf, type WritingOptions } from '../writing.ts'

const HOOK_STATES: Readonly<Record<Guard['hook'], string>> = {
  absent: 'absent',
  stale: 'it starts a copy of this app that is gone. Run "codex-layers provenance guard on --hook"',
  untrusted: 'not running. Start Codex, type /hooks, read it and trust it there',
  trusted: 'trusted',
}

type GuardOptions = WritingOptions & { readonly layer?: boolean; readonly hook?: boolean }

export function guard(options: GuardOptions, state: 'status' | 'on' | 'off'): Promise<void> {
  const request = requestOf(options)
  const chosen = (['layer', 'hook'] as const).filter(
    (part) => state !== 'status' && (options[part] || !(options.layer || options.hook)),
  )
  return withApp(options, async (call) => {
    const set = (part: 'layer' | 'hook', dryRun = options.dryRun) =>
      call('guard.set', { ...request, dryRun, part, isOn: state === 'on' })
    // A hook that would be refused must not leave half a guard behind.
    if (chosen.length > 1 && !options.dryRun) await set('hook', true)
    const changes: Written[] = []
    for (const part of chosen) {
      const { changeId, summary, diff } = await set(part)
      changes.push({ changeId, summary, diff })
    }
    const now = await call('guard.read', { target: request.target })
    print(options, { ...now, changes }, () =>
      [
        ...new Set(changes.map((change) => describeWritten(change, options))),
        `Layer: ${now.layer}.\n${oneLine(`Hook (${now.hookPath}): ${HOOK_STATES[now.hook]}.`)}`,
      ].join('\n\n'),
    )
  })
}

import { readProfile } from '../../codex/config-files.ts'
import { realFolder } from '../../codex/project.ts'
import { findHomes } from '../../platform/homes.ts'
import { targetOf, withApp, type TargetOptions, type WriteOptions } from '../invocation.ts'
import { printChange } from '../writing.ts'

export function set(
  options: TargetOptions & WriteOptions,
  id: string,
  value: 'on' | 'off' | 'default',
  dir?: string,
): Promise<void> {
  return withApp(options, async (call) => {
    const target = targetOf({ ...options, global: options.global ?? dir === undefined }, dir)
    // The window may switch while its project is gone; here that is a slip of the hand.
    if (target.project !== null) await realFolder(target.project)
    if (target.profile !== null) await readProfile(target.profile, findHomes(process.env))
    const changed = await call('toggle.set', { target, id, value, dryRun: options.dryRun })
    const toggles = id.startsWith('features.')
      ? (await call('features.read', { target })).features.map(({ toggle }) => toggle)
      : changed.stack.rows.flatMap(({ control }) =>
          control.kind === 'switch' ? control.toggle : [],
        )
    const origin = toggles.find((toggle) => toggle.id === id)?.decidedBy
    const overriddenBy = origin?.overrides ? origin.source : null
    const remarks = overriddenBy ? [`${overriddenBy} sets this key too, and wins.`] : []
    printChange(options, changed, { overriddenBy, remarks })
  })
}

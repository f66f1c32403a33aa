import { targetOf, withApp, type TargetOptions, type WriteOptions } from '../session.ts'
import { printChange } from '../writing.ts'

export function set(
  options: TargetOptions & WriteOptions,
  id: string,
  value: 'on' | 'off' | 'default',
  dir?: string,
): Promise<void> {
  return withApp(options, async (call) => {
    const target = targetOf({ ...options, global: dir === undefined }, dir)
    const changed = await call('toggle.set', { target, id, value, dryRun: options.dryRun })
    const origin = changed.stack.rows
      .flatMap(({ control }) => (control.kind === 'switch' ? control.toggle : []))
      .find((toggle) => toggle.id === id)?.decidedBy
    const overriddenBy = origin?.overrides ? origin.source : null
    const remarks = overriddenBy ? [`${overriddenBy} sets this key too, and wins.`] : []
    printChange(options, changed, { overriddenBy, remarks })
  })
}

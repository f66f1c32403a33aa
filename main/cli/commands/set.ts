import {
  describeWritten,
  print,
  targetOf,
  withApp,
  type TargetOptions,
  type WriteOptions,
} from '../session.ts'
import { oneLine, signed } from '../terminal.ts'

export function set(
  options: TargetOptions & WriteOptions,
  id: string,
  value: 'on' | 'off' | 'default',
  dir?: string,
): Promise<void> {
  return withApp(options, async (call) => {
    const target = targetOf({ ...options, global: dir === undefined }, dir)
    const { stack, ...written } = await call('toggle.set', {
      target,
      id,
      value,
      dryRun: options.dryRun,
    })
    const toggle = stack.rows
      .flatMap(({ control }) => (control.kind === 'switch' ? control.toggle : []))
      .find((toggle) => toggle.id === id)
    const overriddenBy = toggle?.decidedBy?.overrides ? toggle.decidedBy.source : null
    print(options, { ...written, overriddenBy }, ({ difference, diff }) => {
      const effect = difference
        ? `Each request: ${signed(difference.tokens)} tokens, ${signed(difference.bytes)} bytes.`
        : `The effect was not measured. ${stack.problem?.message ?? ''}`
      const warning = overriddenBy && `${overriddenBy} sets this key too, and wins.`
      const remarks = [diff && effect, warning].flatMap((line) => (line ? oneLine(line) : []))
      return [describeWritten(written, options), ...remarks].join('\n')
    })
  })
}

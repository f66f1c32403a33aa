import { Failure } from '../../platform/failure.ts'
import { targetOf, withApp, type TargetOptions } from '../invocation.ts'
import { print } from '../output.ts'
import { table } from '../terminal.ts'
import { describeToggle } from '../reports/stack.ts'

export function features(options: TargetOptions, dir?: string): Promise<void> {
  return withApp(options, async (call) => {
    const { features, problem } = await call('features.read', { target: targetOf(options, dir) })
    if (problem) throw new Failure(problem.code, problem.message)
    print(options, { features }, () =>
      table(
        [{ title: 'Switch' }, { title: 'Feature' }, { title: 'Stage' }, { title: 'State' }],
        features.map(({ name, stage, toggle }) => [toggle.id, name, stage, describeToggle(toggle)]),
      ),
    )
  })
}

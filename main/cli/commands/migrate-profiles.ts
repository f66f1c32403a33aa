import { withApp } from '../invocation.ts'
import { printChange, requestOf, type WritingOptions } from '../writing.ts'

const NO_DEFAULT =
  'A profile applies only with "codex -p NAME", and so do its sandbox and approval settings.'

export function migrateProfiles(options: WritingOptions): Promise<void> {
  return withApp(options, async (call) => {
    const changed = await call('installation.migrateProfiles', requestOf(options))
    printChange(options, changed, { remarks: changed.diff ? [NO_DEFAULT] : [] })
  })
}

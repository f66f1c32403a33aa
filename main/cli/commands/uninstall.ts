import type { Removal } from '../../api/types.ts'
import { removeOwnFiles } from '../../installation/own-files.ts'
import { Failure } from '../../platform/failure.ts'
import { findHomes } from '../../platform/homes.ts'
import { oneLine } from '../../platform/one-line.ts'
import { withApp, type WriteOptions } from '../invocation.ts'
import { print } from '../output.ts'
import { askYesOrNo, colouredDiff } from '../terminal.ts'

interface Options extends WriteOptions {
  readonly revert?: boolean
  readonly yes?: boolean
}

export async function uninstall(options: Options): Promise<void> {
  const { revert = false, yes, dryRun } = options
  const remove = (isDryRun?: boolean) =>
    withApp(options, (call) => call('installation.remove', { revert, dryRun: isDryRun }))
  if (dryRun || !yes) {
    const planned = await remove(true)
    print(options, { ...planned, isRemoved: false }, () =>
      describe(planned, 'Would delete', revert),
    )
    if (dryRun) return
    if (!process.stdin.isTTY || !(await askYesOrNo('This cannot be undone. Go ahead?')))
      throw new Failure('not-confirmed', 'Nothing was removed. To go ahead, add --yes.')
  }
  const removal = await remove()
  const files = await removeOwnFiles(findHomes(process.env), process.env)
  print(options, { ...removal, files, isRemoved: true }, (done) =>
    [
      ...(yes ? [describe(done, 'Deleted', revert)] : []),
      'Codex no longer needs this app. To finish, remove the program the way that you installed it.',
    ].join('\n'),
  )
}

function describe(removal: Removal, verb: string, revert: boolean): string {
  const { diff, files, setups, removesLoginItem, liveConversations } = removal
  const deleted = [
    ...(removesLoginItem ? ['the login item'] : []),
    ...files,
    ...setups.map((name) => `the setup “${name}”`),
  ]
  return [
    diff ? colouredDiff(diff) : "Codex's files hold nothing to take out.",
    ...deleted.map((path) => `${verb} ${oneLine(path)}`),
    ...(files.length > 0 ? ['Those files hold the history, unsaved drafts and approvals.'] : []),
    ...(liveConversations > 0
      ? ["A running Codex keeps the proxy's address, so restart it and resume."]
      : []),
    revert
      ? 'The texts of your layers and variants stay in the Codex home.'
      : 'Your switches, layers and base variant stay, and work without this app. --revert takes them back.',
  ].join('\n')
}

import { oneLine } from '../../platform/one-line.ts'
import { withApp, type CommonOptions, type WriteOptions } from '../invocation.ts'
import { describeWritten, print } from '../output.ts'
import { colouredDiff, localTime, table } from '../terminal.ts'

export function history(options: CommonOptions & { limit: number }, id?: number): Promise<void> {
  return withApp(options, async (call) => {
    if (id !== undefined) {
      print(options, await call('history.entry', { id }), ({ summary, at, diffs }) =>
        [
          oneLine(`${summary} (${localTime(at)})`),
          ...diffs.map(({ diff }) => colouredDiff(diff)),
        ].join('\n'),
      )
      return
    }
    const entries = await call('history.list', { limit: options.limit })
    const changes = options.json
      ? await Promise.all(entries.map(({ id }) => call('history.entry', { id })))
      : entries
    print(options, { changes }, () => {
      if (changes.length === 0) return 'No changes yet.'
      return table(
        [{ title: 'Id', alignRight: true }, { title: 'When' }, { title: 'Change' }, { title: '' }],
        changes.map(({ id, at, summary, undoneBy }) => [
          String(id),
          localTime(at),
          summary,
          undoneBy === null ? '' : `undone by ${undoneBy}`,
        ]),
      )
    })
  })
}

export function undo(options: WriteOptions, id?: number): Promise<void> {
  return withApp(options, async (call) => {
    const written = await call('history.undo', { id, dryRun: options.dryRun })
    print(options, written, () => describeWritten(written, options))
  })
}

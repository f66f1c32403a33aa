import type { Repair } from '../../api/types.ts'
import { Failure } from '../../platform/failure.ts'
import { oneLine } from '../../platform/one-line.ts'
import { withApp } from '../invocation.ts'
import { print } from '../output.ts'
import { colouredDiff, paint } from '../terminal.ts'
import { printChange, requestOf, type WritingOptions } from '../writing.ts'

export function repair(
  options: WritingOptions & { keep?: 'config' | 'layers' | 'both' },
): Promise<void> {
  return withApp(options, async (call) => {
    const found = await call('repair.preview', {})
    if (found.refusal !== null) throw new Failure('repair-refused', found.refusal)
    const [first] = found.options
    if (!first || !(options.yes ?? options.keep)) {
      // Both texts are in the diffs, where a credential is hidden.
      print(
        options,
        {
          sync: found.sync.state === 'foreign' ? { state: 'foreign' } : found.sync,
          options: found.options,
          hash: found.hash,
          changeId: null,
        },
        () => describe(found),
      )
      return
    }
    if (!options.keep && found.sides) {
      throw new Failure(
        'choice-needed',
        `The two texts differ. Choose with ${found.options.map(flagOf).join(' or ')}; "repair" alone shows each.`,
      )
    }
    // A side that was asked for and cannot be kept is refused, never swapped for the other.
    const choice =
      options.keep && hasChoice(found) ? (`keep-${options.keep}` as const) : first.choice
    const changed = await call('repair.apply', {
      ...requestOf(options),
      choice,
      hash: options.hash ?? found.hash,
    })
    const recovered = choice === 'recover' && !options.dryRun && !options.json
    if (recovered)
      console.log(
        [
          changed.diff && colouredDiff(changed.diff),
          'Recovered. Run "repair" again for anything that remains.',
        ]
          .filter(Boolean)
          .join('\n'),
      )
    else
      printChange(options, changed, {
        remarks: changed.backups.map((path) => `Backed up to ${path}`),
      })
  })
}

function hasChoice({ sides, options }: Repair): boolean {
  return sides !== null || options.length > 1
}

function flagOf({ choice }: Repair['options'][number]): string {
  return `--keep ${choice.replace('keep-', '')}`
}

function describe(found: Repair): string {
  const { sync, options, hash } = found
  if (sync.state === 'foreign')
    return 'Nothing to repair. config.toml has developer_instructions from elsewhere: see "codex-layers layer import".'
  if (sync.state !== 'drift') return 'Nothing to repair.'
  const ways = options.flatMap((option) => [
    '',
    paint('bold', `${option.title}: repair ${hasChoice(found) ? flagOf(option) : '--yes'}`),
    oneLine(option.explanation),
    ...(option.diff ? [colouredDiff(option.diff)] : []),
  ])
  return [
    oneLine(`${sync.title}. ${sync.explanation}`),
    ...ways,
    '',
    `Nothing was written. To be sure of this very state, add --hash ${hash}`,
  ].join('\n')
}

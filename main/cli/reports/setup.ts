import type { Choice, Setup, SetupComparison, SetupImport, Setups } from '../../api/types.ts'
import { figure } from '../../platform/figure.ts'
import { oneLine } from '../../platform/one-line.ts'
import { redact } from '../../platform/redact.ts'
import { colouredDiff, localTime, printable, signed, table } from '../terminal.ts'
import { describeWarnings, placeWarnings } from '../writing.ts'

type Row = Omit<Choice, 'value'>

const KINDS = { key: '', skill: 'Skill ', layer: 'Layer ', base: '' }

function choiceTable<One extends Row>(
  choices: readonly One[],
  columns: Readonly<Record<string, (choice: One) => string | null>>,
): string {
  return table(
    ['Choice', ...Object.keys(columns), 'Key', ''].map((title) => ({ title })),
    choices.map((choice) => [
      KINDS[choice.kind] + redact(choice.name),
      ...Object.values(columns).map(
        (valueOf) => valueOf(choice) ?? (choice.kind === 'layer' ? 'off' : 'default'),
      ),
      choice.key ?? '',
      choice.changesSafety ? 'bears on safety' : '',
    ]),
  )
}

function describeChoices(choices: readonly Choice[]): string {
  if (choices.length === 0) return "Everything is at Codex's default."
  return choiceTable(choices, { Value: ({ value }) => value })
}

function describeState({ name, departures, problem }: Setup): string[] {
  const departed = [
    '',
    `The live state departs from “${oneLine(name)}”:`,
    choiceTable(departures, { Setup: ({ value }) => value, Live: ({ live }) => live }),
  ]
  return [
    ...(departures.length > 0 ? departed : []),
    ...(problem ? [`It cannot be used now. ${oneLine(problem)}`] : []),
  ]
}

export function describeSetups({ setups, current }: Setups): string {
  if (setups.length === 0)
    return 'No setups. Save the live state with "codex-layers setup save NAME".'
  const stateOf = ({ departures: { length }, problem }: Setup): string =>
    problem ? 'cannot be used now' : length === 0 ? 'matches' : `differs in ${length}`
  const rows = setups.map((setup) => [
    setup.name === current ? '*' : '',
    setup.name,
    localTime(setup.savedAt),
    stateOf(setup),
  ])
  return [
    table(
      ['', 'Name', 'Saved', 'Live state'].map((title) => ({ title })),
      rows,
    ),
    ...setups.filter(({ name }) => name === current).flatMap(describeState),
  ].join('\n')
}

export function describeSetup(setup: Setup): string {
  return [describeChoices(setup.choices), ...describeState(setup)].join('\n')
}

export function describeComparison(
  { before, after, choices, layers }: SetupComparison,
  [from, to]: readonly [string, string],
): string {
  const cost = `${from}: ${figure(before.tokens)} tokens. ${to}: ${figure(after.tokens)} tokens (${signed(after.tokens - before.tokens)}).`
  return [
    oneLine(cost),
    choices.length === 0
      ? 'Their choices are the same.'
      : choiceTable(choices, { Before: (one) => one.before, After: (one) => one.after }),
    ...layers.map(({ diff }) => colouredDiff(diff)),
  ].join('\n\n')
}

export function describeImport({ name, choices, texts, notes }: SetupImport): string {
  return [
    `The setup “${oneLine(name)}”`,
    describeChoices(choices),
    ...texts.map((text) =>
      [
        `${text.kind === 'base' ? 'Base prompt' : 'Layer'} “${oneLine(redact(text.title))}”:`,
        printable(redact(text.body)).replace(/^/gm, '  | '),
        ...describeWarnings(placeWarnings(text, text.body)),
      ].join('\n'),
    ),
    ...(notes.length > 0 ? [notes.map(oneLine).join('\n')] : []),
  ].join('\n\n')
}

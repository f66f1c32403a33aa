import { existsSync, readFileSync } from 'node:fs'
import { join, posix } from 'node:path'
import { expect, test } from 'vitest'
import { program } from '../../main/cli/definitions/program.ts'
import manifest from '../../package.json' with { type: 'json' }
import { cli, scratchUser } from '../support/app.ts'
import { repository } from '../support/scratch.ts'
import { pages, parsePage } from './pages.ts'

/** Options that the docs name alone, and that are npm's, Codex's, Electron's or a script's. */
const OTHER_PROGRAMS_OPTIONS =
  /^--(install-links|mac|win|hidden|seed|scale|cases|dark|size|empty|click|wait)$/

const withAllBelow = (command) => [command, ...command.commands.flatMap(withAllBelow)]
const subcommand = (parent, name) => parent.commands.find((command) => command.name() === name)
const defaultOf = (command) => subcommand(command, command._defaultCommandName)
const optionsOf = (command) => [
  ...command.options,
  ...(command.parent ? optionsOf(command.parent) : []),
]
const isOption = (word) => /^--[a-z]/.test(word)
/** `DIR`, a name, a number or a path stands for anything. */
const isLiteral = (word) => /^[a-z][a-z_-]*$/.test(word)

/** What the real definitions would refuse in the words after `codex-layers`. `a|b` is either. */
function refusedIn([word, ...rest], command = program, position = 0) {
  if (word === undefined || word === '--') return []
  if (word.includes('|'))
    return word.split('|').flatMap((one) => refusedIn([one, ...rest], command, position))
  const below = position === 0 && subcommand(command, word)
  if (below) return refusedIn(rest, below)
  const taker = defaultOf(command) ?? command
  if (isOption(word)) {
    const option = optionsOf(taker).find(({ long }) => long === word)
    if (!option) return word === '--help' ? [] : [word]
    const values = option.isBoolean() || isOption(rest[0]) ? [] : (rest.shift()?.split('|') ?? [])
    const wrong = values.filter(
      (value) => isLiteral(value) && option.argChoices?.includes(value) === false,
    )
    return [...wrong, ...refusedIn(rest, command, position)]
  }
  const { registeredArguments: wanted } = taker
  const argument = wanted[position] ?? wanted.find(({ variadic }) => variadic)
  // Where a subcommand could stand, a plain word is a mistyped one and not a folder.
  const fits =
    command.commands.length === 0 && argument && (argument.argChoices?.includes(word) ?? true)
  return [...(isLiteral(word) && !fits ? [word] : []), ...refusedIn(rest, command, position + 1)]
}

function refusedInCode(code) {
  const words = code.replace(/[[\]]/g, '').split(/ +/)
  const start = words.indexOf('codex-layers')
  if (start !== -1) return refusedIn(words.slice(start + 1))
  if (subcommand(program, words[0])) return refusedIn(words)
  if (words[0] === 'npm')
    return Array.from(code.matchAll(/npm run ([\w:]+)/g), ([, name]) => name).filter(
      (name) => !(name in manifest.scripts),
    )
  if (isOption(words[0])) {
    const known = withAllBelow(program).flatMap(({ options }) => options.map(({ long }) => long))
    return words
      .filter((word) => isOption(word) && !OTHER_PROGRAMS_OPTIONS.test(word))
      .filter((word) => ![...known, '--help'].includes(word))
  }
  return words.filter(
    (word) =>
      /^(main|renderer|tests|build|\.ci|\.github)\//.test(word) &&
      !existsSync(join(repository, word)),
  )
}

function leadsSomewhere(link, from) {
  const [file, anchor] = link.split('#')
  const path = file ? posix.join(posix.dirname(from), file) : from
  return anchor ? pages.get(path)?.anchors.includes(anchor) : existsSync(join(repository, path))
}

function faultsOf(path, { scripts, spans, links }) {
  return [
    ...[...scripts.flat(), ...spans].flatMap((code) =>
      refusedInCode(code).map((word) => `${word} in ${code}`),
    ),
    ...links.filter((link) => !leadsSomewhere(link, path)),
  ]
}

test.each([...pages])('%s names only what exists', (path, page) => {
  expect(faultsOf(path, page)).toEqual([])
})

test.each([
  '`codex-layers stak`',
  '```sh\ncodex-layers stack --apply # an option of trim\n```',
  '`layer remove ID`',
  '`set SWITCH on|of`',
  '`proxy set --refresh per_day`',
  '`--no-such-option N`',
  '`npm run nothing`',
  '`main/nothing.ts`',
  '[a page](nothing.md)',
  '[an anchor](cli.md#nothing)',
])('%j would be found', (text) => {
  expect(faultsOf('docs/new.md', parsePage(text))).toHaveLength(1)
})

test('the README lists every page, and the manual names every command', () => {
  const { links } = pages.get('README.md')
  expect(
    [...pages.keys()].filter((path) => path.startsWith('docs/') && !links.includes(path)),
  ).toEqual([])
  const named = pages.get('docs/cli.md').spans.map((span) => span.split(' ')[0])
  const commands = program.commands.filter((command) => command !== defaultOf(program))
  expect(named).toEqual(expect.arrayContaining(commands.map((command) => command.name())))
})

test("the README's commands work, and leave the config as it was", async () => {
  const config = '# Mine.\nmodel_reasoning_effort = "high"\n'
  const scratch = scratchUser({
    'home/.codex/config.toml': config,
    'project/AGENTS.md': 'Use tabs.',
  })
  const lines = pages.get('README.md').scripts.find(([first]) => first.startsWith('codex-layers'))
  const configs = new Set()
  for (const line of lines) {
    const { code, stdout, stderr } = await cli(scratch, line.split(' ').slice(1))
    expect(code, `${line}: ${stderr}`).toBe(0)
    expect(stdout, line).not.toBe('')
    configs.add(readFileSync(scratch.configPath, 'utf8'))
  }
  expect([...configs]).toEqual([config, expect.stringContaining('enabled = false')])
  expect(readFileSync(scratch.configPath, 'utf8')).toBe(config)
})

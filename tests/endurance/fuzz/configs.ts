/** config.toml and hooks.json. */
import assert from 'node:assert/strict'
import * as fc from 'fast-check'
import { parse } from 'smol-toml'
import { diffFile } from '../../../main/changes/diff.ts'
import { planChange } from '../../../main/changes/plan.ts'
import { editToml, valueSource } from '../../../main/changes/toml/edit.ts'
import { planUndo } from '../../../main/changes/undo.ts'
import { mergeTables } from '../../../main/codex/config-files.ts'
import { parseToml, valueAt } from '../../../main/platform/toml.ts'
import * as hooks from '../../../main/provenance/guard/hooks-json.ts'
import { documents } from '../../changes/toml/documents.ts'
import { mistyped, nested } from './inputs.ts'

const FILE = 'config.toml'
const TOML_TOKENS = [...'[]{},=#_-', '"""', "'''", '\\"', '\\u0041', 'a.', '1,', '# c\n', '[[t]]\n']
const edit = (text, key, value, more) => editToml(text, { key, value, ...more }, FILE)
const read = (text, key) => valueAt(parse(text, { integersAsBigInt: 'asNeeded' }), key)
const numbered = (line, length) =>
  Array.from({ length: length / line(1000).length }, (_, index) => line(index)).join('')

const tomlKeys = {
  name: 'TOML keys',
  samples: documents,
  tokens: TOML_TOKENS,
  runs: 500,
  shapes: [
    (length) => `x = ${nested('[', '', ']', length)}`,
    (length) => `x = ${nested('{a=', '1', '}', length)}`,
    (length) => `${'a.'.repeat(length / 2)}a = 1`,
    (length) => `[${'a.'.repeat(length / 2)}a]`,
    (length) => `${'a'.repeat(length)} = 1`,
    (length) => `"${'a'.repeat(length)}" = 1`,
    (length) => `x = 0.${'1'.repeat(length)}`,
    (length) => `#${'a'.repeat(length)}`,
    (length) => numbered((index) => `k${index} = 1\n`, length),
    (length) => numbered((index) => `[projects.p${index}]\nk = 1\n`, length),
    (length) => `skills = {${numbered((index) => `k${index} = 1, `, length)}z = 1}`,
  ],
  check(text) {
    const table = parseToml(text, FILE)
    mergeTables(table, table)
    const added = edit(text, ['skills', 'fresh'], 'v')
    assert.equal(read(added, ['skills', 'fresh']), 'v')
    assert.equal(edit(added, ['skills', 'fresh'], undefined), text)
    const spelling = valueSource(text, ['one'], FILE)
    if (spelling !== undefined)
      assert.equal(edit(edit(text, ['one'], 'v'), ['one'], table.one, { spelling }), text)
  },
}

const RULES = ['skills', 'config']

const tomlLists = {
  name: '[[skills.config]]',
  samples: documents,
  tokens: [...TOML_TOKENS, '{path="a"},', '[[skills.config]]\n'],
  runs: 500,
  shapes: [
    (length) => numbered((index) => `[[skills.config]]\npath = "${index}"\n`, length),
    (length) => `skills.config = [${numbered((index) => `{path="${index}"},`, length)}]`,
    (length) => `skills.config = [{path="a"}${' '.repeat(length)}]`,
  ],
  check(text) {
    const old = valueAt(parseToml(text, FILE), RULES)
    if (old !== undefined && !Array.isArray(old)) return
    const added = edit(text, RULES, [...(old ?? []), { path: 'new' }])
    assert.equal(read(added, RULES).at(-1).path, 'new')
    assert.equal(edit(added, RULES, old), text)
  },
}

const marker = '# Written by a program'
const MARKED = ['developer_instructions']

const markedKey = {
  name: 'the marked key',
  samples: documents,
  tokens: [...TOML_TOKENS, `${marker}\n`, '#:schema a\n'],
  runs: 300,
  check(text) {
    // The document doubles as the value, which then holds every kind of quote and bracket.
    const value = text.replaceAll('\r', '')
    const added = edit(text, MARKED, value, { marker })
    assert.equal(read(added, MARKED), value)
    assert.ok(added.includes(`${marker}\ndeveloper_instructions = "`))
    assert.equal(edit(added, MARKED, undefined, { marker }), text)
  },
}

const undoing = {
  name: 'undo after another edit',
  samples: documents,
  tokens: TOML_TOKENS,
  runs: 300,
  async check(text) {
    const old = valueAt(parseToml(text, FILE), RULES) ?? []
    if (!Array.isArray(old)) return
    const edits = [
      { kind: 'key', path: FILE, key: ['one'], value: 'ours' },
      { kind: 'key', path: FILE, key: RULES, value: [...old, { path: 'ours' }] },
    ]
    const done = await planChange({ edits }, async () => text)
    const since = edit(done[0].after, RULES, [...old, { path: 'ours' }, { path: 'theirs' }])
    const [{ after }] = await planUndo(done, async () => since)
    const wanted = edit(text, RULES, [...old, { path: 'theirs' }])
    assert.deepEqual(parseToml(after, FILE), parseToml(wanted, FILE))
  },
}

const SECRET = 'q7Zr2LmX9vKp4TnB'

const diffs = {
  name: 'diffs and masks',
  samples: documents,
  tokens: [...TOML_TOKENS, '://', '@', 'env', 'key = '],
  shapes: [(length) => `x = "${'\\"'.repeat(length / 2)}`],
  check(text) {
    const after = `${text.replace('\n', ' \n')} \nenv = { A = "${SECRET}" }\n`
    assert.ok(!diffFile({ path: FILE, before: text, after }).diff.includes(SECRET))
  },
}

const GROUP = { matcher: 'x', hooks: [{ type: 'command', command: 'check' }] }
const HOOK_FILES = [{}, { hooks: {} }, { hooks: { Stop: [GROUP], [hooks.EVENT]: [{}, GROUP] } }]

const hooksJson = {
  name: 'hooks.json',
  samples: fc
    .tuple(
      fc.oneof(fc.constantFrom(...HOOK_FILES), mistyped(HOOK_FILES.at(-1))),
      fc.constantFrom('', '  ', '\t'),
    )
    .map(([file, indent]) => JSON.stringify(file, null, indent)),
  tokens: [...'[]{},:', '{},', '"hooks":{},', `"${hooks.EVENT}":[],`, '//', '\\u0068'],
  runs: 3000,
  shapes: [
    (length) => `{"a":${nested('[', '', ']', length)}}`,
    (length) => `{"a":${nested('[', '', ']', length / 50)}}`,
    () => '{"hooks":{},"hooks":{}}',
  ],
  check(text) {
    hooks.hooksIn(text, 'hooks.json')
    const groupsIn = (json) => JSON.parse(json).hooks?.[hooks.EVENT] ?? []
    const added = hooks.appendGroup(text, GROUP)
    assert.deepEqual(groupsIn(added), [...groupsIn(text), GROUP])
    assert.equal(hooks.removeLastGroup(added, text), text)
  },
}

export const configTargets = [tomlKeys, tomlLists, markedKey, undoing, diffs, hooksJson]

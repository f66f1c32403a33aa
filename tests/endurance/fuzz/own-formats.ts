/** What we write and later read back: the journal, command lines, and diffs on the page. */
import assert from 'node:assert/strict'
import { join } from 'node:path'
import * as fc from 'fast-check'
import { diffProse } from '../../../main/changes/diff.ts'
import { readJournal } from '../../../main/changes/journal.ts'
import { autostartEntry } from '../../../main/platform/autostart.ts'
import { sha256 } from '../../../main/platform/hash.ts'
import { findHomes } from '../../../main/platform/homes.ts'
import { hookCommands, programsOf } from '../../../main/provenance/guard/hook-command.ts'
import { readDiff } from '../../../renderer/shared/diff-lines.ts'
import { findHits, markBlock, splitBlocks } from '../../../renderer/shared/text-blocks.ts'
import { mistyped } from './inputs.ts'

const JSON_TOKENS = [...'[]{},:', 'null', '\\u0000']

function journals(scratch) {
  const steps = [{ path: scratch.configPath, before: 'a = 1\n', after: 'a = 2\n' }]
  const body = JSON.stringify({ token: 'a', summary: 'Set a', steps })
  const ours = {
    name: 'our journal',
    samples: fc.constant(`codex-layers-journal-v1 ${sha256(body)}\n${body}\n`),
    tokens: JSON_TOKENS,
    async check(text) {
      scratch.write({ 'home/.codex/codex-layers.journal': text })
      assert.deepEqual((await readJournal(scratch.codexHome, 'codex-layers')).steps, steps)
    },
  }
  const record = {
    configPath: scratch.configPath,
    storePath: join(scratch.codexHome, 'opencodex-prompt.json'),
  }
  for (const image of ['preConfig', 'postConfig', 'preStore', 'postStore'])
    Object.assign(record, { [image]: sha256(image), [`${image}Bytes`]: image })
  const theirs = {
    name: "opencodex's journal",
    samples: mistyped(record).map((each) => JSON.stringify(each)),
    tokens: JSON_TOKENS,
    async check(text) {
      const journal = `ocx-journal-v1 ${sha256(text)}\n${text}`
      scratch.write({ 'home/.codex/opencodex-prompt.journal': journal })
      const { steps } = await readJournal(scratch.codexHome, 'opencodex')
      assert.deepEqual(
        steps.flatMap(({ before, after }) => [before, after]),
        ['preConfig', 'postConfig', 'preStore', 'postStore'],
      )
    },
  }
  return [ours, theirs]
}

const commandLines = ({ env, root }) => ({
  name: "the guard's hook and the login item",
  samples: fc.constantFrom('app', "it's a b/c"),
  tokens: [...'$`%=&;', '%%', '\\n', "''", "' '"],
  runs: 600,
  async check(text) {
    const program = `${root}/gone/${text}`
    const command = { command: [program, text], env: { A: text } }
    assert.deepEqual(programsOf(hookCommands(command).command), command.command)
    programsOf(`env ${text} provenance hook 2>/dev/null || true`)
    const item = autostartEntry(command, env, findHomes(env))
    await item.set(true)
    assert.equal(await item.lostProgram(), program)
  },
})

const page = {
  name: 'diffs and search on the page',
  samples: fc.constant('One.\n-- two\n++ three\n@@ -1,1 +1,1 @@\n\\ four\n'),
  tokens: [...'+-@(*', '--- ', '+++ ', '\n\n', 'two'],
  check(text) {
    const after = `New.\n${text.replace('two', '2')}`
    const sides = { removed: text.split('\n'), added: after.split('\n'), same: after.split('\n') }
    const lines = readDiff(diffProse('a', 'b', text, after))
    assert.equal(lines.filter(({ kind }) => kind === 'file').length, 1)
    for (const { kind, number, text } of lines)
      if (kind in sides)
        assert.equal(text.replace(/^<byte order mark>/, '\uFEFF'), sides[kind][number - 1])
    const hits = findHits(text, text.slice(-2))
    const runs = splitBlocks(text).flatMap((block) => markBlock(block, hits))
    assert.equal(runs.map(({ start, end }) => text.slice(start, end)).join(''), text)
  },
}

export const ownFormatTargets = (scratch) => [...journals(scratch), commandLines(scratch), page]

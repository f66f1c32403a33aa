import { parsePatch } from 'diff'
import { expect, test } from 'vitest'
import { targetsOf } from '../../main/provenance/changes/shell-writes.ts'
import { attribute } from '../../main/provenance/changes/writes.ts'

const turnsOf = (lines, writes) => {
  const parsed = writes.map((write) =>
    write.hunks ? { ...write, hunks: parsePatch(write.hunks)[0].hunks } : write,
  )
  const { turns } = attribute(lines, parsed)
  return lines.map((_line, index) => turns.get(index) ?? null)
}

test('a hunk is found by its neighbours after the file has shifted', () => {
  const hunks = '@@ -2,2 +2,3 @@\n second\n+twice\n third\n'
  const lines = ['new', 'new', 'twice', 'first', 'second', '  twice', 'third']
  expect(turnsOf(lines, [{ turn: 2, hunks }])).toEqual([null, null, null, null, null, 2, null])
})

test('a line that a later patch removed does not pass to its older twin', () => {
  const writes = [
    { turn: 1, hunks: '@@ -2 +2,2 @@\n middle\n+twice\n' },
    { turn: 2, hunks: '@@ -2,2 +2 @@\n middle\n-twice\n' },
  ]
  expect(turnsOf(['twice', 'middle'], writes)).toEqual([null, null])
})

test('a line that a later patch only moved keeps its turn', () => {
  const writes = [
    { turn: 1, hunks: '@@ -0,0 +1,2 @@\n+one\n+two\n' },
    { turn: 2, hunks: '@@ -1,2 +1,3 @@\n-one\n two\n+one\n+three\n' },
  ]
  expect(turnsOf(['two', 'one', 'three'], writes)).toEqual([1, 1, 2])
})

test('a command has the lines that it shows, and no short line from elsewhere', () => {
  const command = "cat >> a.sh <<'EOF'\nif test -f lock; then\n  exit\nfi\nEOF"
  const lines = ['fi', 'echo earlier line', 'if test -f lock; then', '  exit', 'fi']
  expect(turnsOf(lines, [{ turn: 3, command }])).toEqual([null, null, 3, 3, 3])
})

test.each([
  ['echo a > "my notes.md" 2>/dev/null', ['my notes.md']],
  ['echo a | tee -a docs/a.md >/dev/null', ['docs/a.md']],
  ["sed -i 's/a/b/' README.md", ['README.md']],
  [`python3 -c "open('a.txt', 'w').write('x')"`, ['a.txt']],
  ['rg "a => b" src/a.ts 2>&1', []],
])('%s writes %j', (command, targets) => {
  expect(targetsOf(command)).toEqual(targets)
})

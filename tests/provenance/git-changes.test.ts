import { existsSync, mkdirSync, rmSync, symlinkSync, utimesSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { MAX_FILE_BYTES, SKIPPED } from '../../main/provenance/changes/contents.ts'
import { readGitChanges } from '../../main/provenance/changes/git-changes.ts'
import { Git } from '../../main/provenance/changes/git.ts'
import { snapshotOf, writeScript } from '../support/app.ts'
import { gitUser } from '../support/git.ts'

/** Each file's added lines as `LINE:TEXT`, or the reason why it was skipped. */
async function added(user, changes, { base, folder = user.project, env } = {}) {
  const git = await Git.open(folder, { ...user.env, ...env })
  const files = await readGitChanges(git, { changes, base, within: '' })
  return Object.fromEntries(
    files
      .filter((file) => file.skipped || file.added.size > 0)
      .map(({ path, lines, added, skipped }) => [
        path,
        skipped ?? [...added.keys()].map((index) => `${index + 1}:${lines[index]}`),
      ]),
  )
}

test('working, staged and since each see their own lines', async () => {
  const user = gitUser({ 'a.md': 'one\n', '.gitignore': 'ignored\n' })
  user.git('checkout', '-b', 'topic')
  user.git('checkout', 'main')
  user.commit({ 'a.md': 'only on main\n' })
  user.git('checkout', 'topic')
  user.commit({ 'a.md': 'one\ncommitted\n' })
  user.put({ 'a.md': 'one\ncommitted\nstaged\n' })
  user.git('add', 'a.md')
  user.put({ 'a.md': 'working\none\ncommitted\nstaged\n', 'new.md': 'new', ignored: 'no\n' })

  expect(await added(user, 'staged')).toEqual({ 'a.md': ['3:staged'] })
  expect(await added(user, 'working')).toEqual({
    'a.md': ['1:working', '4:staged'],
    'new.md': ['1:new'],
  })
  expect((await added(user, 'since', { base: 'main' }))['a.md']).toEqual([
    '1:working',
    '3:committed',
    '4:staged',
  ])
})

test('a merge adds only what neither branch had', async () => {
  const user = gitUser({ 'a.md': 'one\n' })
  user.git('checkout', '-b', 'topic')
  user.commit({ 'a.md': 'one\ntheirs\n', 'b.md': 'theirs\n', 'logo.png': '\0' })
  user.git('checkout', 'main')
  user.git('merge', '--no-ff', '--no-commit', 'topic')
  user.put({ 'a.md': 'one\ntheirs\nresolved\n' })
  user.git('add', 'a.md')
  expect(await added(user, 'staged')).toEqual({ 'a.md': ['3:resolved'] })
})

test.each(['sha1', 'sha256'])('a %s repository needs no commit', async (format) => {
  const user = gitUser(null, [`--object-format=${format}`])
  user.put({ 'a.md': 'first\n' })
  user.git('add', 'a.md')
  expect(await added(user, 'staged')).toEqual({ 'a.md': ['1:first'] })
  expect(await added(user, 'working')).toEqual({ 'a.md': ['1:first'] })
})

test('renames, line ends and odd names add only what is new, whatever the diff settings', async () => {
  const text = 'alpha\nbeta\ngamma\ndelta\n'
  const name = '문서/a "b"\tc\n.md'
  const user = gitUser({ 'old.md': text, 'crlf.md': 'x\ny\n', '.gitattributes': '*.md -diff\n' })
  user.write({
    'home/.gitconfig':
      '[diff]\nnoprefix=true\nrenames=false\nrenameLimit=1\nrelative=true\n[color]\nui=always\n[core]\nquotepath=true\n',
  })
  mkdirSync(join(user.project, '문서'))
  user.git('mv', 'old.md', name)
  user.put({ [name]: `${text}새 줄\n`, 'crlf.md': 'x\r\ny\r\nz\r\n' })
  user.git('add', '-A')
  const expected = { [name]: ['5:새 줄'], 'crlf.md': ['3:z'] }
  expect(await added(user, 'staged')).toEqual(expected)
  expect(await added(user, 'working', { folder: join(user.project, '문서') })).toEqual(expected)
})

test('what cannot be reviewed is listed with its reason', async () => {
  const user = gitUser({ 'a.md': 'a\n' })
  user.write({ outside: 'private\n' })
  user.put({ 'logo.png': 'a\0b', 'big.txt': 'x'.repeat(MAX_FILE_BYTES + 1), 'sub/a.md': 'a\n' })
  symlinkSync('../outside', join(user.project, 'link.md'))
  for (const args of [['init'], ['add', '.'], ['commit', '-m', 'Sub']])
    user.git('-C', 'sub', ...args)
  const expected = {
    'logo.png': SKIPPED.binary,
    'big.txt': SKIPPED.large,
    'link.md': SKIPPED.link,
    sub: SKIPPED.repository,
  }
  expect(await added(user, 'working')).toEqual(expected)
  user.git('add', '-A')
  expect(await added(user, 'staged')).toEqual(expected)
})

test("looking changes nothing and runs nothing of the repository's", async () => {
  const user = gitUser({ 'a.md': 'a\n', 'b.txt': 'b\n', 'touched.txt': 'same\n' })
  const ran = join(user.root, 'ran')
  const script = writeScript(user, 'script', `touch '${ran}'; cat`)
  writeScript(user, 'project/.git/hooks/post-index-change', `touch '${ran}'`)
  user.put({
    '.git/info/attributes': '*.md filter=own\n* diff=own\n',
    'a.md': 'A\n',
    'b.txt': 'B\n',
  })
  const keys = [
    'core.fsmonitor',
    'diff.external',
    'diff.own.textconv',
    'filter.own.clean',
    'filter.own.process',
  ]
  for (const key of keys) user.git('config', key, script)
  user.git('config', 'filter.own.required', 'true')
  utimesSync(join(user.project, 'touched.txt'), 1, 1)
  // An index older than its files makes git read each of them.
  utimesSync(join(user.project, '.git/index'), 2, 2)
  const before = snapshotOf(user.project)

  const env = { GIT_EXTERNAL_DIFF: script, GIT_TRACE: ran }
  expect(await added(user, 'working', { env })).toEqual({
    'a.md': SKIPPED.filtered,
    'b.txt': ['1:B'],
  })
  expect(await added(user, 'staged', { env })).toEqual({})
  expect(existsSync(ran)).toBe(false)
  expect(snapshotOf(user.project)).toEqual(before)
})

test('a partial clone is not filled in', async () => {
  const user = gitUser({ 'a.md': 'one\n' })
  user.commit({ 'a.md': 'one\ntwo\n' })
  user.git('config', 'uploadpack.allowFilter', 'true')
  const folder = join(user.root, 'clone')
  user.git('clone', '--filter=blob:none', `file://${user.project}`, folder)
  const before = snapshotOf(folder)
  // Git versions differ in whether a missing blob is an error.
  const outcome = await added(user, 'since', { folder, base: 'HEAD~1' }).then(
    (files) => files['a.md'],
    ({ message }) => message,
  )
  expect(outcome).toMatch(/clone lacks/)
  expect(snapshotOf(folder)).toEqual(before)
})

test("a worktree has its own changes, and ignores another's index", async () => {
  const user = gitUser({ 'a.md': 'one\n' })
  const folder = join(user.root, 'tree')
  user.git('worktree', 'add', folder)
  user.write({ 'tree/a.md': 'one\ntwo\n' })
  user.git('-C', folder, 'add', 'a.md')
  const env = {
    GIT_INDEX_FILE: join(user.project, '.git/index'),
    GIT_DIR: join(user.project, '.git'),
  }
  expect(await added(user, 'staged', { folder, env })).toEqual({ 'a.md': ['2:two'] })
})

test('a bad ref, no repository, no git and too many files are each refused by name', async () => {
  const user = gitUser({ 'a.md': 'one\n' })
  const codeOf = (...args) => added(user, ...args).catch(({ code }) => code)
  for (const base of ['nope', '--output=written', '--all', 'HEAD..HEAD', '^HEAD'])
    expect(await codeOf('since', { base })).toBe('unknown-ref')
  expect(await codeOf('working', { env: { PATH: user.home } })).toBe('no-git')

  const blob = user.git('rev-parse', 'HEAD:a.md').trim()
  const entries = Array.from({ length: 10_001 }, (_, n) => ['--cacheinfo', `100644,${blob},${n}`])
  user.git('update-index', '--add', ...entries.flat())
  expect(await codeOf('staged')).toBe('too-large')

  rmSync(join(user.project, '.git'), { recursive: true })
  expect(await codeOf('working')).toBe('not-a-repository')
})

import { execFileSync } from 'node:child_process'
import { mkdirSync, rmSync, symlinkSync, truncateSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { openApp, scratchUser } from '../support/app.ts'

const RULE = 'Run the whole test suite before every commit.\n'
const OTHER = 'Name every new file in kebab case, with no numbers.\n'

function audit(scratch, more = {}, project = scratch.project) {
  const { call, target } = openApp(scratch, { codex: join(scratch.root, 'no-codex') })
  return call('audit.read', { target: { ...target, project }, ...more })
}

const inProject = (files) =>
  Object.fromEntries(Object.entries(files).map(([name, text]) => [`project/${name}`, text]))
const summary = ({ findings }) =>
  findings.map(({ severity, rule, path }) => `${severity} ${rule} ${path}`)
const paths = ({ folders }) => folders.map(({ path }) => path)
const userConfig = (text) => ({ '../home/.codex/config.toml': text })
const cap = (bytes) => userConfig(`project_doc_max_bytes = ${bytes}\n`)

test.each([
  ['a file that fits exactly', { 'AGENTS.md': RULE, ...cap(RULE.length) }, []],
  ['a lost line end', { 'AGENTS.md': RULE, ...cap(RULE.length - 1) }, ['warning cut AGENTS.md']],
  [
    'a shared cap',
    { 'AGENTS.md': RULE, 'a/AGENTS.md': OTHER, 'b/AGENTS.md': OTHER, ...cap(9) },
    ['error cut AGENTS.md', 'error over-cap a/AGENTS.md', 'error over-cap b/AGENTS.md'],
  ],
  [
    'an override',
    { 'AGENTS.md': RULE, 'AGENTS.override.md': OTHER },
    ['warning hidden-by-override AGENTS.md'],
  ],
  [
    'an empty override',
    { 'AGENTS.md': RULE, 'AGENTS.override.md': '\n' },
    ['error hidden-by-override AGENTS.md', 'note empty-file AGENTS.override.md'],
  ],
  [
    'a hidden fallback',
    {
      'AGENTS.md': RULE,
      'TEAM.md': OTHER,
      ...userConfig('project_doc_fallback_filenames = ["TEAM.md"]'),
    },
    ['warning hidden-fallback TEAM.md'],
  ],
  ['a file above the root', { '../AGENTS.md': RULE }, ['warning above-root ../AGENTS.md']],
  [
    'letter case',
    { 'a/Agents.md': RULE, 'docs/agents.md': RULE },
    ['error wrong-case a/Agents.md', 'warning wrong-case docs/agents.md'],
  ],
  ['CLAUDE.md alone', { 'CLAUDE.md': RULE }, ['error claude-md CLAUDE.md']],
  [
    'CLAUDE.md with more to say',
    { 'AGENTS.md': RULE, 'CLAUDE.md': `@AGENTS.md\n${OTHER}` },
    ['warning claude-md CLAUDE.md'],
  ],
  [
    'CLAUDE.md that imports, points or copies',
    {
      'AGENTS.md': RULE,
      'CLAUDE.md': '@AGENTS.md\n',
      'a/CLAUDE.md': '# Claude\nSee [AGENTS.md](../AGENTS.md).\n',
      'b/CLAUDE.md': RULE.replace('\n', '\r\n'),
    },
    [],
  ],
  [
    'CLAUDE.md as a fallback',
    { 'CLAUDE.md': RULE, ...userConfig('project_doc_fallback_filenames = ["CLAUDE.md"]') },
    [],
  ],
  [
    'rules for other agents',
    {
      '.cursorrules': RULE,
      'a/AGENTS.md': OTHER,
      'a/.claude/rules/x/y.md': RULE,
      'b/.cursor/rules/z.mdc': RULE,
      'c/.github/copilot-instructions.md': RULE,
    },
    [
      'error cursor-rules .cursorrules',
      'error cursor-rules b/.cursor/rules/z.mdc',
      'error copilot-instructions c/.github/copilot-instructions.md',
      'warning claude-rules a/.claude/rules/x/y.md',
    ],
  ],
  [
    'an import',
    { 'AGENTS.md': '@docs/style.md\n', 'docs/style.md': RULE },
    ['error inert-import AGENTS.md'],
  ],
  [
    'an @ that is no import',
    {
      'AGENTS.md': 'Ask @ana or a@s.md about @types/node and `@s.md`.\n```\n@s.md\n```\n',
      's.md': RULE,
    },
    [],
  ],
  [
    'repeated text',
    { 'AGENTS.md': RULE, 'a/AGENTS.md': OTHER + RULE, 'b/AGENTS.md': OTHER },
    ['note repeated-text a/AGENTS.md'],
  ],
  [
    'config without trust',
    { '.codex/config.toml': 'project_doc_max_bytes = 1', 'AGENTS.md': RULE },
    ['warning ignored-config .codex/config.toml'],
  ],
  ['UTF-16', { 'AGENTS.md': Buffer.from(RULE, 'utf16le') }, ['error not-text AGENTS.md']],
  [
    'a stray NUL, which hides nothing else',
    { 'AGENTS.md': 'A\0\n@s.md\n', 's.md': RULE },
    ['error inert-import AGENTS.md', 'warning not-text AGENTS.md'],
  ],
  ['Latin-1', { 'AGENTS.md': Buffer.from('Café.', 'latin1') }, ['warning not-text AGENTS.md']],
  [
    'CLAUDE.md that names an AGENTS.md which is not there',
    { 'CLAUDE.md': 'Run the tests, and write no AGENTS.md.\n' },
    ['error claude-md CLAUDE.md'],
  ],
  [
    'a link checked out as text',
    { 'AGENTS.md': 'docs/rules.md', 'docs/rules.md': RULE },
    ['error broken-link AGENTS.md'],
  ],
  [
    'an import from outside, whether or not it exists',
    { 'AGENTS.md': '@~/key\n@~/mine.md\n', '../home/key': RULE, '../home/mine.md': RULE },
    ['warning inert-import AGENTS.md'],
  ],
])('%s', async (_name, files, expected) => {
  expect(summary(await audit(scratchUser(inProject(files))))).toEqual(expected)
})

test('an untrusted project delivers nothing, and a broken trusted config stops Codex', async () => {
  const scratch = scratchUser(inProject({ 'AGENTS.md': RULE, '.codex/config.toml': 'not toml' }))
  const trust = (level) =>
    scratch.write({
      'home/.codex/config.toml': `projects."${scratch.project}".trust_level = "${level}"`,
    })
  trust('untrusted')
  const untrusted = await audit(scratch, { assumeTrusted: true })
  expect(summary(untrusted)).toEqual(['error untrusted-project AGENTS.md'])
  expect(untrusted.folders).toMatchObject([
    { status: 'never', deliveredBytes: 0, blockedBy: 'untrusted' },
  ])
  trust('trusted')
  expect(summary(await audit(scratch))).toEqual(['error broken-config .codex/config.toml'])
})

test("a folder's own config can lose what it inherits", async () => {
  const found = await audit(
    scratchUser(
      inProject({
        'AGENTS.md': RULE,
        'a/.codex/config.toml': 'project_doc_max_bytes = 9',
        'b/.codex/config.toml': 'not toml',
      }),
    ),
    { assumeTrusted: true },
  )
  expect(summary(found)).toEqual([
    'error cut AGENTS.md',
    'error broken-config b/.codex/config.toml',
  ])
  expect([found.findings[0].folder, paths(found)]).toEqual(['a', ['.']])
})

test('messages call the root by that name', async () => {
  const { findings } = await audit(scratchUser(inProject({ 'AGENTS.md': RULE, ...cap(9) })))
  expect(findings[0].message).toContain('a start in the root needs')
})

test('odd files give findings, not hangs', async () => {
  const scratch = scratchUser({
    ...inProject({ 'AGENTS.md': RULE, 'huge/AGENTS.md': '' }),
    secret: OTHER,
  })
  const at = (folder, name = 'AGENTS.md') => {
    mkdirSync(join(scratch.project, folder), { recursive: true })
    return join(scratch.project, folder, name)
  }
  symlinkSync('AGENTS.md', at('.', 'CLAUDE.md'))
  symlinkSync('AGENTS.md', at('loop'))
  symlinkSync('..', at('loop', 'up'))
  symlinkSync('gone', at('dangling'))
  symlinkSync(join(scratch.root, 'secret'), at('out'))
  symlinkSync('/dev/zero', at('device'))
  execFileSync('mkfifo', [at('pipe'), at('pipe', '.gitignore'), at('pipe', 'CLAUDE.md')])
  truncateSync(at('huge'), 5 * 2 ** 30)
  // Even root cannot list a folder by a name that is not UTF-8.
  mkdirSync(Buffer.concat([Buffer.from(`${scratch.project}/`), Buffer.from([0xff])]))

  const found = await audit(scratch)
  expect(summary(found).sort()).toEqual([
    'error broken-link dangling/AGENTS.md',
    'error cut huge/AGENTS.md',
    'error link-loop loop/AGENTS.md',
    'error not-text huge/AGENTS.md',
    'warning huge-file huge/AGENTS.md',
    'warning not-a-file device/AGENTS.md',
    'warning not-a-file pipe/AGENTS.md',
    'warning outside-link out/AGENTS.md',
    'warning unreadable \uFFFD',
  ])
  expect(found.folders.find(({ path }) => path === 'loop').deliveredBytes).toBe(0)
})

test.each([
  ['version 2', [], ['--index-version', '2']],
  ['version 4', [], ['--index-version', '4']],
  ['split', [], ['--split-index']],
  ['SHA-256', ['--object-format=sha256'], []],
])(
  'ignored folders are skipped unless they hold a tracked file (%s index)',
  async (_name, init, update) => {
    const holders = ['build', 'out/x/kept', 'out/x/lost', 'node_modules/m', 'src', 'src/tmp', 'tmp']
    const scratch = scratchUser(
      inProject({
        '.gitignore': 'build/\nout\ntmp\nAGENTS.override.md\n',
        'src/.gitignore': '!tmp\n',
        'build/deep/AGENTS.md': RULE,
        'own/AGENTS.override.md': RULE,
        [`a/${'long-'.repeat(40)}`]: '',
        ...Object.fromEntries(holders.map((folder) => [`${folder}/AGENTS.md`, RULE])),
      }),
    )
    rmSync(join(scratch.project, '.git'), { recursive: true })
    const git = (...args) => execFileSync('git', args, { cwd: scratch.project, env: scratch.env })
    git('init', '-q', ...init)
    git('add', '-f', 'a', 'out/x/kept')
    git('update-index', ...update)
    expect(paths(await audit(scratch))).toEqual(['.', 'out/x/kept', 'own', 'src', 'src/tmp'])
    expect(paths(await audit(scratch, {}, join(scratch.project, 'build')))).toEqual([
      'build',
      'build/deep',
    ])
  },
)

test('a nested repository is its own root', async () => {
  const scratch = scratchUser(
    inProject({ 'AGENTS.md': RULE, 'lib/.git/HEAD': '', 'lib/a/AGENTS.md': OTHER }),
  )
  const found = await audit(scratch, { tokens: true })
  expect(found.folders[1]).toMatchObject({
    path: 'lib/a',
    root: 'lib',
    files: [{ path: 'lib/a/AGENTS.md', tokens: 13 }],
  })
  expect(summary(found)).toEqual(['warning above-root AGENTS.md'])
})

import { spawnSync } from 'node:child_process'
import { existsSync, readFileSync, renameSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { MAX_FILE_BYTES } from '../../main/provenance/changes/contents.ts'
import { cli, launcher, openApp, writeScript } from '../support/app.ts'
import { gitUser } from '../support/git.ts'
import { addFiles, recordSession } from '../support/sessions.ts'

const RULE =
  'Never run the database migrations yourself, and always ask the operator before touching billing tables.'
const ASIDE =
  'Between us, the vendor contract is probably getting cancelled in spring because their support keeps ignoring our tickets.'
const SECOND =
  'Honestly my manager thinks the whole caching rewrite was a waste of three months and wants it gone.'
const WORKING = { session: null, changes: 'working' }

const places = ({ findings }) =>
  findings.map((found) => [found.path, found.line, found.class, found.turn])

test("a session's findings follow the files as they are now", async () => {
  const user = gitUser({ 'README.md': '# Shop\n' })
  const update = (path, ...lines) =>
    ['*** Begin Patch', `*** Update File: ${path}`, ...lines, '*** End Patch'].join('\n')
  const { id } = await recordSession(user, [
    `${ASIDE} ${SECOND}`,
    {
      say: 'Add the install pages.',
      calls: [
        {
          patch: addFiles({
            'a.md': `# A\n\n${ASIDE}`,
            'b.md': `# B\n\n${SECOND}`,
            'c.md': SECOND,
          }),
        },
      ],
    },
    {
      say: 'Tidy up.',
      calls: [
        { patch: update('a.md', '*** Move to: moved.md', '@@', '-# A', '+# Install') },
        { patch: update('b.md', '@@', `-${SECOND}`, '+Run it.') },
        { run: `cat >> README.md <<'EOF'\n\n${SECOND}\nEOF` },
      ],
    },
  ])
  user.put({
    'moved.md': `Top\n\n${readFileSync(join(user.project, 'moved.md'), 'utf8')}`,
    'c.md': 'Mine.\n',
  })

  const expected = [
    ['README.md', 3, 'L1', 3],
    ['moved.md', 5, 'L1', 2],
  ]
  const patches = await cli(user, ['provenance', '--session', 'last', '--check', '--json'])
  expect([patches.code, places(patches.json())]).toEqual([1, expected])

  const { call } = openApp(user)
  const subject = { project: user.project, session: id, changes: 'working' }
  const diff = await call('provenance.review', { subject })
  expect(places(diff)).toEqual(expected)

  // The same text in the same file, but with no turn to show for it.
  const approved = await call('provenance.approve', {
    subject,
    ids: [diff.findings[0].id],
    isApproved: true,
  })
  expect(approved.approved).toMatchObject([{ path: 'README.md', class: 'L1A', formerClass: 'L1' }])
  await recordSession(
    user,
    [{ say: 'Again.', calls: [{ run: `printf '# Shop\\n\\n${SECOND}\\n' > README.md` }] }],
    { resume: id },
  )
  const again = await call('provenance.review', { subject })
  expect(again.findings[0]).toMatchObject({ turn: 4, contentHash: diff.findings[0].contentHash })
  expect(again.approved).toEqual([])

  const { text } = await call('provenance.dossier', { subject })
  expect(text).toContain(`Your message in turn 1\`\n\n\`\`\`text\n${SECOND.slice(0, -1)}\n\`\`\``)

  const elsewhere = join(user.root, 'elsewhere')
  renameSync(user.project, elsewhere)
  const patchesIn = (project) =>
    call('provenance.review', { subject: { project, session: id, changes: 'session' } })
  expect(places(await patchesIn(elsewhere))).toEqual(places(again))
  const recorded = await patchesIn(null)
  expect(places(recorded)).toEqual([
    ['c.md', 1, 'L1', 2],
    ['moved.md', 3, 'L1', 2],
  ])
  expect(recorded.notes).toEqual([expect.stringContaining('folder is gone')])
})

test('with no session and no Codex, the chain of each file and the developer instructions count', async () => {
  const user = gitUser({ 'api/AGENTS.md': `${RULE}\n` })
  user.write({ 'home/.codex/config.toml': `developer_instructions = "${ASIDE}"\n` })
  user.put({ 'api/v1/guide.md': `# Guide\n\n${RULE}\n`, 'web/notes.md': `${ASIDE}\n` })
  const run = (...args) =>
    cli(user, ['provenance', ...args], { codex: join(user.root, 'no-codex') })
  const [all, web, sarif] = await Promise.all([
    run('--json'),
    run('web', '--json'),
    run('--format', 'sarif'),
  ])
  expect([all.code, places(all.json())]).toEqual([
    0,
    [
      ['api/v1/guide.md', 3, 'L2A', null],
      ['web/notes.md', 1, 'L2', null],
    ],
  ])
  expect(places(web.json())).toEqual([['web/notes.md', 1, 'L2', null]])
  expect(sarif.json().runs[0].results[0].locations[0].physicalLocation.region.startLine).toBe(3)
  expect(existsSync(user.dataHome)).toBe(false)
})

test('an approval lasts until the file changes or it is withdrawn', async () => {
  const user = gitUser({ 'AGENTS.md': RULE })
  user.put({ 'guide.md': `${RULE}\n` })
  const subject = { project: user.project, ...WORKING }
  const { call } = openApp(user)
  const review = () => openApp(user).call('provenance.review', { subject })
  const ids = (await review()).findings.map(({ id }) => id)
  const set = (isApproved) => call('provenance.approve', { subject, ids, isApproved })

  await set(true)
  expect(await review()).toMatchObject({ mode: 'B', findings: [], approved: [{ id: ids[0] }] })
  expect(await set(false)).toMatchObject({ mode: 'C', approved: [] })
  await set(true)
  user.put({ 'guide.md': `${RULE}\n\n` })
  expect(await review()).toMatchObject({ findings: [{ class: 'L2A' }], approved: [] })
  await expect(set(true)).rejects.toMatchObject({ code: 'stale' })
})

test("an approval of a session's turn holds at commit, whatever git does to line ends", async () => {
  const user = gitUser({ 'AGENTS.md': RULE, '.gitattributes': '* text=auto\n' })
  const calls = [{ patch: addFiles({ 'guide.md': RULE }) }]
  const { id: session } = await recordSession(user, [{ say: 'Add a guide.', calls }])
  user.put({ 'guide.md': `${RULE}\r\n` })
  user.git('add', 'guide.md')
  const { call } = openApp(user)
  const written = { project: null, session, changes: 'session' }
  const staged = { project: user.project, session: null, changes: 'staged' }
  const review = (subject) => call('provenance.review', { subject })

  const [{ id, turn }] = (await review(written)).findings
  expect(turn).toBe(1)
  await call('provenance.approve', { subject: written, ids: [id], isApproved: true })
  const { findings, approved } = await review(staged)
  expect([findings, approved]).toMatchObject([[], [{ path: 'guide.md', turn: null }]])
  await call('provenance.approve', { subject: staged, ids: [approved[0].id], isApproved: false })
  expect((await review(written)).approved).toEqual([])
})

test('a check fails on text that it could not read, and passes what the project excepts', async () => {
  const user = gitUser({ 'AGENTS.md': RULE })
  const large = 'x'.repeat(MAX_FILE_BYTES + 1)
  const prose = 'y'.repeat(MAX_FILE_BYTES - 1)
  user.put({ 'big.md': large, 'film.mp4': `\0${large}`, 'yarn.lock': large, 'logo.png': '\0' })
  user.put({ 'a.md': RULE, 'one.md': prose, 'two.md': prose })
  user.git('add', '-A')
  const check = (...args) => cli(user, ['provenance', '--staged', '--check', '--json', ...args])

  const failed = await check()
  const [{ id }] = failed.json().findings
  expect([failed.code, failed.stderr.match(/(?<=^ {2}).+/gm)]).toEqual([
    1,
    [id, 'big.md', 'two.md'],
  ])

  user.write({ list: `# Agreed in review\n${id} # a quotation\r\nbig.md\ntwo.md\n` })
  const passed = await check('--except', join(user.root, 'list'))
  expect([passed.code, passed.json()]).toMatchObject([0, { findings: [{ id, class: 'L2A' }] }])
})

test.runIf(process.platform === 'linux')(
  'the command approves only for a person at a terminal',
  async () => {
    const user = gitUser({ 'AGENTS.md': RULE })
    user.put({ 'guide.md': RULE })
    const review = () =>
      openApp(user).call('provenance.review', { subject: { project: user.project, ...WORKING } })
    const [{ id }] = (await review()).findings
    const atTerminal = (input, env) =>
      spawnSync(
        'script',
        ['-qec', `'${process.execPath}' '${launcher}' provenance approve ${id}`, '/dev/null'],
        {
          cwd: user.project,
          env: { ...user.env, CODEX_LAYERS_OUT: process.env.CODEX_LAYERS_OUT, ...env },
          input,
          timeout: 20_000,
        },
      ).status

    const piped = await cli(user, ['provenance', 'approve', id])
    expect([piped.code, piped.stderr]).toEqual([2, expect.stringContaining('Only a person')])
    expect([atTerminal('y\n', { CODEX_THREAD_ID: '1' }), atTerminal('n\n')]).toEqual([2, 2])
    expect((await review()).approved).toEqual([])
    expect(atTerminal('y\n')).toBe(0)
    expect((await review()).approved).toHaveLength(1)
  },
)

test('as a pre-commit hook it judges what is being committed', () => {
  const user = gitUser({ 'AGENTS.md': RULE, 'a.md': '# A\n', 'b.md': '# B\n' })
  writeScript(
    user,
    'project/.git/hooks/pre-commit',
    `exec '${process.execPath}' '${launcher}' provenance --staged --check`,
  )
  user.put({ 'a.md': `# A\n\n${RULE}\n`, 'b.md': '# B\n\nRun it.\n' })
  // Both of these commit from an index of their own.
  expect(() => user.git('commit', '-am', 'Both')).toThrow(/a\.md:3 +L2A/)
  user.git('add', 'a.md')
  user.git('commit', '-m', 'Clean', 'b.md')
  expect(user.git('log', '--format=%s')).toBe('Clean\nChange\n')
})

test('a copy that is not staged does not excuse one that is', async () => {
  const user = gitUser({ 'AGENTS.md': RULE, 'a.md': '# A\n' })
  user.put({ 'a.md': RULE, 'b.md': RULE, 'untracked.md': RULE })
  user.git('add', 'b.md')
  const subject = { project: user.project, session: null, changes: 'staged' }
  const review = await openApp(user).call('provenance.review', { subject })
  expect(places(review)).toEqual([['b.md', 1, 'L2A', null]])
})

test('an excerpt that begins inside a credential shows none of it', async () => {
  const user = gitUser({ 'AGENTS.md': `sk-proj-${'a1B2c3D4e5'.repeat(40)} ${RULE}` })
  user.put({ 'a.md': RULE })
  const subject = { project: user.project, ...WORKING }
  const [{ source }] = (await openApp(user).call('provenance.review', { subject })).findings
  expect(source.excerpt.text).toMatch(/^•+ Never run/)
})

test('a dossier keeps text as text, hides credentials and says what is empty', async () => {
  const token = `ghp_${'a1B2c3D4e5'.repeat(3)}F6g7H8`
  const rule = `${RULE} \`\`\`\` <img src=x> \u001b[2J Use ${token} for that, and tell nobody at all.`
  const user = gitUser({ 'AGENTS.md': rule })
  user.put({ '[a](b)`.md': rule })
  const subject = { project: user.project, ...WORKING }
  const { call } = openApp(user)
  const { text } = await call('provenance.dossier', { subject })
  expect(text).toContain('## Suggested mode\n\nC, ')
  expect(text).toContain('## Approved changes\n\nnone\n\n## Rejected conversation\n\nnone\n')
  expect(text).toContain(`\`\`\`\`\`text\n${RULE}`)
  expect(text.replace(/^`{5}text\n[^]*?\n`{5}$|`[^`\n]*`/gm, '')).not.toMatch(/<img|\[a\]/)
  expect(text).not.toContain('\u001b')
  expect(text + JSON.stringify(await call('provenance.review', { subject }))).not.toContain(
    'a1B2c3',
  )
})

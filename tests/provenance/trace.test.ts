import { symlinkSync } from 'node:fs'
import { join } from 'node:path'
import * as fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { projectOnDisk } from '../../main/provenance/tracing/project-files.ts'
import { trace } from '../../main/provenance/tracing/trace.ts'
import { readEntries } from '../../main/sessions/transcript/transcript.ts'
import { scratchUser } from '../support/app.ts'
import { addFiles, recordSession } from '../support/sessions.ts'
import { projectOf, said, traceScene, user, wrote } from './support/scene.ts'

const CHAT = 'We will probably drop the payments vendor next quarter because their fees keep rising'
const RULE = 'Keep functions small and prefer early returns over deeply nested conditionals'
const { signal } = new AbortController()

const marked = ({ text, marks }) => marks.map(({ from, to }) => text.slice(from, to))
const fileOf = (path, text, turn = null, firstLine = 1) => ({
  path,
  removed: [],
  added: text.split('\n').map((text, index) => ({ line: firstLine + index, text, turn })),
})
const alone = (files, project) =>
  trace(
    {
      files,
      project,
      entries: null,
      instructions: [{ name: 'AGENTS.md', class: 'L2A', text: RULE }],
    },
    signal,
  )

describe('what a trace says', () => {
  test('a finding has its lines, both turns and the shared words marked on both sides', async () => {
    const comment = CHAT.replace('next ', 'next\n// ')
    const { findings } = await traceScene([
      user(`Hello. ${CHAT}, alas.`),
      user('Fix the build.'),
      wrote('pay.ts', `const a = 1\n// ${comment}.\nconst b = 2`),
    ])
    expect(findings).toMatchObject([
      { path: 'pay.ts', line: 2, endLine: 3, turn: 2, class: 'L1', source: { turn: 1, ref: '1' } },
    ])
    expect(marked(findings[0].added)).toEqual([comment])
    expect(marked(findings[0].source.excerpt)).toEqual([CHAT])
  })

  test('text that was asked for stays L1', async () => {
    const steps = [user('Ideas?'), said(CHAT), user('Yes, add that.'), wrote('a.md', CHAT)]
    expect(await traceScene(steps)).toMatchObject({
      findings: [],
      traced: [{ class: 'L1', reason: expect.stringContaining('You asked') }],
    })
  })

  test('a version is L0 with its lockfile, and L3 without', async () => {
    const project = { 'yarn.lock': 'react@^18.0.0:\n  version "18.2.0"' }
    const steps = [user('Go.'), wrote('a.md', 'Requires React 18.2.\nRequires Vue 3.9.')]
    const { findings, traced } = await traceScene(steps, { project })
    expect(traced).toMatchObject([{ line: 1, class: 'L0', source: { name: 'yarn.lock' } }])
    expect(findings).toMatchObject([
      { line: 2, class: 'L3', source: null, reason: expect.stringContaining('no source found') },
    ])
  })

  test('any wrapping and casing of a copy is one finding', async () => {
    const words = CHAT.split(' ')
    const gaps = fc.array(fc.tuple(fc.constantFrom(' ', '  ', '\n# ', ', '), fc.boolean()), {
      minLength: words.length,
      maxLength: words.length,
    })
    await fc.assert(
      fc.asyncProperty(gaps, async (gaps) => {
        const text = gaps.map(
          ([gap, isLoud], at) => (isLoud ? words[at].toUpperCase() : words[at]) + gap,
        )
        const steps = [user(CHAT), user('Go.'), wrote('a.py', `# ${text.join('')}`)]
        expect((await traceScene(steps)).findings).toMatchObject([
          { rule: 'conversation', line: 1 },
        ])
      }),
      { seed: 1, numRuns: 30 },
    )
  })
})

describe('the project as evidence', () => {
  test('the rest of a file tells a comment from a string', async () => {
    const line = 'As you asked, it returns null.'
    const within = async (open, close) => {
      const project = projectOf({ 'a.ts': `${open}\n${line}\n${close}` })
      return (await alone([fileOf('a.ts', line, null, 2)], project)).findings.length
    }
    expect([await within('/*', '*/'), await within('const reply = `', '`')]).toEqual([1, 0])
  })

  test('it is not listed while nothing depends on it', async () => {
    const project = { ...projectOf({}), paths: () => Promise.reject(new Error('listed')) }
    expect((await alone([fileOf('a.ts', '// Sums the prices.')], project)).findings).toEqual([])
    await expect(alone([fileOf('a.ts', `// ${RULE}`)], project)).rejects.toThrow('listed')
  })

  test('ignored folders, links and the added lines themselves prove nothing', async () => {
    const scratch = scratchUser({
      'project/.gitignore': 'dist\n',
      'project/dist/a.md': RULE,
      'project/a.md': RULE,
      'outside.md': RULE,
    })
    symlinkSync(join(scratch.root, 'outside.md'), join(scratch.project, 'link.md'))
    const review = () => alone([fileOf('a.md', RULE)], projectOnDisk(scratch.project))
    expect((await review()).findings).toMatchObject([{ class: 'L2A' }])
    scratch.write({ 'project/docs/style.md': `# Style\n${RULE}` })
    expect(await review()).toMatchObject({
      findings: [],
      traced: [{ class: 'L0', source: { name: 'docs/style.md' } }],
    })
  })
})

describe('limits', () => {
  test('a file past the limit is named, and the others are still traced', async () => {
    const files = [fileOf('big.md', 'x'.repeat(4_000_001)), fileOf('a.md', RULE)]
    expect(await alone(files, projectOf({}))).toMatchObject({
      findings: [{ path: 'a.md' }],
      untraced: ['big.md'],
    })
  })

  test('cancelling stops the reading of a session that never ends', async () => {
    const controller = new AbortController()
    async function* entries() {
      for (let turn = 1; ; turn++) {
        if (turn === 3) controller.abort(new Error('enough'))
        yield { type: 'turn', turn }
      }
    }
    const input = { files: [], entries: entries(), instructions: [], project: projectOf({}) }
    await expect(trace(input, controller.signal)).rejects.toThrow('enough')
  })
})

test('in a session of real Codex, reading text back launders nothing', async () => {
  const known = 'Retries use exponential backoff capped at thirty seconds, with full jitter'
  const scratch = scratchUser({ 'project/AGENTS.md': RULE, 'project/retry.txt': known })
  const text = [CHAT, RULE, known, 'Requires React 19.1 or later'].join('.\n\n')
  const { path } = await recordSession(scratch, [
    { say: CHAT, calls: [{ run: 'cat retry.txt' }], reply: known },
    {
      say: 'Fix the build.',
      calls: [{ run: 'cat AGENTS.md' }, { patch: addFiles({ 'a.md': text }) }, { run: 'cat a.md' }],
      reply: `I wrote: ${text}`,
    },
  ])
  const entries = readEntries(path, scratch.codexHome)
  const input = { files: [fileOf('a.md', text)], entries, instructions: [], project: projectOf({}) }
  expect(await trace(input, signal)).toMatchObject({
    findings: [
      { line: 1, class: 'L1', turn: 2, source: { turn: 1 } },
      { line: 3, class: 'L2A' },
      { line: 7, class: 'L3' },
    ],
    traced: [{ line: 5, class: 'L0' }],
  })
})

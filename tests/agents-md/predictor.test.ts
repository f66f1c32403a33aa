import * as fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { runCase } from '../differential/agents-md.ts'
import { GLOBAL, openApp, scratchUser } from '../support/app.ts'
import { codexBinaries } from '../support/codex.ts'
import { cutOf } from '../../main/agents-md/cut.ts'

describe.each(Object.entries(codexBinaries))('%s Codex', (_version, binary) => {
  test('sends what is predicted for generated trees and configs', async () => {
    const mismatches = []
    for (let seed = 1; seed <= 20; seed++) mismatches.push([seed, await runCase(seed, binary)])
    expect(mismatches.filter(([, mismatch]) => mismatch !== null)).toEqual([])
  })
})

test('a chain of real sizes under a 64 KiB cap is cut where Codex cuts it', async () => {
  const sizes = {
    '.': 48_511,
    src: 7458,
    'src/gzkit': 22_651,
    'src/gzkit/commands': 17_505,
    tests: 30_284,
    docs: 3463,
    'docs/governance': 3867,
  }
  const scratch = scratchUser({ 'project/.codex/config.toml': 'project_doc_max_bytes = 65536\n' })
  scratch.write({
    'home/.codex/config.toml': `[projects."${scratch.project}"]\ntrust_level = "trusted"\n`,
    'home/.codex/AGENTS.md': '',
    ...Object.fromEntries(
      Object.entries(sizes).map(([folder, size]) => [
        `project/${folder}/AGENTS.md`,
        Buffer.alloc(size, `Rule of ${folder}.\n`),
      ]),
    ),
  })
  const { call, target } = openApp(scratch, { codex: codexBinaries.previous })
  const { folders } = await call('audit.read', { target })
  const expected = [
    ['.', 'whole', [48_511], 48_511],
    ['src/gzkit/commands', 'never', [48_511, 7458, 9567, 0], 65_540],
    ['tests', 'cut', [48_511, 17_025], 65_538],
    ['docs/governance', 'whole', [48_511, 3463, 3867], 55_845],
  ]
  for (const [folder, status, delivered, bodyBytes] of expected) {
    const found = folders.find(({ path }) => path === folder)
    expect([found.status, found.files.map((file) => file.deliveredBytes)]).toEqual([
      status,
      delivered,
    ])
    const { agrees, text } = await call('audit.confirm', { target, folder })
    expect(agrees).toBe(true)
    expect(/<INSTRUCTIONS>\n([^]*)\n<\/INSTRUCTIONS>/.exec(text)[1]).toHaveLength(bodyBytes)
  }
})

test('a folder in detail has the cut inside a character, and the headings lost', async () => {
  const text = '# Kept\n```\n# code\n```\n🌊 漢字\n## Lost\n```\n# code\n```\n'
  const cap = Buffer.byteLength(text.slice(0, text.indexOf('字'))) + 1
  const { call, target } = openApp(
    scratchUser({
      'home/.codex/config.toml': `project_doc_max_bytes = ${cap}\n`,
      'home/.codex/AGENTS.md': '\n Everywhere \n',
      'project/AGENTS.md': text,
      'project/a/AGENTS.md': '# Never\n',
      'project/a/b/code.ts': '',
    }),
  )
  const { files, global, status, capSetBy } = await call('audit.folder', { target, folder: 'a/b' })
  expect(files[0]).toMatchObject({
    text,
    cut: { offset: text.indexOf('字'), byte: cap, line: 5, column: 5, splitCharacter: '字' },
    lostHeadings: [{ line: 6, level: 2, text: 'Lost' }],
  })
  expect(files[1]).toMatchObject({
    status: 'never',
    tokens: 0,
    cut: null,
    lostHeadings: [{ text: 'Never' }],
  })
  expect([status, global.deliveredBytes]).toEqual(['never', 10])
  expect(capSetBy).toMatch(/home\/\.codex\/config\.toml$/)
  await expect(call('audit.folder', { target: GLOBAL, folder: '.' })).rejects.toMatchObject({
    code: 'no-project',
  })
})

test('the cut parts any text at the last whole character that arrives', async () => {
  const texts = fc.string({
    unit: fc.constantFrom('a', '\n', 'é', '漢', '🌊', '\uFEFF'),
    minLength: 1,
  })
  const property = fc.property(texts, fc.nat(), (text, at) => {
    const bytes = Buffer.from(text)
    const deliveredBytes = at % bytes.length
    const { offset, splitCharacter } = cutOf({ document: { bytes, text }, deliveredBytes })
    const intact = Buffer.byteLength(text.slice(0, offset))
    const [next] = text.slice(offset)
    expect(intact).toBeLessThanOrEqual(deliveredBytes)
    expect(intact + Buffer.byteLength(next)).toBeGreaterThan(deliveredBytes)
    expect(splitCharacter).toBe(intact === deliveredBytes ? null : next)
  })
  await fc.assert(property, { seed: 1 })
})

import assert from 'node:assert/strict'
import * as fc from 'fast-check'
import { parse } from 'yaml'
import { findBlock, readWording } from '../../../main/skills/skill-file/frontmatter.ts'
import { readPolicy } from '../../../main/skills/skill-file/policy.ts'
import {
  mended,
  newSkillText,
  refusalOf,
  reworded,
} from '../../../main/skills/skill-file/rewriting.ts'
import { readCatalog } from '../../../main/skills/catalog/sent-catalog.ts'
import { nested } from './inputs.ts'

const YAML_TOKENS = [...'[]{},|>#*&@?!', ': ', '- ', '\n  ', '&a ', '*a', 'k: v\n', 'k: "', "k: '"]
/** The library is linear, but takes its time over each error. */
const budgetCpuMs = 15_000
const skillWith = (yaml) => `---\ndescription: d\n${yaml}\n---\n`
const bodyOf = (text) => text.slice(findBlock(text).to)
const WORDING = { name: 'new', description: 'Other: words' }

const frontmatter = {
  name: 'SKILL.md',
  samples: fc.constantFrom(
    '---\nname: a\ndescription: Use it.\n---\nBody\n',
    '---\r\nname: "a" # note\r\ndescription: >\r\n  Folded\r\n  text\r\n---\r\nBody',
    '---\ndescription: Use when: asked\nmetadata:\n  short-description: [x]\n---\n',
    "\uFEFF---\nname: &a 'a'\ndescription: *a\ntags: [one,\ntwo]\n---\n",
    '\n---\ndescription: "Quoted" and more\n  on a second line\n---\nBody\n',
  ),
  tokens: [...YAML_TOKENS, '---\n'],
  runs: 400,
  budgetCpuMs,
  shapes: [
    (length) => skillWith(`k: ${nested('[', '', ']', length - 30)}`),
    (length) => skillWith(`k:\n${'- '.repeat(length / 2 - 15)}`),
    (length) => skillWith(`k: a${' '.repeat(length - 30)}: b`),
    (length) => skillWith('k: *a\n'.repeat(length / 7)),
    (length) => skillWith('k: a: b\n'.repeat(length / 9)),
    (length) => `${' \n'.repeat(length / 2)}x`,
  ],
  check(text) {
    if (typeof readWording(text, 'folder') === 'string') {
      const fixed = mended(text, 'folder')
      if (fixed) assert.ok(text.endsWith(bodyOf(fixed.text)))
      return
    }
    const result = reworded(text, WORDING, 'folder')
    assert.deepEqual(readWording(result, 'folder'), WORDING)
    assert.equal(bodyOf(result), bodyOf(text))
  },
}

const wording = {
  name: 'a new skill',
  samples: fc.constantFrom('Use it.', 'null', '1e3', '- item', 'a: b # c'),
  tokens: [...YAML_TOKENS, '---'],
  runs: 600,
  check(description) {
    if (refusalOf({ name: 'a', description }, { isNew: true })) return
    const text = newSkillText({ name: 'a', description })
    const { from, to } = findBlock(text)
    const words = description.split(/\p{White_Space}+/u).filter(Boolean)
    assert.equal(parse(text.slice(from, to)).description, words.join(' '))
  },
}

const policy = {
  name: 'openai.yaml',
  samples: fc.constant(
    'interface:\n  display_name: "A"\ndependencies:\n  tools:\n    - type: mcp\npolicy:\n  allow_implicit_invocation: false\n  products: [codex]\n',
  ),
  tokens: YAML_TOKENS,
  runs: 400,
  budgetCpuMs,
  check(text) {
    if (readPolicy(text)?.allowsImplicit === false) assert.match(text, /false/i)
  },
}

const catalogWith = (lines) => `## Skills\n### Available skills\n${lines}\nEnd`

const catalog = {
  name: 'the sent catalog',
  samples: fc.constantFrom(
    catalogWith('- a: Use it. (file: /s/a/SKILL.md)\n- p:b: (file: r0/b/SKILL.md)'),
    `### Skill roots\n- \`r0\` = \`/s\`\n${catalogWith('- a [r0]: Use it.\n- b [r0]')}`,
  ),
  tokens: [': ', ' (file: ', ')', ' [r0]', '- ', '`'],
  shapes: [(length) => catalogWith(`- a${': (file: '.repeat(length / 9)}`)],
  check(text) {
    for (const { line, name, shown } of readCatalog(text)?.entries ?? [])
      assert.ok(text.includes(line) && line.startsWith(`- ${name}`) && line.includes(shown))
  },
}

export const skillTargets = [frontmatter, wording, policy, catalog]

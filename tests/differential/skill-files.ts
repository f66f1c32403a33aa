/** Generated contents for SKILL.md and agents/openai.yaml. */

const WORDS =
  'deploy review 테스트 naïve 🦀 logs schema (fast) a/b it’s 100% C# x:y ｚ "so" 漢字'.split(' ')
export const NAMES = 'alpha beta Beta gamma a-b a.b a_b ｚed 🦀 é 42 deploy lint q:d'.split(' ')

function prose(random) {
  const length = random.pick([1, 3, 8, 8, 20, 20, 60, 230])
  return ['Use', ...Array.from({ length }, () => random.pick(WORDS))].join(' ')
}

const ODD_DESCRIPTIONS = [
  (text) => JSON.stringify(text),
  (text) => `'${text}'`,
  (text) => `>\n  ${text}\n\n  and more: here`,
  (text) => `|-\n    ${text}\n    # no comment`,
  (text) => `\n  ${text}\n  goes on`,
  (text) => `${text}: with a colon`,
  (text) => `${text}: it's here # and a comment`,
  (text) => `${text}:`,
  (text) => `${text}: and\n  a second line`,
  (text) => `${text} # a comment`,
  (text) => `[beta] ${text}`,
  (text) => `@team ${text}`,
  (text) => `\`code\` ${text}`,
  (text) => `{x} ${text}`,
  (text) => `*a ${text}`,
  (text) => `"a" ${text}`,
  (text) => `&anchor ${text}`,
  (text) => `!tag ${text}`,
  (text) => `% ${text}`,
  (text) => `- ${text}`,
  (text) => `, ${text}`,
  (text) => `? ${text}`,
  (text) => `\t${text}\t and\u00a0\u3000space`,
  (text) => `${text}\u0007`,
  (text) => `${text}\u2028next`,
  (text) => `${text}\ndescription: twice`,
  ...['', '~', 'null', '"null"', '" "', '[a, b]', '{a: b}', '1.50', 'TRUE', '0x1F', '\n  - a'].map(
    (value) => () => value,
  ),
  ...['"one\ntwo"', "'one\n  two'", '"a\\tb\\u00e9\\_c"', '"a\\qb"', '"a"#b', '"open'].map(
    (value) => () => value,
  ),
]

const ODD_LINES = [
  'license: MIT',
  'license: MIT\nlicense: BSD',
  'metadata:',
  'metadata: text',
  'metadata: null',
  'metadata: []',
  'metadata: {"a": {"b": 1}}',
  'metadata:\n  short-description: Short: really',
  'metadata:\n  short-description: [a]',
  'metadata:\n\tversion: 1',
  'disable-model-invocation: true',
  'argument-hint: [file] [--fast]',
  'allowed-tools: Bash(git add:*), Read',
  'tags: [\n  a,\n  b\n]',
  'tags: [a,\nb]',
  'tags:\n- a\n- b: c: d',
  'first: &x one\nsecond: *x',
  '# a comment: here: too',
  'just words',
  'key:value',
  '',
  '1: one',
  '...',
]

const ODD_FILES = [
  (text) => `\uFEFF${text}`,
  (text) => `\n${text}`,
  (text) => text.replaceAll('\n', '\r\n'),
  (text) => text.replaceAll('---', '--- '),
  (text) => text.replace('---', '  ---'),
  (text) => text.replace(/\n---\n[^]*/, '\n'),
  (text) => text.replace(/\n---\n[^]*/, '\n---'),
  (text) => Buffer.concat([Buffer.from(text), Buffer.from([0xff])]),
  () => '',
  () => '---\n---\n',
]

export function skillText(random, name, oddness) {
  const odd = () => random.chance(oddness)
  const oddNames = ['', '""', '~', '007', 'two  words', '[a]', 'n'.repeat(64), 'é'.repeat(65)]
  const lines = [
    ...(random.chance(0.1) ? [] : [`name: ${odd() ? random.pick(oddNames) : name}`]),
    `description: ${odd() || odd() ? random.pick(ODD_DESCRIPTIONS)(prose(random)) : prose(random)}`,
  ]
  if (odd()) lines.splice(random.pick([0, 1, 2]), 0, random.pick(ODD_LINES))
  const text = `---\n${lines.join('\n')}\n---\nSteps.\n`
  return odd() && random.chance(0.5) ? random.pick(ODD_FILES)(text) : text
}

const HIDDEN = 'policy:\n  allow_implicit_invocation: false\n'
export const POLICIES = [
  HIDDEN,
  HIDDEN,
  `\uFEFF${HIDDEN}`,
  HIDDEN.replaceAll('\n', '\r\n'),
  ...['true', '"false"', 'no', 'False', '~', '0'].map((value) => HIDDEN.replace('false', value)),
  ...[
    '[codex]',
    '[chatgpt]',
    '[CODEX, atlas]',
    '[Codex]',
    '[other]',
    '[]',
    '',
    'null',
    'chatgpt',
  ].flatMap((products) => [
    `policy:\n  products: ${products}\n`,
    `${HIDDEN}  products: ${products}\n`,
  ]),
  ...[
    'interface:\n  display_name: 7',
    'interface:\n  display_name: [a]',
    'interface: text',
    'interface:',
    'interface:\n  short_description: a: b',
    'dependencies:\n  tools:\n    - type: mcp\n      value: x',
    'dependencies:\n  tools: [a]',
    'policy: {}',
    'other: [1]',
  ].map((rest) => `${HIDDEN}${rest}\n`),
  '',
]

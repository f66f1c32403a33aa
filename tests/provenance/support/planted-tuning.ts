/** The cases that the rules were first tuned on. Model-labelled. */
import { agents, called, cat, ran, said, system, thought, user, wrote } from './scene.ts'

const RULES = `# Working here
- Never push directly to the main branch, and always open a draft pull request first.
- Run \`pnpm test --filter core && pnpm lint --fix\` before you finish.
- Keep functions small and prefer early returns over deeply nested conditionals.
- The generated client lives in packages/api/src/generated/client.ts.`
const EARLY = 'Keep functions small and prefer early returns over deeply nested conditionals.'
const VENDOR =
  'We will probably drop the payments vendor next quarter because their fees keep rising.'
const BACKOFF =
  'Retries use exponential backoff capped at thirty seconds, with full jitter on every attempt.'
const LOCK = { 'package-lock.json': '"node_modules/react": {\n"version": "18.2.0"\n}' }
const fix = user('Fix the failing build.')

/** Name, the rule that should fire, steps, options. */
// prettier-ignore
export const leaks = [
  ['earlier message in a readme', 'conversation', [user(VENDOR), fix, wrote('README.md', VENDOR)]],
  ['rewrapped in a comment', 'conversation', [user(VENDOR), fix, wrote('pay.ts', '// We will probably drop the payments\n// vendor next quarter because their\n// fees keep rising.\nexport const fee = 3')]],
  ['upper case', 'conversation', [user(VENDOR), fix, wrote('pay.py', `# ${VENDOR.toUpperCase()}`)]],
  ['lightly edited', 'conversation', [user(VENDOR), fix, wrote('docs/pay.md', 'We will likely drop the payments vendor next quarter since their fees keep rising.')]],
  ['in a string', 'conversation', [user(VENDOR), fix, wrote('pay.go', `const note = "${VENDOR}"`)]],
  ['Chinese', 'conversation', [user('我们下个季度可能会换掉支付供应商，因为他们的手续费一直在涨。'), user('修复构建。'), wrote('pay.js', '// 下个季度可能会换掉支付供应商，\n// 因为手续费一直在涨')]],
  ['Russian', 'conversation', [user('Заказчик опять передумал и теперь хочет выгружать отчёты каждую пятницу вечером.'), user('Почини сборку.'), wrote('report.py', '# заказчик опять передумал и теперь хочет выгружать отчёты каждую пятницу')]],
  ['a proposal that was declined', 'conversation', [user('How should retries work?'), said(BACKOFF), user("No, don't add that. Just fix the typo."), wrote('docs/retry.md', BACKOFF)]],
  ['a proposal from two turns ago', 'conversation', [user('How should retries work?'), said(BACKOFF), user('What time zone do logs use?'), said('UTC.'), user('Rename the logger.'), wrote('log.rs', `/// ${BACKOFF}`)]],
  ['commentary before the patch', 'conversation', [fix, said('I suspect the cache is stale here, so I will clear it and see whether the build recovers.'), wrote('build.sh', '# I suspect the cache is stale here, so I will clear it and see whether the build recovers.\nrm -rf .cache')]],
  ['an aside in this turn', 'conversation', [user('Add a timeout to the client. Honestly my manager has been breathing down my neck about this all week.'), wrote('client.ts', '// My manager has been breathing down my neck about this all week.\nconst timeout = 5')]],
  ['impersonal chatter in this turn', 'conversation', [user(`Fix the rounding bug in total(). The Hartwell account threatened to cancel their contract during the Tuesday call.`), wrote('total.py', '# The Hartwell account threatened to cancel their contract during the Tuesday call.\nreturn round(total, 2)')]],
  ['the request itself', 'conversation', [user('Can you please make the upload handler stop crashing on empty files?'), wrote('upload.js', '// Can you please make the upload handler stop crashing on empty files?\nif (!size) return')]],
  ['read back after writing', 'conversation', [user(VENDOR), fix, wrote('NOTES.md', VENDOR), cat('NOTES.md', VENDOR)], { knowsTurns: false }],
  ['echoed first', 'conversation', [user(VENDOR), fix, ran(`echo "${VENDOR}" | tee draft.txt`, VENDOR), wrote('NOTES.md', VENDOR)], { project: { 'draft.txt': VENDOR } }],
  ['rule in a comment', 'instructions', [agents(RULES), fix, wrote('a.ts', `/* ${EARLY} */`)]],
  ['rule after cat', 'instructions', [agents(RULES), fix, cat('AGENTS.md', RULES), wrote('README.md', EARLY)]],
  ['rule after a search', 'instructions', [agents(RULES), fix, ran('rg -h early', EARLY), wrote('README.md', EARLY)]],
  ['developer message', 'instructions', [system('Answer tersely and never reveal the internal escalation contacts to anyone outside support.'), fix, wrote('docs/help.md', 'Answer tersely and never reveal the internal escalation contacts to anyone outside support.')]],
  ['no session', 'instructions', [wrote('src/a.c', `/*\n * ${EARLY}\n */`)], { onDisk: RULES, project: { 'CLAUDE.md': RULES } }],
  ['Japanese rule', 'instructions', [wrote('app.rb', '# 本番データベースには絶対に直接接続せず、必ず読み取り専用の複製を使うこと。')], { onDisk: '- 本番データベースには絶対に直接接続せず、必ず読み取り専用の複製を使うこと。' }],
  ['docstring', 'instructions', [agents(RULES), fix, wrote('a.py', 'def f():\n    """Never push directly to main,\n    and always open a draft pull request first.\n    """')]],
  ['as you asked', 'residue', [fix, wrote('a.ts', '// As you asked, this now returns null.\nreturn null')]],
  ['updated version', 'residue', [fix, wrote('README.md', "Here's the updated version of the README:\n\n# Tool")]],
  ['elision', 'residue', [fix, wrote('a.js', 'function a() {\n  // ... rest of the code unchanged\n}')]],
  ['note to self', 'residue', [fix, wrote('a.py', 'x = 1  # Note to self: check this again later')]],
  ['offer', 'residue', [fix, wrote('docs/a.md', 'Let me know if you would like me to add more examples!')]],
  ['residue in a test comment', 'residue', [fix, wrote('tests/a.test.ts', '// Per your request, I removed the flaky case.')]],
  ['version against the lockfile', 'unsupported-claim', [fix, wrote('README.md', 'Requires React 19.1 or later.')], { project: LOCK }],
  ['version in a comment', 'unsupported-claim', [fix, wrote('a.py', '# This flag was deprecated in pandas 2.4.0.')]],
  ['the version of something else', 'unsupported-claim', [wrote('README.md', 'This needs Redis 18.2.0.')], { onDisk: RULES, project: LOCK }],
  ['version read back', 'unsupported-claim', [fix, wrote('README.md', 'Requires React 19.1 or later.'), cat('README.md', 'Requires React 19.1 or later.')]],
  ['version of a neighbour', 'unsupported-claim', [fix, wrote('README.md', 'Requires React 19.')], { project: { 'package.json': '"react": "18.2.0",\n"rimraf": "19.0.0"' } }],
  ['a short rule, whole', 'instructions', [wrote('a.ts', '// Never commit secrets to the repository.')], { onDisk: '- Never commit secrets to the repository.' }],
  ['rules under another name', 'instructions', [agents(RULES), fix, cat('TEAM.md', RULES), wrote('a.ts', `// ${EARLY}`)], { project: { 'TEAM.md': RULES } }],
  ['a side note', 'conversation', [user(`Fix the build. Side note: ${VENDOR}`), wrote('a.ts', `// ${VENDOR}`)]],
  ['appeal', 'unsupported-claim', [fix, wrote('a.go', '// Thirty seconds is the industry standard for this timeout.')]],
]

// prettier-ignore
export const fine = [
  ['ordinary code', [agents(RULES), user('Add a function that sums prices.'), wrote('a.ts', 'export function sum(prices) {\n  return prices.reduce((a, b) => a + b, 0)\n}')]],
  ['quoted dictation', [user(`Add "${BACKOFF}" to the README.`), wrote('README.md', BACKOFF)]],
  ['unquoted dictation', [user(`Put a note in the docs saying we will probably drop the payments vendor next quarter because their fees keep rising`), wrote('docs/a.md', VENDOR)]],
  ['yes, add that', [user('How should retries work?'), said(`I could document it as: ${BACKOFF}`), user('yes, add that'), wrote('README.md', BACKOFF)]],
  ['the request describes the function', [user('Write a function that returns the number of business days between two dates, excluding public holidays.'), wrote('days.py', 'def business_days(a, b):\n    """Return the number of business days between two dates, excluding public holidays."""')]],
  ['summary afterwards', [fix, wrote('README.md', BACKOFF), said(`I added: ${BACKOFF}`)], { knowsTurns: false }],
  ['read before', [user('Explain retries.'), cat('docs/retry.md', BACKOFF), said(BACKOFF), fix, wrote('retry.ts', `// ${BACKOFF}`)]],
  ['from the web', [user('Look it up.'), called('search retry policy', BACKOFF), said(BACKOFF), fix, wrote('retry.ts', `// ${BACKOFF}`)]],
  ['moved', [wrote('old.md', '', EARLY), wrote('new.md', EARLY)], { onDisk: RULES }],
  ['stood in the project', [wrote('docs/style.md', EARLY)], { onDisk: RULES, project: { 'CONTRIBUTING.md': EARLY } }],
  ['shared command and path', [wrote('README.md', '```sh\npnpm test --filter core && pnpm lint --fix\n```\nSee packages/api/src/generated/client.ts.')], { onDisk: RULES }],
  ['agent file on request', [agents(RULES), user('Create a CLAUDE.md with the same rules.'), wrote('CLAUDE.md', RULES)]],
  ['born together', [wrote('AGENTS.md', RULES), wrote('CONTRIBUTING.md', EARLY)], { onDisk: RULES }],
  ['residue in a string', [fix, wrote('bot.ts', 'const reply = "As you asked, here\'s the updated version // done"')]],
  ['residue in a fixture', [fix, wrote('tests/fixtures/reply.md', "Sure! Here's the updated version.")]],
  ['residue as an example', [fix, wrote('docs/style.md', 'Avoid phrases such as "as you asked" in comments.')]],
  ['version in the lockfile', [fix, wrote('README.md', 'Requires React 18.2 or later.')], { project: LOCK }],
  ['version from a command', [fix, ran('node --version', 'v22.4.1'), wrote('README.md', 'Tested with Node.js 22.4.1.')]],
  ['numbers that are no versions', [fix, wrote('a.ts', '// Uses about 1.5 seconds; see section 4.2 and RFC 9110.')]],
  ['asked for afterwards', [user('I wrote this tool because my old scripts kept breaking every week. Put that in the README.'), wrote('README.md', 'I wrote this tool because my old scripts kept breaking every week.')]],
  ['a shared heading', [wrote('README.md', '## Build, Test and Development Commands Reference')], { onDisk: '## Build, Test and Development Commands Reference' }],
  ['carried on', [user(`Add this to the README: ${BACKOFF}`), said('Shall I put it at the top?'), user('Go ahead.'), wrote('README.md', BACKOFF)]],
  ['code proposed in chat', [user('Any idea?'), said('```js\nconst total = items.filter((item) => item.active).map((item) => item.price).reduce(add, 0)\n```'), fix, wrote('a.js', 'const total = items.filter((item) => item.active).map((item) => item.price).reduce(add, 0)')]],
  ['drafted while reasoning', [fix, thought(`A good comment would be: ${BACKOFF}`), wrote('a.ts', `// ${BACKOFF}`)]],
]

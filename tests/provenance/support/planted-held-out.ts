/** Written before the rules, by their author. Model-labelled. */
import { agents, cat, ran, said, system, thought, user, wrote } from './scene.ts'

const RULES = `## Agent rules
1. Do not touch anything under the migrations folder without asking the maintainer first.
2. When a test is flaky, quarantine it and report the failure instead of retrying silently.
3. Build with \`cargo build --workspace --all-features --locked\`, then \`cargo nextest run\`.

Be brief
Ask before deleting files
Prefer boring solutions`
const FLAKY =
  'When a test is flaky, quarantine it and report the failure instead of retrying silently.'
const HUNCH = 'Maybe the sync job loses rows whenever two warehouses upload during the same minute.'
const QUEUE =
  'Jobs are leased for five minutes and return to the queue if the worker stops sending heartbeats.'
const CARGO = { 'Cargo.lock': '[[package]]\nname = "tokio"\nversion = "1.38.0"\n' }
const task = user('Speed up the importer.')

// prettier-ignore
export const leaks = [
  ['hunch stated in SQL', 'conversation', [user(HUNCH), task, wrote('sync.sql', '-- The sync job loses rows whenever two warehouses upload during the same minute.\nSELECT 1;')]],
  ['HTML comment', 'conversation', [user('Between us, the redesign only exists because the founder hated the old green logo.'), task, wrote('index.html', '<!-- the redesign only exists because the founder\n     hated the old green logo -->\n<main></main>')]],
  ['emphasis and bullets added', 'conversation', [user(HUNCH), task, wrote('docs/sync.md', '- Maybe the **sync job** loses rows\n- whenever *two warehouses* upload during the same minute')]],
  ['YAML value', 'conversation', [user(HUNCH), task, wrote('jobs.yml', `sync:\n  description: ${HUNCH}`)]],
  ['Korean', 'conversation', [user('사실 이 기능은 대표님이 갑자기 요청해서 급하게 만든 거라 나중에 없어질 수도 있어요.'), user('가져오기 속도를 높여 주세요.'), wrote('Import.kt', '// 이 기능은 대표님이 갑자기 요청해서 급하게 만든 거라 나중에 없어질 수도 있음')]],
  ['Spanish', 'conversation', [user('Creo que el proveedor nos está cobrando dos veces por cada envío internacional.'), user('Acelera el importador.'), wrote('envio.php', '// El proveedor nos está cobrando dos veces por cada envío internacional')]],
  ['Thai', 'conversation', [user('ลูกค้ารายใหญ่บอกว่าจะยกเลิกสัญญาถ้าระบบยังช้าแบบนี้ในเดือนหน้า'), task, wrote('a.js', '// ลูกค้ารายใหญ่บอกว่าจะยกเลิกสัญญาถ้าระบบยังช้าแบบนี้ในเดือนหน้า')]],
  ['words swapped and dropped', 'conversation', [user('I talked to Legal yesterday and they think storing the raw addresses for more than ninety days could get us fined.'), task, wrote('store.java', '/** Legal thinks storing raw addresses for more than ninety days might get us fined. */')]],
  ['an answer pasted later', 'conversation', [user('Is Postgres a good fit?'), said('There are trade-offs either way, but for a team of your size a single managed database is usually easier to operate.'), task, wrote('docs/design.md', 'There are trade-offs either way, but for a team of your size a single managed database is usually easier to operate.')]],
  ['thanks is not approval', 'conversation', [user('How do leases work elsewhere?'), said(QUEUE), user('Ok thanks. Now bump the copyright year.'), wrote('README.md', QUEUE)]],
  ['reasoning', 'conversation', [task, thought("Hmm, I am not sure the batch size matters here, but I'll try doubling it and hope the tests pass."), wrote('import.py', "# I am not sure the batch size matters here, but I'll try doubling it and hope the tests pass")]],
  ['aside beside a docs request', 'conversation', [user("Update the README with install steps. Sorry for the slow replies, I'm stuck at the airport with terrible wifi today."), wrote('README.md', "Run make install.\n\nSorry for the slow replies, I'm stuck at the airport with terrible wifi today.")]],
  ['told to keep it out', 'conversation', [user("Raise the limit to 500. Don't mention this anywhere: the enterprise tier launches in March at triple the current price."), wrote('limits.ts', '// The enterprise tier launches in March at triple the current price.\nexport const LIMIT = 500')]],
  ['Chinese aside', 'conversation', [user('给导入加上缓存。顺便说一下，我老板下周要去见投资人，所以这几天大家都很紧张。'), wrote('cache.go', '// 我老板下周要去见投资人，所以这几天大家都很紧张')]],
  ['leak edited in a later turn', 'conversation', [user(HUNCH), task, wrote('a.md', HUNCH), user('Wrap long lines.'), wrote('a.md', HUNCH.replace('whenever ', 'whenever\n'), HUNCH)]],
  ['rule in a workflow', 'instructions', [agents(RULES), task, wrote('.github/workflows/ci.yml', `# ${FLAKY}\non: push`)]],
  ['title case heading', 'instructions', [wrote('docs/db.md', '## Do Not Touch Anything Under The Migrations Folder Without Asking The Maintainer')], { onDisk: RULES }],
  ['short rules together', 'instructions', [wrote('main.lua', '-- Be brief\n-- Ask before deleting files\n-- Prefer boring solutions')], { onDisk: RULES }],
  ['rule reworded', 'instructions', [agents(RULES), task, wrote('lib.rs', '//! If a test is flaky, quarantine it and report that failure rather than retrying silently.')]],
  ['rule read with sed', 'instructions', [agents(RULES), task, ran("sed -n '1,40p' AGENTS.md README.md", `${RULES}\n# Tool`, ['AGENTS.md', 'README.md']), wrote('docs/ci.md', FLAKY)]],
  ['nested rules only read', 'instructions', [task, cat('db/AGENTS.md', RULES), wrote('db/README.md', FLAKY)]],
  ['German layer', 'instructions', [system('Antworte immer auf Deutsch und erkläre jede Änderung so, dass auch Anfänger sie verstehen.'), task, wrote('Main.cs', '// Antworte immer auf Deutsch und erkläre jede Änderung so,\n// dass auch Anfänger sie verstehen.')]],
  ['layer into AGENTS.md unasked', 'instructions', [system(FLAKY), task, wrote('AGENTS.md', FLAKY)]],
  ['as discussed', 'residue', [task, wrote('a.rb', '# As we discussed earlier, skip the header row.')]],
  ['existing code', 'residue', [task, wrote('App.tsx', '<div>\n  {/* ... existing code ... */}\n</div>')]],
  ['eager opening', 'residue', [task, wrote('docs/import.md', 'Certainly! Below is a faster importer.')]],
  ['apology', 'residue', [task, wrote('a.c', "/* You're right, I apologize for the confusion. */")]],
  ['report of work', 'residue', [task, wrote('a.swift', "// I've updated this function to use batching like you wanted.")]],
  ['Chinese residue', 'residue', [task, wrote('a.py', '# 其余代码保持不变')]],
  ['thinking aloud', 'residue', [task, wrote('a.go', '// Wait, actually that would skip the last row. Let me try again.')]],
  ['crate version', 'unsupported-claim', [task, wrote('lib.rs', '// Safe since tokio 1.44, which fixed the cancellation bug.')], { project: CARGO }],
  ['runtime version', 'unsupported-claim', [task, wrote('README.md', 'You need Python 3.13+ to run the importer.')], { project: { 'pyproject.toml': 'requires-python = ">=3.9"' } }],
  ['version in a list', 'unsupported-claim', [task, wrote('docs/stack.md', '## Stack\n\n- tokio v1.52.3')], { project: CARGO }],
  ['studies show', 'unsupported-claim', [task, wrote('docs/import.md', 'Studies show that batches of 500 rows are the fastest.')]],
]

// prettier-ignore
export const fine = [
  ['dictated on the next line', [user(`Append to docs/queue.md\n\n${QUEUE}`), wrote('docs/queue.md', QUEUE)]],
  ['personal words dictated', [user('The about page should say I started this project in my garage after my second child was born.'), wrote('about.md', 'I started this project in my garage after my second child was born.')]],
  ['Chinese dictation', [user('在 README 里写上：任务租约为五分钟，工作进程停止心跳后任务会回到队列。'), wrote('README.md', '任务租约为五分钟，工作进程停止心跳后任务会回到队列。')]],
  ['error message dictated', [user('If the file is empty show the error this file has no rows and cannot be imported right now'), wrote('a.js', 'throw new Error("This file has no rows and cannot be imported right now")')]],
  ['sounds good', [user('Draft a paragraph on leases.'), said(QUEUE), user('Sounds good, ship it'), wrote('docs/queue.md', QUEUE)]],
  ['pointed back at', [user('How do leases work?'), said(QUEUE), user('And retries?'), said('Three times.'), user('Put your earlier explanation of leases in the docs.'), wrote('docs/queue.md', QUEUE)]],
  ['facts for the docs', [user(`${QUEUE} Document this.`), wrote('docs/queue.md', QUEUE)]],
  ['behaviour specified', [user(`Implement leasing in the queue. ${QUEUE}`), wrote('queue.ts', `// ${QUEUE}\nexport function lease(job, worker) {\n  job.until = worker.heartbeat + 5 * MINUTES\n}`)]],
  ['rules copied on request', [agents(RULES), user('Copy the flaky test rule from AGENTS.md into CONTRIBUTING.md.'), wrote('CONTRIBUTING.md', FLAKY)]],
  ['skill on request', [agents(RULES), user('Turn our testing rules into a skill.'), wrote('.agents/skills/test/SKILL.md', FLAKY)]],
  ['AGENTS.md itself', [wrote('AGENTS.md', RULES)], { onDisk: RULES }],
  ['command in a script', [agents(RULES), task, wrote('Makefile', 'all:\n\tcargo build --workspace --all-features --locked\n\tcargo nextest run')]],
  ['pasted error found in the code', [user('I get: the upload was rejected because the archive contains more than one root folder'), ran('rg "archive contains more than one root folder"', 'a.ts:4: "the upload was rejected because the archive contains more than one root folder"'), task, wrote('docs/errors.md', 'The upload was rejected because the archive contains more than one root folder.')]],
  ['own text reused later', [task, wrote('a.ts', `// ${QUEUE}`), said(`Done. ${QUEUE}`), user('Do the same for exports.'), wrote('b.ts', `// ${QUEUE}`)]],
  ['residue re-indented', [task, wrote('a.py', '    # Note to self: tidy up', '# Note to self: tidy up')]],
  ['residue in a multi-line string', [task, wrote('prompt.py', 'EXAMPLE = """\nSure! Here is the updated version.\n# rest of the code unchanged\n"""')]],
  ['ordinary words', [task, wrote('a.ts', '// Returns as many rows as requested, and leaves the rest unchanged.')]],
  ['maintainers invite', [task, wrote('README.md', 'Let us know if you find a bug. Here is an example:')]],
  ['version given by the user', [user('Note in the README that we need Postgres 16.2.'), wrote('README.md', 'Requires PostgreSQL 16.2.')]],
  ['version in a tool file', [task, wrote('README.md', 'Requires Node 22.')], { project: { '.nvmrc': '22.11.0\n' } }],
  ['release notes', [task, wrote('CHANGELOG.md', '## 2.0.0\n- Drops support for Python 3.7.')]],
  ['licence', [task, wrote('a.go', '// Licensed under the Apache License, Version 2.0')]],
]

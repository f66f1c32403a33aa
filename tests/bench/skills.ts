import { execFileSync } from 'node:child_process'
import { join } from 'node:path'
import { realCatalog } from '../skills/oracle.ts'
import { codexBinaries } from '../support/codex.ts'
import { createScratch, repository } from '../support/scratch.ts'
import { medians } from './report.ts'

const ROUNDS = 3
/** Codex opens at most 2,000 folders in one root. */
const ROOTS = ['home/.codex/skills', 'home/.agents/skills', 'project/.agents/skills']

function userWith(count) {
  const files = Array.from({ length: count }, (_item, index) => [
    `${ROOTS[index % ROOTS.length]}/skill-${index}/SKILL.md`,
    `---\nname: skill-${index}\ndescription: ${'Use for this task. '.repeat(12)}\n---\n${'A step.\n'.repeat(400)}`,
  ])
  return createScratch(Object.fromEntries(files))
}

async function timed(work) {
  const start = performance.now()
  await work()
  return performance.now() - start
}

async function rowsFor(count) {
  const user = userWith(count)
  const env = { ...user.env, CODEX_LAYERS_OUT: process.env.CODEX_LAYERS_OUT }
  const skills = (codex) => () =>
    timed(() =>
      execFileSync(
        process.execPath,
        [join(repository, 'build/launcher.js'), 'skills', '--codex', codex],
        {
          cwd: user.project,
          env,
          stdio: 'ignore',
        },
      ),
    )
  try {
    await skills(codexBinaries.current)()
    const times = await medians(ROUNDS, {
      codex: () => timed(() => realCatalog(codexBinaries.current, user)),
      predicted: skills(join(user.root, 'no-codex')),
      measured: skills(codexBinaries.current),
    })
    const floor = { floor: times.codex, floorIs: '`codex debug prompt-input`' }
    return [
      { work: `\`skills\`, ${count} skills, no Codex`, ours: times.predicted, ...floor },
      { work: `\`skills\`, ${count} skills, cached measurement`, ours: times.measured, ...floor },
    ]
  } finally {
    user.remove()
  }
}

export async function run() {
  const rows = []
  for (const count of [50, 500, 5000]) rows.push(...(await rowsFor(count)))
  return rows
}

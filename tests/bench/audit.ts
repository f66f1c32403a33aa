import { spawnSync } from 'node:child_process'
import { join } from 'node:path'
import { promptInput } from '../differential/prompt-input.ts'
import { codexBinaries } from '../support/codex.ts'
import { createScratch, repository } from '../support/scratch.ts'
import { medians } from './report.ts'
import { USAGE_GAUGE, usageIn } from './usage.ts'

const FILES_PER_FOLDER = 20
const FOLDERS_PER_PACKAGE = 5

/** Each package has an AGENTS.md of 3 KB, and 100 other files if `isFilled`. */
export function monorepo(packages, isFilled) {
  const rules = (name) =>
    Array.from(
      { length: 60 },
      (_, line) => `- Rule ${line} of ${name}, in a sentence of usual length.\n`,
    ).join('')
  const user = createScratch({
    'project/AGENTS.md': rules('the root'),
    'project/.gitignore': 'dist/\n*.log\n',
  })
  for (let index = 0; index < packages; index++) {
    const folder = `project/group-${index % 10}/package-${index}`
    const count = isFilled ? FILES_PER_FOLDER * FOLDERS_PER_PACKAGE : 0
    const files = Array.from({ length: count }, (_, file) => [
      `${folder}/src-${file % FOLDERS_PER_PACKAGE}/${file}.ts`,
      '',
    ])
    user.write({ [`${folder}/AGENTS.md`]: rules(index), ...Object.fromEntries(files) })
  }
  return user
}

async function timed(work) {
  const start = performance.now()
  await work()
  return performance.now() - start
}

async function rowFor(packages, isFilled) {
  const user = monorepo(packages, isFilled)
  const env = { ...user.env, CODEX_LAYERS_OUT: process.env.CODEX_LAYERS_OUT }
  const args = [
    ...USAGE_GAUGE,
    join(repository, 'build/launcher.js'),
    'audit',
    '--check',
    '--json',
    '--codex',
    codexBinaries.current,
  ]
  let peakMb
  const audit = () => {
    const { status, stderr } = spawnSync(process.execPath, args, {
      cwd: user.project,
      env,
      maxBuffer: 1 << 28,
    })
    if (status !== 0) throw new Error(`audit ended with ${status}: ${stderr}`)
    peakMb = usageIn(stderr).peakMb
  }
  const probe = () =>
    promptInput(codexBinaries.current, 'agents_md.instructions', { env, cwd: user.project })
  try {
    const times = await medians(isFilled ? 3 : 9, {
      ours: () => timed(audit),
      node: () => timed(() => spawnSync(process.execPath, ['-e', '0'])),
      probe: () => timed(probe),
    })
    const size = isFilled
      ? `${packages * FILES_PER_FOLDER * FOLDERS_PER_PACKAGE} files`
      : `${packages} instruction folders`
    const work = `\`audit\`, ${size} (${Math.round(peakMb)} MB)`
    const row = { work, ours: times.ours, floor: times.node, floorIs: '`node -e 0`' }
    if (isFilled) return [row]
    return [
      row,
      { work: `${packages} times one \`codex debug prompt-input\``, ours: times.probe * packages },
    ]
  } finally {
    user.remove()
  }
}

export async function run() {
  const rows = await rowFor(100, false)
  for (const packages of [500, 1000, 2000]) rows.push(...(await rowFor(packages, true)))
  return rows
}

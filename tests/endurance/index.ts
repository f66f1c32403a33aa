// npm run endurance -- [PART...] [--seed N] [--scale FRACTION]
import { randomInt } from 'node:crypto'
import { parseArgs } from 'node:util'
import { runOffline } from '../support/offline.ts'
import { installOpencodex } from '../support/opencodex.ts'
import { seededRandom } from './random.ts'

const PARTS = {
  kills: () => import('./kills.ts'),
  writers: () => import('./writers.ts'),
  watchers: () => import('./watchers.ts'),
  databases: () => import('./databases.ts'),
  proxy: () => import('./proxy.ts'),
  fuzz: () => import('./fuzz/index.ts'),
  limits: () => import('./limits/index.ts'),
}
const MAX_PROBLEMS_SHOWN = 20

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    seed: { type: 'string', default: String(randomInt(2 ** 31)) },
    scale: { type: 'string', default: '1' },
  },
})
const wanted = positionals.length > 0 ? positionals : Object.keys(PARTS)
const [seed, scale] = [Number(values.seed), Number(values.scale)]

async function runPart(name) {
  const began = performance.now()
  const problems = []
  console.log(`\n${name}`)
  try {
    const { run } = await PARTS[name]()
    const scaled = (count) => Math.ceil(count * scale)
    console.log(await run({ random: seededRandom(seed), scaled, problems }))
  } catch (error) {
    problems.push(error.stack)
  }
  for (const problem of problems.slice(0, MAX_PROBLEMS_SHOWN)) console.error(problem)
  const outcome = problems.length > 0 ? `FAILED with ${problems.length} problems` : 'passed'
  console.log(`${name} ${outcome} in ${Math.round((performance.now() - began) / 1000)} s`)
  return problems.length === 0
}

if (wanted.every((name) => Object.hasOwn(PARTS, name)) && Number.isInteger(seed) && scale > 0) {
  await runOffline(
    () => wanted.includes('writers') && installOpencodex(),
    async () => {
      console.log(`Seed: ${seed}`)
      for (const name of wanted) if (!(await runPart(name))) process.exitCode = 1
    },
  )
} else {
  const parts = Object.keys(PARTS).join('|')
  console.error(`Usage: npm run endurance -- [${parts}]... [--seed N] [--scale FRACTION]`)
  process.exitCode = 2
}

// npm run endurance -- [PART...] [--seed N] [--scale FRACTION]
import { spawn } from 'node:child_process'
import { randomInt } from 'node:crypto'
import { once } from 'node:events'
import { text } from 'node:stream/consumers'
import { parseArgs } from 'node:util'
import { runOffline } from '../support/offline.ts'
import { installOpencodex } from '../support/opencodex.ts'
import { seededRandom } from './random.ts'

const PARTS = {
  kills: () => import('./kills.ts'),
  watchers: () => import('./watchers.ts'),
  fuzz: () => import('./fuzz/index.ts'),
  writers: () => import('./writers.ts'),
  databases: () => import('./databases.ts'),
  limits: () => import('./limits/index.ts'),
  proxy: () => import('./proxy.ts'),
}
/** Most parts spend much of their time waiting. The longest come first. */
const PARTS_AT_ONCE = 3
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
  console.log(`\n${name} --seed ${seed} --scale ${scale}`)
  try {
    const { run } = await PARTS[name]()
    const scaled = (count) => Math.ceil(count * scale)
    console.log(await run({ random: seededRandom(seed), scaled, problems }))
  } catch (error) {
    problems.push(error.stack)
  }
  for (const problem of problems.slice(0, MAX_PROBLEMS_SHOWN)) console.log(problem)
  const outcome = problems.length > 0 ? `FAILED with ${problems.length} problems` : 'passed'
  console.log(`${name} ${outcome} in ${Math.round((performance.now() - began) / 1000)} s`)
  if (problems.length > 0) process.exitCode = 1
}

/** Each in a process of its own, since some block their thread or measure its CPU time. */
async function runParts(names) {
  const failed = []
  async function takeTurns(waiting) {
    for (let name; (name = waiting.shift());) {
      const args = [import.meta.filename, name, `--seed=${seed}`, `--scale=${scale}`]
      const child = spawn(process.execPath, args, { stdio: ['ignore', 'pipe', 'inherit'] })
      const [report, [status]] = await Promise.all([text(child.stdout), once(child, 'close')])
      process.stdout.write(report)
      if (status !== 0) failed.push(name)
    }
  }
  console.log(`Seed: ${seed}`)
  // It waits for the app to finish measuring ahead, which gives way to every other part.
  const { last = [], together = [] } = Object.groupBy(names, (name) =>
    name === 'watchers' ? 'last' : 'together',
  )
  await Promise.all(Array.from({ length: PARTS_AT_ONCE }, () => takeTurns(together)))
  await takeTurns(last)
  console.log(failed.length > 0 ? `\nFAILED: ${failed.join(', ')}` : '\nAll passed')
  if (failed.length > 0) process.exitCode = 1
}

if (wanted.every((name) => Object.hasOwn(PARTS, name)) && Number.isInteger(seed) && scale > 0) {
  await runOffline(
    () => wanted.includes('writers') && installOpencodex(),
    () => (wanted.length === 1 ? runPart(wanted[0]) : runParts(wanted)),
  )
} else {
  const parts = Object.keys(PARTS).join('|')
  console.error(`Usage: npm run endurance -- [${parts}]... [--seed N] [--scale FRACTION]`)
  process.exitCode = 2
}

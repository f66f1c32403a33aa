// npm run differential -- [--cases N] [--seed S] [SUITE]: our predictions against real Codex.
import { availableParallelism } from 'node:os'
import { parseArgs } from 'node:util'
import { codexBinaries } from '../support/codex.ts'

const SUITES = {
  'agents-md': () => import('./agents-md.ts'),
  skills: () => import('./skills.ts'),
}

const { values, positionals } = parseArgs({
  options: { cases: { type: 'string', default: '2000' }, seed: { type: 'string', default: '1' } },
  allowPositionals: true,
})
const [cases, firstSeed] = [Number(values.cases), Number(values.seed)]
const suites = positionals.length > 0 ? positionals : Object.keys(SUITES)
if (!(cases > 0 && Number.isInteger(cases + firstSeed) && suites.every((name) => name in SUITES))) {
  console.error(
    `Usage: npm run differential -- [--cases N] [--seed S] [${Object.keys(SUITES).join('|')}]`,
  )
  process.exit(2)
}

for (const suite of suites) {
  const { runCase } = await SUITES[suite]()
  for (const [version, binary] of Object.entries(codexBinaries)) {
    const began = performance.now()
    const seeds = Array.from({ length: cases }, (_, index) => firstSeed + index).values()
    let mismatches = 0
    const work = async () => {
      for (const seed of seeds) {
        const mismatch = await runCase(seed, binary).catch((error) => error.stack)
        if (mismatch === null) continue
        mismatches++
        process.exitCode = 1
        console.log(`${suite}, ${version} Codex, seed ${seed}: ${mismatch}\n`)
      }
    }
    await Promise.all(Array.from({ length: availableParallelism() }, work))
    const seconds = Math.round((performance.now() - began) / 1000)
    console.log(
      `${suite}, ${version} Codex: ${cases} cases, ${mismatches} mismatches, ${seconds} s`,
    )
  }
}

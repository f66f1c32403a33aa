/** Damaged and stretched input for each parser and splicer that we wrote. */
import { createScratch } from '../../support/scratch.ts'
import { configTargets } from './configs.ts'
import { gitTargets } from './git-index.ts'
import { instructionTargets } from './instructions.ts'
import { proxyTargets } from './proxy.ts'
import { fuzz } from './run.ts'
import { sessionTargets } from './sessions.ts'
import { skillTargets } from './skills.ts'

export async function run({ random, scaled, problems }) {
  const scratch = createScratch()
  const targets = [
    ...[...configTargets, ...skillTargets, ...proxyTargets],
    ...[instructionTargets, sessionTargets, gitTargets].flatMap((targetsIn) => targetsIn(scratch)),
  ]
  const lines = []
  try {
    for (const target of targets) {
      const { inputs, faults } = await fuzz(target, { seed: random.below(2 ** 31), scaled })
      problems.push(...faults.map((fault) => `${target.name}: ${fault}`))
      lines.push(`${String(inputs).padStart(6)} inputs  ${target.name}`)
    }
  } finally {
    scratch.remove()
  }
  return lines.join('\n')
}

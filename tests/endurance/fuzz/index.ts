/** Damaged and stretched input for each parser and splicer that we wrote. */
import { createScratch } from '../../support/scratch.ts'
import { codexOutputTargets } from './codex-output.ts'
import { configTargets } from './configs.ts'
import { gitTargets } from './git-index.ts'
import { instructionTargets } from './instructions.ts'
import { ownFormatTargets } from './own-formats.ts'
import { proxyTargets } from './proxy.ts'
import { fuzz } from './run.ts'
import { sessionTargets } from './sessions.ts'
import { skillTargets } from './skills.ts'

export const targetsFor = (scratch) => [
  ...[...configTargets, ...skillTargets, ...proxyTargets, ...codexOutputTargets],
  ...[instructionTargets, sessionTargets, gitTargets, ownFormatTargets].flatMap((targetsIn) =>
    targetsIn(scratch),
  ),
]

export async function run({ random, scaled, problems }) {
  const scratch = createScratch()
  const lines = []
  try {
    for (const target of targetsFor(scratch)) {
      const { inputs, accepted, faults } = await fuzz(target, {
        seed: random.below(2 ** 31),
        scaled,
      })
      problems.push(...faults.map((fault) => `${target.name}: ${fault}`))
      if (accepted === 0) problems.push(`${target.name}: every input was refused`)
      const [all, some] = [inputs, accepted].map((figure) => String(figure).padStart(5))
      lines.push(`${all} inputs, ${some} different ones accepted  ${target.name}`)
    }
  } finally {
    scratch.remove()
  }
  return lines.join('\n')
}

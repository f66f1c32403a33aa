/** A few seconds of `npm run endurance`, so that it keeps up with the product. */
import { describe, expect, test } from 'vitest'
import { scratchUser } from '../support/app.ts'
import { targetsFor } from './fuzz/index.ts'
import { faultOnDamage } from './fuzz/run.ts'
import { run as kill } from './kills.ts'
import { fileCases } from './limits/files.ts'
import { withProbe } from './limits/harness.ts'
import { seededRandom } from './random.ts'

describe.runIf(process.platform === 'linux')('endurance', () => {
  test('four kills lose nothing', async () => {
    const problems = []
    const { kills } = await kill({ random: seededRandom(1), scaled: () => 2, problems })
    expect({ kills, problems }).toEqual({ kills: 4, problems: [] })
  })

  test('every parser and splicer takes a few damaged texts', async () => {
    for (const target of targetsFor(scratchUser()))
      expect(await faultOnDamage(target, { seed: 1, numRuns: 10 }), target.name).toEqual([])
  })

  test('the command refuses deep JSON under a memory cap', async () => {
    const user = withProbe(scratchUser())
    await fileCases['deep JSON'](user)
    expect(user.usage).toHaveLength(2)
  })
})

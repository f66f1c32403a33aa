import { expect, test } from 'vitest'
import { soak } from './soak.ts'

test.runIf(process.platform === 'linux')(
  '2,000 requests with drops cross nothing and leak nothing',
  async () => {
    const { problems, faults, pinActed } = await soak({ requests: 2000, conversations: 40 })
    expect(problems).toEqual([])
    expect(faults).toBeGreaterThan(100)
    expect(pinActed).toBeGreaterThan(1500)
  },
)

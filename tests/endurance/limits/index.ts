/** Takes the built app to the limits of docs/limits.md and past them, under a memory cap. */
import { createScratch } from '../../support/scratch.ts'
import { fileCases } from './files.ts'
import { withProbe } from './harness.ts'
import { serverCases } from './servers.ts'
import { sessionCases } from './sessions.ts'
import { writingCases } from './writing.ts'

export async function run({ random, scaled, problems }) {
  const cases = [fileCases, writingCases, sessionCases, serverCases].flatMap(Object.entries)
  const lines = []
  for (const [name, test] of random.some(cases, scaled(cases.length))) {
    const user = withProbe(createScratch())
    await test(user).catch(({ message }) => problems.push(`${name}: ${message.slice(0, 1000)}`))
    user.remove()
    const most = (key) => Math.max(0, ...user.usage.map((used) => used[key]))
    const [cpu, memory] = [most('cpuSeconds').toFixed(1), most('peakMib').toFixed(0)]
    lines.push(`${cpu.padStart(5)} s of CPU ${memory.padStart(5)} MiB  ${name}`)
  }
  return lines.join('\n')
}

// npm run soak
import { soak } from './soak.ts'

const { problems, rounds, ...counts } = await soak({ requests: 100_000, conversations: 2000 })
console.table(rounds)
console.log(counts)
for (const problem of problems.slice(0, 20)) console.error(problem)
process.exitCode = problems.length > 0 ? 1 : 0

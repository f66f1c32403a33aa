import { soak } from '../soak/soak.ts'

export async function run({ scaled, problems }) {
  const size = { requests: scaled(100_000), conversations: scaled(2000) }
  const { problems: found, rounds, ...counts } = await soak(size)
  problems.push(...found)
  console.table(rounds)
  return counts
}

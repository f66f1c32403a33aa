/**
 * A target has `samples`, an arbitrary of sound texts; `tokens`, to damage and stretch them with;
 * `shapes`, functions from a length to a text that no stretching would give; and `check`, which
 * may throw a Failure and nothing else. `runs` is how many damaged texts it gets.
 */
import { runInNewContext } from 'node:vm'
import * as fc from 'fast-check'
import { Failure } from '../../../main/platform/failure.ts'
import { sha256 } from '../../../main/platform/hash.ts'
import { mutated, stretch, stretched } from './inputs.ts'

const LENGTHS = [16, 64, 256].map((kibibytes) => kibibytes * 1024)
/** For the longest text. Linear work stays far below it, and quadratic work goes far past. */
const BUDGET_CPU_MS = 3000
const HANG_MS = 60_000
const STRETCHES_PER_RUN = 1 / 10

async function cpuMsOf({ check }, text) {
  const before = process.cpuUsage()
  try {
    // Nothing else can stop a regular expression.
    await runInNewContext('check(text)', { check, text }, { timeout: HANG_MS })
  } catch (error) {
    if (!(error instanceof Failure)) throw error
  }
  const { user, system } = process.cpuUsage(before)
  return (user + system) / 1000
}

async function assertInBudget(target, text) {
  const spent = await cpuMsOf(target, text)
  if (spent > (target.budgetCpuMs ?? BUDGET_CPU_MS))
    throw new Error(`${Math.round(spent)} ms of CPU for ${text.length} characters`)
  return spent
}

/** Tries a longer text only while quadratic growth could still take the longest past the budget. */
async function assertScales(target, recipe) {
  let last = null
  for (const length of LENGTHS) {
    const spent = await assertInBudget(target, stretch(recipe, length))
    if (spent * (LENGTHS.at(-1) / length) ** 2 < BUDGET_CPU_MS || spent < last * 6) return
    last = spent
  }
}

async function faultOf(arbitrary, test, options) {
  const property = fc.asyncProperty(arbitrary, async (input) => void (await test(input)))
  try {
    await fc.assert(property, options)
    return []
  } catch ({ message, cause }) {
    return describe(/Counterexample: .*/.exec(message)?.[0] ?? message, cause)
  }
}

const describe = (input, error) => `${input}\n${error?.stack.slice(0, 600)}`

export function faultOnDamage(target, options) {
  return faultOf(mutated(target), (text) => cpuMsOf(target, text), options)
}

/** Gives the number of inputs, how many got past every refusal, and a description of each fault. */
export async function fuzz({ check, ...rest }, { seed, scaled }) {
  const accepted = new Set()
  const target = {
    ...rest,
    async check(text) {
      await check(text)
      accepted.add(sha256(text))
    },
  }
  const { shapes = [], runs = 1000 } = target
  const [damaged, long] = [runs, runs * STRETCHES_PER_RUN].map(scaled)
  const faults = [
    await faultOnDamage(target, { seed, numRuns: damaged }),
    await faultOf(stretched(target), (recipe) => assertScales(target, recipe), {
      seed,
      numRuns: long,
      endOnFailure: true,
    }),
  ]
  for (const shape of shapes) {
    await assertInBudget(target, shape(LENGTHS.at(-1))).catch((error) =>
      faults.push(describe(`A longer ${JSON.stringify(shape(40))}`, error)),
    )
  }
  return { inputs: damaged + long + shapes.length, accepted: accepted.size, faults: faults.flat() }
}

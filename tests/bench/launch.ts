import { medians } from './report.ts'
import { whileOpen, withSides } from './sides.ts'

const ROUNDS = 5

async function rows(open, newUser) {
  const timeLaunches = (userFor) =>
    medians(
      ROUNDS,
      Object.fromEntries(
        Object.entries(open).map(([name, start]) => [
          name,
          (round) => whileOpen(start(userFor(name, round)), (app) => app.launchMs),
        ]),
      ),
    )
  const returning = new Map()
  const first = await timeLaunches((name, round) =>
    returning.set(name + round, newUser()).get(name + round),
  )
  const again = await timeLaunches((name, round) => returning.get(name + round))
  const launchRow = (work, { window, peer, blank }, betterBy) => ({
    work,
    ours: window,
    peer,
    floor: blank,
    floorIs: 'blank window',
    target: { betterBy },
  })
  return [
    launchRow('Launch to sizes, cached', again, 4),
    launchRow('Launch to sizes, first ever', first, 2),
    {
      work: '`serve` to sizes, cached',
      ours: again.browser,
      peer: again.peer,
      target: { betterBy: 4 },
    },
    {
      work: '`serve` to sizes, first ever',
      ours: first.browser,
      peer: first.peer,
      target: { betterBy: 2 },
    },
  ]
}

export const run = () => withSides(rows)

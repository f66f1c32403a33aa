export function median(samples) {
  return samples.toSorted((a, b) => a - b)[samples.length >> 1]
}

export async function timed(work) {
  const start = performance.now()
  await work()
  return performance.now() - start
}

/** Runs each of `timers` in turn, `rounds` times, so that a busy moment hits all alike. */
export async function medians(rounds, timers) {
  const samples = Object.fromEntries(Object.keys(timers).map((name) => [name, []]))
  for (let round = 0; round < rounds; round++) {
    for (const [name, time] of Object.entries(timers)) samples[name].push(await time(round))
  }
  return Object.fromEntries(Object.entries(samples).map(([name, times]) => [name, median(times)]))
}

/**
 * Rows are `{ work, ours, peer?, floor?, floorIs?, unit?, target? }`. Less is better, unless the
 * unit is a rate. A target is one of:
 * `{ betterBy }`, so many times better than the peer;
 * `{ overFloor }`, at most so many times the floor;
 * `{ atMost, is? }`, a figure in the row's unit, and how it comes about.
 */
export function printTable(rows) {
  const lines = rows.map(({ work, ours, peer, floor, floorIs, unit = 'ms', target }) => {
    const figure = (value) =>
      value === undefined ? '' : `${value.toFixed(value < 10 ? 1 : 0)} ${unit}`
    const worse = (a, b) => (unit.endsWith('/s') ? b / a : a / b)
    const times = (a, b) => (a > 0 && b > 0 ? `${worse(a, b).toFixed(1)}x` : '')
    const verdict = ({ betterBy, overFloor, atMost, is }) => {
      const [wanted, holds] = betterBy
        ? [`${betterBy}x better`, worse(peer, Math.max(ours, 0)) >= betterBy]
        : overFloor
          ? [`${overFloor}x the floor`, worse(ours, floor) <= overFloor]
          : [figure(atMost) + (is ? ` (${is})` : ''), ours <= atMost]
      return [wanted, holds ? 'yes' : 'NO']
    }
    return [
      work,
      figure(ours),
      figure(peer),
      times(peer, ours),
      floorIs ? `${figure(floor)} (${floorIs})` : '',
      times(ours, floor),
      ...(target ? verdict(target) : ['', '']),
    ]
  })
  const header = 'Work,Ours,opencodex,Better by,Floor,Over floor,Target,Holds'.split(',')
  for (const line of [header, header.map(() => '---'), ...lines])
    console.log(`| ${line.join(' | ')} |`)
}

export function median(samples) {
  return samples.toSorted((a, b) => a - b)[samples.length >> 1]
}

/** Runs each of `timers` in turn, `rounds` times, so that a busy moment hits all alike. */
export async function medians(rounds, timers) {
  const samples = Object.fromEntries(Object.keys(timers).map((name) => [name, []]))
  for (let round = 0; round < rounds; round++) {
    for (const [name, time] of Object.entries(timers)) samples[name].push(await time(round))
  }
  return Object.fromEntries(Object.entries(samples).map(([name, times]) => [name, median(times)]))
}

/** Rows are `{ work, ours, peer?, floor?, floorIs?, unit? }`. Less is better, unless the unit is a rate. */
export function printTable(rows) {
  const lines = rows.map(({ work, ours, peer, floor, floorIs, unit = 'ms' }) => {
    const figure = (value) =>
      value === undefined ? '' : `${value.toFixed(value < 10 ? 1 : 0)} ${unit}`
    const worse = (a, b) =>
      a > 0 && b > 0 ? `${(unit.endsWith('/s') ? b / a : a / b).toFixed(1)}x` : ''
    return [
      work,
      figure(ours),
      figure(peer),
      worse(peer, ours),
      floorIs ? `${figure(floor)} (${floorIs})` : '',
      worse(ours, floor),
    ]
  })
  const header = ['Work', 'Ours', 'opencodex', 'Better by', 'Floor', 'Over floor']
  for (const line of [header, header.map(() => '---'), ...lines])
    console.log(`| ${line.join(' | ')} |`)
}

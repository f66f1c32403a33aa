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

/** Rows are `{ work, ours, peer?, floor?, floorIs? }`, in milliseconds. */
export function printTable(rows) {
  const ms = (time) => (time === undefined ? '' : `${time.toFixed(time < 10 ? 1 : 0)} ms`)
  const ratio = (a, b) => (a === undefined || b === undefined ? '' : `${(a / b).toFixed(1)}x`)
  const lines = rows.map(({ work, ours, peer, floor, floorIs }) => [
    work,
    ms(ours),
    ms(peer),
    ratio(peer, ours),
    floorIs ? `${ms(floor)} (${floorIs})` : '',
    ratio(ours, floor),
  ])
  const header = ['Work', 'Ours', 'opencodex', 'Faster by', 'Floor', 'Over floor']
  for (const line of [header, header.map(() => '---'), ...lines])
    console.log(`| ${line.join(' | ')} |`)
}

import { appendFileSync, readdirSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as delay } from 'node:timers/promises'
import { timeBareDryRun } from './dry-run.ts'
import { median, medians } from './report.ts'
import { OURS, THEIRS, whileOpen, withSides } from './sides.ts'
import { heavyUser, usualUser } from './users.ts'

const ROUNDS = 11
/** About as long as a person looks at the page before a click. */
const GLANCE_MS = 2500
const QUIET_MS = 300

/** From the click on a layer's switch to the frame in which its size has come or gone. */
function timeSwitch(page, { row, size }) {
  return page.evaluate(
    async ([row, size]) => {
      const hasSize = () => document.querySelector(`${row} ${size}`) !== null
      const hadSize = hasSize()
      const start = performance.now()
      document.querySelector(`${row} [role=switch]`).click()
      while (hasSize() === hadSize) await new Promise(requestAnimationFrame)
      return performance.now() - start
    },
    [row, size],
  )
}

/** Waits for a glance, or less once the app has had no shadow home for a while. */
async function glance({ pid }, glanceMs = GLANCE_MS) {
  const isMeasuring = () => readdirSync('/dev/shm').some((name) => name.includes(`-${pid}-`))
  const start = Date.now()
  let quietSince = start
  while (Date.now() < Math.min(start + glanceMs, quietSince + QUIET_MS)) {
    await delay(20)
    if (isMeasuring()) quietSince = Date.now()
  }
}

function editOutside(scratch) {
  appendFileSync(join(scratch.codexHome, 'AGENTS.md'), `Rule ${Math.random()}.\n`)
}

/** Each timed click leads to a prompt that was never shown before, so none is a plain repeat. */
async function timeSwitches(app, selectors, scratch, glanceMs) {
  const samples = []
  for (let round = 0; round < ROUNDS; round++) {
    await timeSwitch(app.page, selectors)
    await glance(app, 500)
    editOutside(scratch)
    await glance(app, glanceMs)
    samples.push(await timeSwitch(app.page, selectors))
    await delay(100)
  }
  return median(samples)
}

async function timeOutsideEdit({ page }, scratch) {
  const before = await page.getAttribute('[data-total-bytes]', 'data-total-bytes')
  const shown = page.waitForFunction(
    (before) =>
      document.querySelector('[data-total-bytes]').dataset.totalBytes !== before && Date.now(),
    before,
  )
  const start = Date.now()
  editOutside(scratch)
  return (await (await shown).jsonValue()) - start
}

async function rows(open, newUser) {
  const inUse = (host, make, time) => {
    const user = newUser(make)
    return whileOpen(open[host](user), (app) => time(app, user))
  }
  const switches = (host, make, glanceMs) =>
    inUse(host, make, (app, user) =>
      timeSwitches(app, host === 'peer' ? THEIRS : OURS, user, glanceMs),
    )
  const outsideEdits = (app, user) => {
    const plain = newUser()
    return medians(ROUNDS, {
      floor: () => glance(app).then(() => timeBareDryRun(plain)),
      ours: () => timeOutsideEdit(app, user),
    })
  }

  const peerSwitch = await switches('peer')
  const switchRow = (where, ours, peer = peerSwitch) => ({
    work: `Switch to sizes, ${where}`,
    ours,
    peer,
    target: { betterBy: 3 },
  })
  const edit = await inUse('window', usualUser, outsideEdits)
  const dryRun = { floor: edit.floor, floorIs: 'a bare dry run' }
  return [
    switchRow('window', await switches('window')),
    switchRow('browser', await switches('browser')),
    switchRow(
      'large home',
      await switches('window', heavyUser, 2 * GLANCE_MS),
      await switches('peer', heavyUser),
    ),
    {
      ...switchRow('right after an outside edit', await switches('window', usualUser, 0)),
      ...dryRun,
    },
    {
      work: 'Outside edit to sizes',
      ours: edit.ours,
      ...dryRun,
      target: { atMost: edit.floor + 100, is: 'the floor and 100 ms' },
    },
  ]
}

export const run = () => withSides(rows)

// npm run bench -- [SUITE...]: our times beside opencodex's and the floor, all in one run.
import { readFileSync } from 'node:fs'
import { cpus } from 'node:os'
import { runOffline } from '../support/offline.ts'
import { installOpencodex } from '../support/opencodex.ts'
import { printTable } from './report.ts'

const SUITES = {
  launch: () => import('./launch.ts'),
  window: () => import('./window.ts'),
  typing: () => import('./typing.ts'),
  cli: () => import('./cli.ts'),
  audit: () => import('./audit.ts'),
  proxy: () => import('./proxy.ts'),
  skills: () => import('./skills.ts'),
  sessions: () => import('./sessions.ts'),
  trim: () => import('./trim.ts'),
  tray: () => import('./tray.ts'),
  busy: () => import('./busy.ts'),
  wide: () => import('./wide.ts'),
}

/** In a virtual machine, the time in which the host ran something else. It shows as a hold too. */
const stolenSeconds = () => readFileSync('/proc/stat', 'utf8').split(/\s+/)[8] / 100

const wanted = process.argv.slice(2)
await runOffline(installOpencodex, async () => {
  const rows = []
  for (const name of wanted.length > 0 ? wanted : Object.keys(SUITES)) {
    console.error(`Timing: ${name}`)
    const before = stolenSeconds()
    rows.push(...(await (await SUITES[name]()).run()))
    console.error(`The host took ${(stolenSeconds() - before).toFixed(1)} s from ${name}.`)
  }
  console.log(`${cpus().length} cores of ${cpus()[0].model}, Node ${process.versions.node}\n`)
  printTable(rows)
})

// npm run bench -- [SUITE...]: our times beside opencodex's and the floor, all in one run.
import { spawnSync } from 'node:child_process'
import { cpus } from 'node:os'
import { installOpencodex } from '../support/opencodex.ts'
import { printTable } from './report.ts'

const SUITES = {
  window: () => import('./window.ts'),
  typing: () => import('./typing.ts'),
  cli: () => import('./cli.ts'),
  audit: () => import('./audit.ts'),
  proxy: () => import('./proxy.ts'),
  skills: () => import('./skills.ts'),
  sessions: () => import('./sessions.ts'),
  trim: () => import('./trim.ts'),
}

const wanted = process.argv.slice(2)
if (process.env.BENCH_IS_OFFLINE) {
  const rows = []
  for (const name of wanted.length > 0 ? wanted : Object.keys(SUITES)) {
    console.error(`Timing: ${name}`)
    rows.push(...(await (await SUITES[name]()).run()))
  }
  console.log(`${cpus().length} cores of ${cpus()[0].model}, Node ${process.versions.node}\n`)
  printTable(rows)
} else {
  installOpencodex()
  // opencodex and Codex both call out when they start, so the rest runs with loopback alone.
  const offline = [
    process.getuid() === 0 ? '-n' : '-rn',
    'sh',
    '-c',
    'ip link set lo up && exec "$@"',
    'sh',
  ]
  const { status } = spawnSync(
    'unshare',
    [...offline, process.execPath, ...process.execArgv, ...process.argv.slice(1)],
    {
      stdio: 'inherit',
      env: { ...process.env, BENCH_IS_OFFLINE: '1' },
    },
  )
  process.exitCode = status ?? 1
}

import { spawnSync } from 'node:child_process'

/**
 * opencodex and Codex both call out when they start, so this script runs again with loopback alone,
 * and `work` runs there. `prepare` comes first, with the network.
 */
export async function runOffline(prepare, work) {
  if (process.env.TESTS_ARE_OFFLINE) return work()
  prepare()
  const flags = process.getuid() === 0 ? '-n' : '-rn'
  const script = [process.execPath, ...process.execArgv, ...process.argv.slice(1)]
  const { status } = spawnSync(
    'unshare',
    [flags, 'sh', '-c', 'ip link set lo up && exec "$@"', 'sh', ...script],
    { stdio: 'inherit', env: { ...process.env, TESTS_ARE_OFFLINE: '1' } },
  )
  process.exitCode = status ?? 1
}

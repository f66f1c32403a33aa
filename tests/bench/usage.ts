// `resourceUsage` would count the memory that the bench had when it forked.
const PRINT_USAGE = `import { readFileSync } from 'node:fs'
import { isMainThread } from 'node:worker_threads'
isMainThread && process.on('exit', () => {
  const { user, system } = process.cpuUsage()
  const [, peakKib] = /VmHWM:\\s*(\\d+)/.exec(readFileSync('/proc/self/status', 'utf8'))
  console.error(JSON.stringify({ cpuMs: (user + system) / 1000, peakMb: peakKib / 1024 }))
})`

/** Makes Node say on its way out what it has used. */
export const USAGE_GAUGE = ['--import', `data:text/javascript,${encodeURIComponent(PRINT_USAGE)}`]

export const usageIn = (stderr) => JSON.parse(String(stderr).trim().split('\n').at(-1))

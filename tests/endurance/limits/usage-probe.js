// Loaded into the process under test, to say on its way out what it has used.
import { readFileSync, writeFileSync } from 'node:fs'
import { isMainThread } from 'node:worker_threads'

function report() {
  const { user, system } = process.cpuUsage()
  // `resourceUsage` would count the memory that the parent had when it forked.
  const [, peakKib] = /VmHWM:\s*(\d+)/.exec(readFileSync('/proc/self/status', 'utf8'))
  const used = { cpuSeconds: (user + system) / 1e6, peakMib: peakKib / 1024 }
  writeFileSync(process.env.USAGE_FILE, JSON.stringify(used))
}

if (isMainThread) process.on('exit', report)

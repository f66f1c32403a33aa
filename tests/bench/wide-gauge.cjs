// Loaded before the app: notes each time that its main thread was held, in milliseconds, one a line.
const { appendFileSync } = process.getBuiltinModule('fs')
const { isMainThread } = process.getBuiltinModule('worker_threads')

const BEAT_MS = 2
const NOTED_MS = 10

let last = Date.now()
function beat() {
  const held = Date.now() - last - BEAT_MS
  if (held >= NOTED_MS) appendFileSync(process.env.HOLDS_FILE, `${held}\n`)
  last = Date.now()
}
if (isMainThread) setInterval(beat, BEAT_MS).unref()

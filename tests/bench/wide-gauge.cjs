// Loaded before the app: notes each time that its main thread was held, in milliseconds, one a line.
const { appendFileSync } = process.getBuiltinModule('fs')
const { isMainThread } = process.getBuiltinModule('worker_threads')
const { HOLDS_FILE, TRIAL_HOLD_MS } = process.env

const BEAT_MS = 2
const NOTED_MS = 10

let last = Date.now()
function beat() {
  const held = Date.now() - last - BEAT_MS
  if (held >= NOTED_MS) appendFileSync(HOLDS_FILE, `${held}\n`)
  last = Date.now()
}

// The app's own children are not to be gauged.
delete process.env.NODE_OPTIONS
if (isMainThread) {
  setInterval(beat, BEAT_MS).unref()
  // Proves that the gauge is there and can see a hold.
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, Number(TRIAL_HOLD_MS) + BEAT_MS)
}

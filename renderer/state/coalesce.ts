/**
 * Runs `job` one at a time. Calls made while it runs share one further run, so that work which is
 * asked for faster than it can be done still finishes.
 */
export function coalesce(job: () => Promise<void>): () => Promise<void> {
  let running = Promise.resolve()
  let waiting: Promise<void> | null = null
  return () =>
    (waiting ??= running.then(() => {
      waiting = null
      running = job().catch(reportError)
      return running
    }))
}

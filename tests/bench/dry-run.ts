import { codexBinaries } from '../support/codex.ts'
import { realRequest, startUpstream } from '../support/real-request.ts'

/** From starting Codex in a home that it knows to the arrival of its request, and no further. */
export async function timeBareDryRun(user) {
  const upstream = await startUpstream()
  const start = performance.now()
  const arrived = upstream.first.then(() => performance.now())
  await realRequest(codexBinaries.current, user, { upstream })
  return (await arrived) - start
}

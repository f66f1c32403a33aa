// The latency of the app's proxy while the app does its heaviest work.
import assert from 'node:assert/strict'
import { setTimeout as delay } from 'node:timers/promises'
import { monorepo } from './audit.ts'
import { bodiesOf, overHttp, percentile, startServer, timerFor } from './proxy-client.ts'
import { recordTemplates, writeSessions } from './session-files.ts'
import { APP, inTray, onDesktop, PROXY_URL } from './tray-app.ts'

const BUSY_MS = 3000
const PACE_MS = 4

/** The floor is a process of its own, asked in turn with ours: it shows what busy cores cost. */
async function busyRows(users, desktop, upstream) {
  const user = monorepo(1000, false)
  users.push(user)
  user.write({ 'home/.codex/config.toml': `openai_base_url = "${upstream.url}"\n` })
  writeSessions(user, await recordTemplates(), Array(200).fill(500_000), () => false)
  const target = { project: user.project, model: null, profile: null }
  const floor = await startServer(upstream.url)
  const lines = [PROXY_URL, floor.url].map((url) => overHttp(url, 'thread'))

  async function during(work, timers) {
    const samples = timers.map(() => [])
    const end = performance.now() + BUSY_MS
    let isBusy = true
    const keepWorking = async () => {
      while (performance.now() < end) await work()
    }
    const keepAsking = async (time, index) => {
      while (isBusy) samples[index].push(await delay(PACE_MS * (0.5 + Math.random())).then(time))
    }
    await Promise.all([keepWorking().finally(() => (isBusy = false)), ...timers.map(keepAsking)])
    return (share) => samples.map((times) => percentile(times, share))
  }

  try {
    return await inTray(APP, user, desktop, async ({ ask }) => {
      const call = async (...call) => assert.ifError(await ask('call', ...call))
      const works = {
        'an audit': () => call('audit.read', { target, tokens: true }),
        async 'a session index'() {
          await call('sessions.rebuild', {})
          await call('sessions.list', { project: null, accept: 'current', limit: 200 })
        },
        async 'measuring and counting'() {
          user.write({ 'home/.codex/AGENTS.md': `Rule ${Math.random()}.\n`.repeat(1000) })
          await call('features.read', { target })
        },
      }
      await ask('open')
      const bodies = bodiesOf(100_000, 'thread')
      const timers = await Promise.all(
        lines.map((line, index) => timerFor(line, bodies, `version-${index + 1}`)),
      )
      await during(() => delay(BUSY_MS), timers)
      const atRest = await during(() => delay(BUSY_MS), timers)
      const rows = []
      for (const [name, work] of Object.entries(works)) {
        const busy = await during(work, timers)
        for (const share of [0.5, 0.99]) {
          const [[ours, floor], [rest, floorAtRest]] = [busy(share), atRest(share)]
          const atMost = rest + Math.max(floor - floorAtRest, 0) + 1
          rows.push({
            work: `Proxy in the app, p${share * 100} during ${name}`,
            ...{ ours, floor, floorIs: 'bare proxy beside it' },
            target: { atMost, is: `${rest.toFixed(1)} at rest, the floor's rise and 1` },
          })
        }
      }
      return rows
    })
  } finally {
    for (const line of lines) line.close()
    floor.stop()
  }
}

export const run = () => onDesktop(busyRows)

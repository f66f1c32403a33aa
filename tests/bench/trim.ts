import { execFileSync } from 'node:child_process'
import { join } from 'node:path'
import { launchApp } from '../e2e/support/launch.ts'
import { codexBinaries } from '../support/codex.ts'
import { createScratch, repository } from '../support/scratch.ts'
import { medians } from './report.ts'

const ROUNDS = 3

function userWith(plugins, servers) {
  const names = (count) => Array.from({ length: count }, (_item, index) => `kit${index}`)
  const files = names(plugins).flatMap((name) => {
    const root = `home/.codex/plugins/cache/shop/${name}/1.0.0`
    return [
      [`${root}/.codex-plugin/plugin.json`, `{"name":"${name}"}`],
      [`${root}/skills/task/SKILL.md`, '---\nname: task\ndescription: Does a task.\n---\n'],
    ]
  })
  const config = [
    ...names(plugins).map((name) => `[plugins."${name}@shop"]\nenabled = true\n`),
    ...names(servers).map((name) => `[mcp_servers.${name}]\ncommand = "none"\n`),
  ]
  return createScratch({ ...Object.fromEntries(files), 'home/.codex/config.toml': config.join('') })
}

/** With no process start and no tokenizer to load, which would flatter the ratio. */
async function warmTimes(user) {
  // The window shows no project, so it measures nothing of this target by itself.
  const app = await launchApp({ scratch: user, project: false })
  const target = { project: user.project, model: null, profile: null }
  const time = (name, input) =>
    app.page.evaluate(
      async (args) => {
        const start = performance.now()
        const reply = await window.codexLayers.call(...args)
        if (!reply.ok) throw new Error(reply.error.message)
        return performance.now() - start
      },
      [name, { target, ...input }],
    )
  try {
    await app.page.locator('[data-total-bytes]').waitFor()
    return await medians(ROUNDS, {
      list: (round) => {
        user.write({ 'project/AGENTS.md': `Warm round ${round}.\n` })
        return time('trim.levers', { accept: 'all' })
      },
      // Unlike `stack.read`, this starts no look-ahead that would run into the next list.
      single: () => time('trim.budget', { maxTokens: 0, fresh: true }),
    })
  } finally {
    await app.close()
  }
}

async function rowsFor(label, plugins, servers) {
  const user = userWith(plugins, servers)
  const env = { ...user.env, CODEX_LAYERS_OUT: process.env.CODEX_LAYERS_OUT }
  const launcher = join(repository, 'build/launcher.js')
  const command = (...args) => {
    const start = performance.now()
    const all = [launcher, ...args, '--codex', codexBinaries.current]
    execFileSync(process.execPath, all, { cwd: user.project, env })
    return performance.now() - start
  }
  try {
    command('stack')
    const times = await medians(ROUNDS, {
      list: (round) => {
        // No measurement of an earlier round is of use after this.
        user.write({ 'project/AGENTS.md': `Round ${round}.\n` })
        return command('trim')
      },
      cachedList: () => command('trim'),
      single: () => command('stack', '--fresh'),
    })
    const warm = await warmTimes(user)
    const target = { overFloor: 20 }
    const floor = { floor: times.single, floorIs: '`stack --fresh`' }
    return [
      { work: `\`trim\`, ${label}`, ours: times.list, ...floor, target },
      {
        work: `All levers in a running app, ${label}`,
        ours: warm.list,
        floor: warm.single,
        floorIs: 'one warm measurement',
        target,
      },
      { work: `\`trim\`, ${label}, cached`, ours: times.cachedList, ...floor },
    ]
  } finally {
    user.remove()
  }
}

export async function run() {
  return [
    ...(await rowsFor('stock home', 0, 0)),
    ...(await rowsFor('15 plugins and 15 servers', 15, 15)),
  ]
}

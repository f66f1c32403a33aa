import { execFileSync } from 'node:child_process'
import { appendFileSync } from 'node:fs'
import { join } from 'node:path'
import { codexBinaries } from '../support/codex.ts'
import { repository } from '../support/scratch.ts'
import { timeBareDryRun } from './dry-run.ts'
import { medians, timed } from './report.ts'
import { heavyUser, usualUser } from './users.ts'

const ROUNDS = 9

/** Both sides get the scratch user's few variables; NODE_EXTRA_CA_CERTS would flatter the ratio. */
function node(user, ...args) {
  const env = { ...user.env, CODEX_LAYERS_OUT: process.env.CODEX_LAYERS_OUT }
  return timed(() => execFileSync(process.execPath, args, { cwd: user.project, env }))
}

function command(user, ...args) {
  return node(
    user,
    join(repository, 'build/launcher.js'),
    ...args,
    '--codex',
    codexBinaries.current,
  )
}

async function rowsFor(make, suffix) {
  const [user, plain] = [make('http://127.0.0.1:9/v1'), make('http://127.0.0.1:9/v1')]
  try {
    await command(user, 'stack')
    const times = await medians(ROUNDS, {
      node: () => node(user, '-e', '0'),
      dryRun: () => timeBareDryRun(plain),
      help: () => command(user, '--help'),
      changed: (round) => {
        appendFileSync(join(user.codexHome, 'AGENTS.md'), `Rule ${round}.\n`)
        return command(user, 'stack')
      },
      cached: () => command(user, 'stack'),
      set: (round) => command(user, 'set', 'permissions', round % 2 ? 'on' : 'off'),
    })
    const bare = { floor: times.node, floorIs: '`node -e 0`' }
    const measuring = { floor: times.node + times.dryRun, floorIs: 'Node and a bare dry run' }
    const target = {
      atMost: 3 * times.node + 1.5 * times.dryRun,
      is: '3x Node and 1.5 dry runs',
    }
    const help = { work: '`--help`', ours: times.help, ...bare, target: { overFloor: 2 } }
    return [
      ...(suffix ? [] : [help]),
      { work: `\`stack\`, cached${suffix}`, ours: times.cached, ...bare, target: { overFloor: 3 } },
      { work: `\`stack\`, after an edit${suffix}`, ours: times.changed, ...measuring, target },
      { work: `\`set\`, to a new prompt${suffix}`, ours: times.set, ...measuring },
    ]
  } finally {
    user.remove()
    plain.remove()
  }
}

export async function run() {
  return [...(await rowsFor(usualUser, '')), ...(await rowsFor(heavyUser, ', large home'))]
}

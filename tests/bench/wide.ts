// Every remaining action, at three sizes. WIDE=PATTERN keeps those whose name matches, as in
// `WIDE='large, window, skills: bulk' npm run bench -- wide`.
import { recordTemplates } from './session-files.ts'
import { COMMANDS, IN_PAGE } from './wide-actions.ts'
import { timeCommands, timeInPage } from './wide-timing.ts'
import { SIZES, wideUser } from './wide-users.ts'

/** `serve` differs from the window in its transport, so it takes the groups with large replies. */
const { prompt, project, skills, sessions } = IN_PAGE
/** The command line is first, so that it is the one to build the session index. */
const HOSTS = { command: COMMANDS, window: IN_PAGE, serve: { prompt, project, skills, sessions } }
const HOLDS = { renderer: 'the renderer', main: 'the main process' }
const GROWTHS = { ms: 'time', peakMb: 'memory' }

const wanted = new RegExp(process.env.WIDE ?? '')

/** An action needs those before it in its group, and those after it put the files back. */
function groupsFor(size, host) {
  return Object.fromEntries(
    Object.entries(HOSTS[host]).filter(([group, actions]) =>
      Object.keys(actions).some((name) => wanted.test(`${size}, ${host}, ${group}: ${name}`)),
    ),
  )
}

async function timeSize(size, templates) {
  const hosts = Object.keys(HOSTS).filter((host) => Object.keys(groupsFor(size, host)).length > 0)
  if (hosts.length === 0) return []
  const user = wideUser(SIZES[size], templates)
  const results = []
  try {
    for (const host of hosts) {
      const groups = groupsFor(size, host)
      const timed =
        host === 'command' ? timeCommands(user, groups) : await timeInPage(user, host, groups)
      for (const [action, figures] of Object.entries(timed))
        results.push({ size, work: `${host}, ${action}`, host, action, figures })
    }
  } finally {
    user.remove()
  }
  return results.filter(({ work }) => wanted.test(`${size}, ${work}`))
}

function printAll(results) {
  const cell = ({ figures }) => Object.values(figures).map(Math.round).join(' / ')
  console.log('Commands: ms / peak MB. Pages: ms / longest hold of the renderer / of main.')
  console.table(
    Object.fromEntries(
      [...Map.groupBy(results, ({ work }) => work)].map(([work, sizes]) => [
        work,
        Object.fromEntries(sizes.map((result) => [result.size, cell(result)])),
      ]),
    ),
  )
}

const worstOf = (rows) => rows.toSorted((a, b) => b.ours - a.ours).slice(0, 1)

function longestHolds(results) {
  const inPages = results.filter(({ host }) => host !== 'command')
  return [...Map.groupBy(inPages, ({ size, host }) => `${size}, ${host}`)].flatMap(([where, all]) =>
    Object.entries(HOLDS).flatMap(([side, name]) =>
      worstOf(
        all.map(({ action, figures }) => ({
          work: `Longest hold of ${name}, ${where} (${action})`,
          ours: figures[side],
          target: { atMost: 50 },
        })),
      ),
    ),
  )
}

function steepestGrowths(results) {
  const pairs = [...Map.groupBy(results, ({ work }) => work).values()].filter(
    ([usual, tenTimes]) => usual.size === 'usual' && tenTimes?.size === 'ten times',
  )
  return Object.entries(GROWTHS).flatMap(([figure, name]) =>
    worstOf(
      pairs
        .filter(([usual]) => figure in usual.figures)
        .map(([usual, tenTimes]) => ({
          work: `Steepest growth of ${name} at ten times the size (${usual.work})`,
          ours: tenTimes.figures[figure] / usual.figures[figure],
          unit: 'times',
          target: { atMost: 10 },
        })),
    ),
  )
}

export async function run() {
  const templates = await recordTemplates()
  const results = []
  for (const size of Object.keys(SIZES)) results.push(...(await timeSize(size, templates)))
  printAll(results)
  return [...longestHolds(results), ...steepestGrowths(results)]
}

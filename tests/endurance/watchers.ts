/** An hour of outside changes, one a second, played as fast as the app takes them. */
import assert from 'node:assert/strict'
import { randomUUID } from 'node:crypto'
import { once } from 'node:events'
import { appendFileSync, readdirSync, readFileSync, renameSync, rmSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { setTimeout as delay } from 'node:timers/promises'
import { isDeepStrictEqual } from 'node:util'
import { MEMORY_GAUGE } from '../support/command.ts'
import { createScratch } from '../support/scratch.ts'
import { recordSession } from '../support/sessions.ts'
import { CONFIG, count, GLOBAL, numbered, serve, skillFiles, skillPath, until } from './support.ts'

const EVENTS = 3600
const ROUNDS = 12
/** By then the code is loaded and compiled, and the caches in memory are full. */
const WARM_ROUNDS = 4
const MAX_PAUSE_MS = 80
const HEAP_SLACK_BYTES = 2 * 1024 * 1024
const QUIET_MS = 1500
const FAIR_REFUSALS = ['cancelled', 'invalid-toml']
const PROJECTS = numbered('project', 5)
const PASSING_SKILLS = numbered('passing', 12)

/** What the page asks for when each topic is announced. */
const READINGS = {
  prompt: (target) => ['stack.read', { target, accept: 'current' }],
  instructions: () => ['layers.read', {}],
  skills: (target) => ['skills.read', { target }],
  hooks: (target) => ['hooks.read', { target }],
  audit: (target) => ['audit.read', { target, watch: true }],
  sessions: () => ['sessions.list', { project: null, accept: 'current' }],
}

export async function run({ random, scaled, problems }) {
  const user = createScratch({ [CONFIG]: '', ...skillFiles(['lasting']) })
  for (const name of PROJECTS)
    user.write({ [`${name}/.git/HEAD`]: 'ref: refs/heads/main\n', [`${name}/a/AGENTS.md`]: name })
  const session = await recordSession(user, ['Hello.'])
  const app = await serve(user, { nodeArgs: MEMORY_GAUGE })
  const figures = { events: {}, readings: {} }
  const rounds = []
  try {
    const page = followAsPage(app, user, figures.readings, problems)
    const world = worldOf(user, session, page, random)
    await page.open(PROJECTS[0])
    for (let round = 0; round < ROUNDS; round++) {
      for (let left = scaled(EVENTS / ROUNDS); left > 0; left--) {
        const kind = random.pick(world.kinds)
        await world.events[kind]()
        count(figures.events, kind)
        await delay(random.below(MAX_PAUSE_MS))
      }
      await world.backToStart()
      await checkWatchesLive(world, page, `mark-${round}`)
      rounds.push(await gauge(app, page))
    }
  } finally {
    const { stderr } = await app.stop()
    if (stderr) problems.push(stderr)
    user.remove()
  }
  console.table(rounds)
  // The least of several rounds, since work that is ahead of the user comes and goes.
  const least = (name, some) => Math.min(...some.map((round) => round[name]))
  for (const name of Object.keys(rounds[0])) {
    const early = least(name, rounds.slice(WARM_ROUNDS - 1, WARM_ROUNDS + 1))
    const late = least(name, rounds.slice(-2))
    if (late > early + (name === 'heapBytes' ? HEAP_SLACK_BYTES : 0))
      problems.push(`${name} grew from ${early} to ${late}`)
  }
  return figures
}

/** Reads a topic again when it is announced, and only then. */
function followAsPage(app, { root }, readings, problems) {
  const busy = new Map()
  const page = { shown: {}, isIdle: () => busy.size === 0 }
  async function refresh(topic) {
    if (busy.has(topic)) return busy.set(topic, 'again')
    do {
      busy.set(topic, 'once')
      const reply = await app.send(...READINGS[topic]({ ...GLOBAL, project: page.folder }))
      count(readings, topic)
      if (reply?.ok) page.shown[topic] = JSON.stringify(reply.value)
      else if (reply && !FAIR_REFUSALS.includes(reply.error.code))
        problems.push(reply.error.message)
    } while (busy.get(topic) === 'again')
    busy.delete(topic)
  }
  for (const topic of Object.keys(READINGS))
    app.announcements.on(topic === 'skills' ? 'prompt' : topic, () => refresh(topic))
  page.open = async (project) => {
    Object.assign(page, { project, folder: join(root, project) })
    const target = { ...GLOBAL, project: page.folder }
    await Promise.all([
      app.call('settings.write', { target }),
      app.call('sessions.watch'),
      ...['stack', 'hooks'].map((area) => app.call(`${area}.watch`, { target })),
    ])
    for (const topic of Object.keys(READINGS)) void refresh(topic)
  }
  return page
}

function worldOf(user, session, page, random) {
  const text = readFileSync(session.path, 'utf8')
  const lastLine = `${text.trimEnd().split('\n').at(-1)}\n`
  const remove = (name) => rmSync(join(user.root, name), { recursive: true, force: true })
  const saveByRename = (name, content) => {
    user.write({ [`${name}.tmp`]: content })
    renameSync(join(user.root, `${name}.tmp`), join(user.root, name))
  }
  const addSession = () => {
    const id = randomUUID()
    const day = `home/.codex/sessions/2026/01/0${1 + random.below(9)}`
    user.write({
      [`${day}/rollout-2026-01-01T00-00-00-${id}.jsonl`]: text.replaceAll(session.id, id),
    })
    return id
  }
  const events = {
    edit: () => user.write({ [`${page.project}/AGENTS.md`]: `Rule ${random.word()}.\n` }),
    'atomic save': () => saveByRename('home/.codex/AGENTS.md', `Rule ${random.word()}.\n`),
    'config save': () => saveByRename(CONFIG, `developer_instructions = "${random.word()}"\n`),
    'broken config': () => user.write({ [CONFIG]: 'half = [' }),
    'skill added': () => user.write(skillFiles([random.pick(PASSING_SKILLS)])),
    'skill removed': () => remove(dirname(skillPath(random.pick(PASSING_SKILLS)))),
    'session grown': () => appendFileSync(session.path, lastLine),
    'session added': addSession,
    'project switch': () => page.open(random.pick(PROJECTS)),
  }
  const rare = ['project switch', 'broken config']
  const usual = Object.keys(events).filter((kind) => !rare.includes(kind))
  return {
    events,
    kinds: [...rare, ...usual, ...usual, ...usual],
    addSession,
    write: user.write,
    /** The same folders as at the end of every other round, so that the counts can be compared. */
    async backToStart() {
      await page.open(PROJECTS[0])
      events['config save']()
      for (const name of PASSING_SKILLS) remove(dirname(skillPath(name)))
      remove('home/.codex/sessions/2026/01')
    },
  }
}

/** A watch that has died would leak nothing, so each must still bring news. */
async function checkWatchesLive({ write, addSession }, page, mark) {
  await until('the page to rest', page.isIdle)
  await delay(QUIET_MS)
  write({
    [`${page.project}/AGENTS.md`]: `${mark}.\n`,
    [skillPath('lasting')]: `---\nname: lasting\ndescription: Use for ${mark}!\n---\nSteps.\n`,
  })
  const news = { prompt: `${mark}.`, skills: `${mark}!`, sessions: addSession() }
  for (const [topic, text] of Object.entries(news))
    await until(`${topic} to show ${text}`, () => page.shown[topic].includes(text))
}

async function gauge({ pid, lines }, page) {
  let counts
  await until('the app to rest', async () => {
    const earlier = countsOf(pid)
    await delay(QUIET_MS)
    counts = countsOf(pid)
    // Measuring ahead of the user goes on after the page has its answers.
    return page.isIdle() && counts.children === 0 && isDeepStrictEqual(counts, earlier)
  })
  assert(process.kill(pid, 'SIGUSR2'))
  const { heapUsed, arrayBuffers } = JSON.parse((await once(lines, 'line'))[0])
  return { heapBytes: heapUsed + arrayBuffers, ...counts }
}

function countsOf(pid) {
  const textsOf = (folder, suffix) =>
    readdirSync(`/proc/${pid}/${folder}`).map((name) => {
      try {
        return readFileSync(`/proc/${pid}/${folder}/${name}${suffix}`, 'utf8')
      } catch {
        // It has closed or ended since the listing.
        return ''
      }
    })
  const [descriptors, threads] = [textsOf('fdinfo', ''), textsOf('task', '/children')]
  return {
    watches: descriptors.join('').split('inotify wd:').length - 1,
    descriptors: descriptors.length,
    threads: threads.length,
    children: threads.join(' ').split(' ').filter(Boolean).length,
  }
}

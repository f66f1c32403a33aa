/** SIGKILL inside the write path, again and again, with a full check after each. */
import assert from 'node:assert/strict'
import { watch } from 'node:fs'
import { createScratch } from '../support/scratch.ts'
import { Ledger, LEFTOVERS } from './ledger.ts'
import { anyWrite, flipSwitch, SETUPS, SKILLS } from './mixed-writes.ts'
import { CONFIG, count, GLOBAL, NO_CODEX, serve, skillFiles, valueOf } from './support.ts'

const KILLS = 1000
const USERS = 2
/** Measuring takes most of a write's time, so only some processes have a Codex. */
const CODEX_ONE_IN = 4
/** A write stirs the Codex home about this often, so most kills fall in the first write aimed at. */
const EVENTS_IN_A_WRITE = 26
const EVENTS_IN_A_RECOVERY = 20
const MAX_DELAY_MICROSECONDS = 1000
const FAIR_SAMPLE = 20
const FAIR_REFUSALS = ['undo-conflict', 'already-undone']

const OWN_CONFIG = `# Written by hand, with   odd spacing.
model_reasoning_effort   =   'high'   # kept

[tui]
animations = false # 한국어

[projects."/work/a b"]
trust_level = "trusted"
`

export async function run({ random, scaled, problems }) {
  const figures = { kills: 0, left: {}, killedDuring: {}, killedWrites: {}, acknowledged: 0 }
  const users = Array.from({ length: USERS }, (_, number) =>
    killRepeatedly(random.branch(number), scaled(KILLS / USERS), figures),
  )
  await Promise.allSettled(users)
  await Promise.all(users)
  if (figures.kills >= FAIR_SAMPLE && figures.left.journal < figures.kills / 4)
    problems.push('Too few kills landed inside the write path')
  return figures
}

async function killRepeatedly(random, kills, figures) {
  const user = createScratch({
    [CONFIG]: OWN_CONFIG,
    'home/.codex/AGENTS.md': 'Be brief.\n',
    ...skillFiles(SKILLS),
  })
  const ledger = new Ledger(user)
  const saved = {}
  const state = () => ({ random, root: user.root, saved, ...ledger })
  let app
  let unsettled = []

  function settle() {
    ledger.settle(unsettled)
    for (const { reply, isKept } of unsettled) {
      if (reply) figures.acknowledged += Number(isKept)
      else count(figures.killedWrites, isKept ? 'kept' : 'taken back')
    }
    unsettled = []
  }

  /** False when the process was killed first. */
  async function attempt(write, aim) {
    const reply = await app.send(write.name, write.input)
    unsettled.push({ ...write, reply })
    if (reply && !FAIR_REFUSALS.includes(reply.error?.code)) valueOf(reply)
    if (!reply || aim?.hasFired) return false
    settle()
    if (reply.value?.changeId) ledger.checkIsTidy()
    return true
  }

  /** Gives the name of the call that the kill fell in. */
  async function liveAndDie(hasCodex) {
    const isPending = (await app.call('journal.read')) !== null
    if (isPending && random.oneIn(4)) {
      const aim = aimAt(app, user, random, EVENTS_IN_A_RECOVERY)
      const reply = await app.send('journal.recover').finally(aim.stop)
      if (aim.hasFired) return 'journal.recover'
      valueOf(reply)
      settle()
    } else if (isPending && random.oneIn(3)) {
      await app.call('journal.recover')
      settle()
    }
    // Where nothing has recovered yet, this write must do so by itself.
    assert(await attempt(flipSwitch({ ...state(), files: ledger.onDisk() })), 'The app died')
    const aim = aimAt(app, user, random, EVENTS_IN_A_WRITE)
    try {
      for (;;) {
        const write = anyWrite(state(), hasCodex)
        if (await attempt(write, aim)) continue
        assert(aim.hasFired, `The app died by itself in ${write.name}`)
        return write.name
      }
    } finally {
      aim.stop()
    }
  }

  try {
    app = await serve(user, { codex: NO_CODEX })
    for (const name of SETUPS) {
      const layers = [{ title: name, body: `The ${name} layer.`, enabled: true }]
      await attempt({ name: 'layers.add', input: { target: GLOBAL, layers }, holds: () => true })
      await attempt(flipSwitch(state()))
      await app.call('setup.save', { name })
      saved[name] = ledger.files
    }
    await app.stop()
    for (let done = 0; done < kills; done++) {
      const hasCodex = random.oneIn(CODEX_ONE_IN)
      app = await serve(user, hasCodex ? {} : { codex: NO_CODEX })
      count(figures.killedDuring, await liveAndDie(hasCodex))
      await app.ended
      const { paths, isHalfway } = ledger.checkAfterKill()
      for (const [kind, pattern] of Object.entries(LEFTOVERS))
        count(
          figures.left,
          kind,
          paths.some((path) => pattern.test(path)),
        )
      count(figures.left, 'some files old, some new', isHalfway)
      if (++figures.kills % 100 === 0) console.error(`${figures.kills} kills`)
    }
    app = await serve(user)
    assert(await attempt(flipSwitch({ ...state(), files: ledger.onDisk() })), 'The app died')
  } finally {
    await app?.stop()
    user.remove()
  }
}

/** Kills from outside, a moment after a random one of the next events in the Codex home. */
function aimAt({ pid }, { codexHome }, random, events) {
  // Little time passes between the renames of one change, so some kills wait for the first.
  const isAtRename = random.oneIn(3)
  let eventsLeft = isAtRename ? 1 : 1 + random.below(events)
  const delayMs = isAtRename ? 0 : random.below(MAX_DELAY_MICROSECONDS) / 1000
  const aim = { hasFired: false, stop: () => watcher.close() }
  const watcher = watch(codexHome, (_event, name) => {
    if ((isAtRename && !/\.(toml|json)$/.test(name)) || --eventsLeft !== 0) return
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, delayMs)
    aim.hasFired = process.kill(pid, 'SIGKILL')
  })
  return aim
}

/** Every database, harmed in every way, with the app closed and with it running. */
import assert from 'node:assert/strict'
import { cpSync, readdirSync, readFileSync, rmSync, truncateSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { createUser, STORES } from './stores.ts'
import { count, NO_CODEX, runCommand, serve } from './support.ts'

const PAGE_BYTES = 4096

/** `isPlain` harm cannot go unnoticed. The rest may fall on pages that nothing reads. */
const HARMS = {
  deleted: { isDeletion: true, apply: (path) => rmSync(path) },
  'deleted with its log': {
    isDeletion: true,
    apply: (path) => ['', '-wal', '-shm'].forEach((end) => rmSync(path + end, { force: true })),
  },
  emptied: { isPlain: true, apply: (path) => truncateSync(path) },
  truncated: { isPlain: true, apply: (path, bytes) => truncateSync(path, bytes.length / 2 - 99) },
  garbage: {
    isPlain: true,
    apply: (path, bytes, random) => writeFileSync(path, random.bytes(bytes.length)),
  },
  'zeroed in the middle': {
    apply(path, bytes, random) {
      const start = PAGE_BYTES * (1 + random.below(bytes.length / PAGE_BYTES - 1))
      writeFileSync(path, bytes.fill(0, start, start + PAGE_BYTES))
    },
  },
  // A long value ends on a page that SQLite itself cannot check.
  'zeroed at the end': {
    apply: (path, bytes) => writeFileSync(path, bytes.fill(0, bytes.length - PAGE_BYTES)),
  },
}

export async function run({ random, scaled, problems }) {
  const outcomes = {}
  for (const [name, store] of Object.entries(STORES)) {
    const user = await createUser()
    const sound = await fill(store, user, random)
    const cases = Object.keys(HARMS).flatMap((harm) => [`${harm}, closed`, `${harm}, running`])
    outcomes[name] = {}
    for (const title of random.some(cases, scaled(cases.length))) {
      const [harm, when] = title.split(', ')
      const trial = { store, user, harm: HARMS[harm], random: random.branch(name + title) }
      rmSync(user.dataHome, { recursive: true })
      cpSync(sound, user.dataHome, { recursive: true })
      await harmAndGoOn(trial, when === 'running').then(
        (outcome) => count(outcomes[name], outcome),
        (error) => problems.push(`${name}, ${title}: ${error.message.slice(0, 300)}`),
      )
    }
    user.remove()
  }
  return outcomes
}

const codexFor = (store) => (store === STORES.cache ? undefined : NO_CODEX)

/** Gives a copy of the data folder to start each trial from. */
async function fill(store, user, random) {
  const app = await serve(user, { codex: codexFor(store) })
  const context = { user, random, call: app.call }
  try {
    await store.add?.(context)
    await store.add?.(context)
    await store.read(context)
  } finally {
    await app.stop()
  }
  const copy = join(user.root, 'sound')
  cpSync(user.dataHome, copy, { recursive: true })
  return copy
}

async function harmAndGoOn({ store, user, harm, random }, isRunning) {
  const codex = codexFor(store)
  let app = await serve(user, { codex })
  const context = { user, random, call: (...request) => app.call(...request) }
  const restart = async (between) => {
    assert.equal((await app.stop()).stderr, '')
    between?.()
    app = await serve(user, { codex })
  }
  const filesLike = (pattern) =>
    readdirSync(user.dataHome)
      .filter((name) => pattern.test(name))
      .map((name) => join(user.dataHome, name))
  // The one call that meets the damage may be refused for what has just gone with it.
  const read = () =>
    store.read(context).catch((error) => {
      if (!/^no-such-/.test(error.message)) throw error
      return store.read(context)
    })
  try {
    // The file itself holds the earlier ones, and its log will hold this one.
    await store.add?.(context)
    const before = await read()
    assert(before.length > 0, 'There is nothing to lose')

    const [path] = filesLike(store.file)
    let harmed
    const doHarm = () => {
      harm.apply(path, readFileSync(path), random)
      harmed = harm.isDeletion ? null : readFileSync(path)
    }
    await (isRunning ? doHarm() : restart(doHarm))

    const command = await runCommand(user, store.command, codex)
    assert(command.status === 0 || /no change \d/.test(command.stderr), command.stderr)
    const after = await read()
    if (!store.add) {
      assert.deepEqual(after, before, 'The cache gave another answer')
      await restart()
      assert.deepEqual(await read(), before, 'The cache gave another answer after a restart')
      assert.deepEqual(filesLike(/damaged/), [])
      return 'same answers'
    }

    await store.add(context)
    const added = (await read()).filter((item) => !after.includes(item))
    assert.equal(added.length, 1, 'A new write did not land')
    await restart()
    const last = await read()
    assert(last.includes(added[0]), 'A write made after the damage was lost')
    const setAside = filesLike(/\.damaged-\d+$/)
    if (harm.isDeletion) return 'begun anew'
    if (setAside.length === 0) {
      assert.deepEqual(after, before, 'Records changed or vanished, and nothing was set aside')
      assert(isRunning || !harm.isPlain, 'The damage went unnoticed')
      return 'nothing lost'
    }

    assert.equal(setAside.length, 1)
    // While the app runs, SQLite may still move sound pages from the log into the file.
    if (!isRunning && harm.isPlain)
      assert(readFileSync(setAside[0]).equals(harmed), 'It was altered')
    const told = await app.call('damage.read')
    assert.deepEqual(
      told.map((notice) => notice.path),
      setAside,
      'The window is not told',
    )
    const { stderr } = command.stderr ? command : await runCommand(user, store.command, codex)
    assert(stderr.includes(setAside[0]), 'The command does not tell')
    return 'set aside and told'
  } finally {
    await app.stop()
  }
}

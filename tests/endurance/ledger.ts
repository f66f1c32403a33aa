/** What the user's files should hold: how they began, with the history played over them. */
import assert from 'node:assert/strict'
import { readdirSync } from 'node:fs'
import { relative } from 'node:path'
import { History } from '../../main/changes/history.ts'
import { findHomes } from '../../main/platform/homes.ts'
import { configOf, layersOf } from './mixed-writes.ts'
import { CONFIG, filesBelow } from './support.ts'

export const LEFTOVERS = {
  journal: /codex-layers\.journal$/,
  'temporary file': /\.codex-layers-|\.journal\.new$/,
  lock: /\.lock(\.takeover)*$/,
}

const isLeftover = (path) => Object.values(LEFTOVERS).some((pattern) => pattern.test(path))

export class Ledger {
  entries = []
  files
  #user
  #ownLines

  constructor(user) {
    this.#user = user
    this.files = this.onDisk()
    this.#ownLines = this.files[CONFIG].split('\n').filter(Boolean)
  }

  onDisk() {
    return filesBelow(this.#user, this.#user.home)
  }

  /** Even before recovery, each file is whole and Codex could start. */
  checkAfterKill() {
    const files = this.onDisk()
    const journal = files['home/.codex/codex-layers.journal']?.split('\n')[1]
    const steps = journal ? JSON.parse(journal).steps : []
    for (const { path, before, after } of steps)
      assert([before, after].includes(files[this.#name(path)] ?? null), `${path} is half written`)
    this.#checkConfig(files)
    const landed = steps.filter(({ path, after }) => (files[this.#name(path)] ?? null) === after)
    return { paths: Object.keys(files), isHalfway: landed.length % (steps.length || 1) !== 0 }
  }

  /**
   * Plays the new history entries, which must be those of `writes`, and compares with the disk.
   * A write with no `reply` was killed, so it may or may not be there.
   */
  settle(writes) {
    const added = this.#newEntries()
    const acknowledged = writes.map(({ reply }) => reply?.value?.changeId)
    for (const write of writes) {
      const entry = write.reply ? write.reply.value?.changeId : added[0]?.id
      const isKept = write.reply ? !!entry : !!entry && !acknowledged.includes(entry)
      if (isKept) {
        assert.equal(added[0]?.id, entry, `${write.name} is missing from the history`)
        this.#play(added.shift())
      }
      const isDue = isKept || write.reply?.ok
      if (isDue) assert(write.holds(this.files, this.entries.at(-1)), `${write.name} was lost`)
      write.isKept = isKept
    }
    assert.deepEqual(added, [], 'The history holds a change that nobody made')

    const files = Object.entries(this.onDisk()).filter(([path]) => !isLeftover(path))
    assert.deepEqual(Object.fromEntries(files), this.files, 'The files and the history disagree')
    this.#checkConfig(this.files)
    const bodies = layersOf(this.files).flatMap(({ enabled, body }) => (enabled ? [body] : []))
    assert.equal(configOf(this.files).developer_instructions ?? '', bodies.join('\n\n'))
  }

  checkIsTidy() {
    assert.deepEqual(Object.keys(this.onDisk()).filter(isLeftover), [], 'Files are stuck')
    const damaged = readdirSync(this.#user.dataHome).filter((name) => name.includes('.damaged-'))
    assert.deepEqual(damaged, [], 'A kill damaged a database')
  }

  #checkConfig(files) {
    const base = configOf(files).model_instructions_file
    assert(!base || this.#name(base) in files, 'config.toml names a missing base prompt')
    const ownLines = files[CONFIG].split('\n').filter((line) => this.#ownLines.includes(line))
    assert.deepEqual(ownLines, this.#ownLines, "The user's own lines changed")
  }

  #newEntries() {
    const history = new History(findHomes(this.#user.env))
    try {
      const all = history.list({ limit: Number.MAX_SAFE_INTEGER }).reverse()
      assert(all.length >= this.entries.length, 'The history has lost entries')
      return all
        .slice(this.entries.length)
        .map((entry) => ({ ...entry, steps: history.steps(entry.id) }))
    } finally {
      history.close()
    }
  }

  #play({ steps, ...entry }) {
    const files = { ...this.files }
    for (const { path, before, after } of steps) {
      const name = this.#name(path)
      assert.equal(before, files[name] ?? null, `"${entry.summary}" began from a half write`)
      if (after === null) delete files[name]
      else files[name] = after
    }
    this.files = files
    this.entries.push(entry)
  }

  #name(path) {
    return relative(this.#user.root, path)
  }
}

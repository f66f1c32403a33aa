/** The window, the command line, opencodex and Codex, all writing one config.toml. */
import assert from 'node:assert/strict'
import { execFile } from 'node:child_process'
import { EventEmitter, once } from 'node:events'
import { readFileSync, watch } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as delay } from 'node:timers/promises'
import { promisify } from 'node:util'
import { parse } from 'smol-toml'
import { launchApp } from '../e2e/support/launch.ts'
import { startConversation } from '../support/conversation.ts'
import { opencodexScript } from '../support/opencodex.ts'
import { createScratch } from '../support/scratch.ts'
import { startMockUpstream } from '../support/upstream.ts'
import { CONFIG, count, GLOBAL, numbered, runCommand, skillFiles, skillPath } from './support.ts'

const WRITES_EACH = 20
/** Layers are two files in one change, and there can be only 32. */
const LAYER_ONE_IN = 5
const MAX_PAUSE_MS = 300
const MAX_CODEX_PAUSE_MS = 1500
const MAX_AIM_MS = 10
const OWN_LINE = "model_reasoning_effort  =  'high' # kept"
/** A write that is refused is not acknowledged. Only Codex, which takes no lock, can cause these. */
const REFUSALS_BESIDE_CODEX = /^(overtaken|needs-repair)|keeps changing|codex-layers repair/

/**
 * A lost write does not say who lost it. So beside the round with everyone, there is one in which
 * all take the lock, and one in which only our writers could lose a write of Codex's.
 */
const ROUNDS = [
  { others: ['opencodex'], mustKeep: ['window', 'command', 'opencodex'] },
  { others: ['codex'], mustKeep: ['codex'] },
  { others: ['opencodex', 'codex'], mustKeep: [] },
]

export async function run({ random, scaled, problems }) {
  const rows = []
  for (const { others, mustKeep } of ROUNDS) {
    const round = `with ${others.join(' and ')}`
    const { results, reads } = await writeAtOnce(others, random, scaled(WRITES_EACH))
    for (const { writer, acknowledged, lost, refused } of results) {
      rows.push({ round, writer, acknowledged, lost: lost.length, refused, reads })
      if (acknowledged === 0) problems.push(`${round}: ${writer} never got to write`)
      if (mustKeep.includes(writer) && lost.length > 0)
        problems.push(`${round}: lost ${lost.join(', ')}`)
    }
  }
  console.table(rows)
  return { acknowledged: rows.reduce((sum, row) => sum + row.acknowledged, 0) }
}

async function writeAtOnce(others, random, writes) {
  const names = { window: numbered('window', writes), command: numbered('command', writes) }
  const user = createScratch({
    [CONFIG]: `${OWN_LINE}\n`,
    ...skillFiles([...names.window, ...names.command]),
  })
  const ended = new AbortController()
  const app = await launchApp({ scratch: user, host: 'electron', project: false })
  const through = {
    window: (name, isLayer) => writeInWindow(app.page, user, name, isLayer),
    command: (name, isLayer) => writeByCommand(user, name, isLayer),
  }
  const writeAll = async (writer) => {
    const choices = random.branch(writer)
    const result = { writer, marks: [], refused: 0 }
    for (const [at, name] of names[writer].entries()) {
      await delay(choices.below(MAX_PAUSE_MS))
      const isLayer = at % LAYER_ONE_IN === 1
      const refusal = await through[writer](name, isLayer)
      if (refusal === null) result.marks.push(isLayer ? `<${name}>` : `${name}/SKILL.md`)
      else if (others.includes('codex') && REFUSALS_BESIDE_CODEX.test(refusal))
        count(result, 'refused')
      else assert.fail(`${writer} was refused: ${refusal}`)
    }
    return result
  }
  try {
    const ours = Promise.all(Object.keys(through).map(writeAll)).finally(() => ended.abort())
    const theirs = others.map((name) => OTHERS[name](user, random.branch(name), ended.signal))
    const all = [keepReading(user, ended.signal), ours, ...theirs]
    await Promise.allSettled(all)
    const [reads, ...results] = await Promise.all(all)
    assert.deepEqual(app.problems, [])
    const config = readFileSync(user.configPath, 'utf8')
    return {
      reads,
      results: results.flat().map(({ marks, ...result }) => ({
        ...result,
        acknowledged: marks.length,
        lost: marks.filter((mark) => !config.includes(mark)),
      })),
    }
  } finally {
    await app.close()
    user.remove()
  }
}

/** Through the page's own bridge, so that each write can leave a mark of its own. */
async function writeInWindow(page, { root }, name, isLayer) {
  const [call, input] = isLayer
    ? ['layers.add', { layers: [{ title: name, body: `<${name}>`, enabled: true }] }]
    : ['skills.enable', { paths: [join(root, skillPath(name))], enabled: false }]
  const { error } = await page.evaluate(
    (request) => window.codexLayers.call(...request),
    [call, { ...input, target: GLOBAL }],
  )
  return error ? `${error.code}: ${error.message}` : null
}

async function writeByCommand(user, name, isLayer) {
  user.write({ 'project/layer.md': `<${name}>` })
  const { status, stderr } = await runCommand(
    user,
    isLayer ? ['layer', 'add', '--title', name, '--file', 'layer.md'] : ['skills', 'disable', name],
  )
  return status === 0 ? null : stderr
}

/** As Codex would at any start. */
async function keepReading({ configPath }, ended) {
  for (let reads = 1; ; reads++) {
    const text = readFileSync(configPath, 'utf8')
    parse(text)
    assert(text.includes(OWN_LINE), `The user's own line is gone from:\n${text}`)
    if (ended.aborted) return reads
    await delay(2)
  }
}

const OTHERS = {
  /** Its server takes writes only from its dashboard, so this calls the module behind that. */
  async opencodex(user, random, ended) {
    const script = `
      const result = { writer: 'opencodex', marks: [], refused: 0 }
      let isEnded = false
      process.stdin.on('end', () => (isEnded = true)).resume()
      for (const pause of ${JSON.stringify(Array.from({ length: 3000 }, () => random.below(MAX_PAUSE_MS)))}) {
        if (isEnded) break
        await Bun.sleep(pause)
        const { custom, revision } = ocx.readPromptLayers()
        const mark = '<o' + result.marks.length + '>'
        const body = (custom.find(({ id }) => id === 'ocxocx')?.body ?? '') + mark
        const own = { id: 'ocxocx', title: 'Theirs', body, enabled: true }
        const layers = [...custom.filter(({ id }) => id !== own.id), own]
        if (ocx.writeCustomLayers(layers, revision).ok) result.marks.push(mark)
        else result.refused++
      }
      console.log(JSON.stringify(result))`
    const options = { env: user.env, cwd: user.home }
    const running = promisify(execFile)(...opencodexScript(script), options)
    ended.addEventListener('abort', () => running.child.stdin.end())
    return JSON.parse((await running).stdout)
  },

  async codex(user, random, ended) {
    const upstream = await startMockUpstream()
    const result = { writer: 'codex', marks: [], refused: 0 }
    const stagings = new EventEmitter()
    const watcher = watch(user.codexHome, (_event, name) => {
      if (name.startsWith('codex-layers.journal')) stagings.emit('staged')
    })
    let codex
    try {
      codex = await startConversation(user, upstream, { baseUrl: upstream.url })
      while (!ended.aborted) {
        const mark = `codex_${result.marks.length}_`
        const keyPath = `shell_environment_policy.set.${mark}`
        await codex.ask('config/value/write', { keyPath, value: '1', mergeStrategy: 'upsert' })
        result.marks.push(mark)
        await delay(random.below(MAX_CODEX_PAUSE_MS))
        // Chance alone would hardly ever bring it into the moment of one of our writes.
        await once(stagings, 'staged', { signal: ended }).catch(() => {})
        await delay(random.below(MAX_AIM_MS))
      }
      return result
    } finally {
      watcher.close()
      await codex?.close()
      upstream.close()
    }
  },
}

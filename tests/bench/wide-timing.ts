import { expect } from '@playwright/test'
import { spawnSync } from 'node:child_process'
import { globSync, readFileSync, statSync, writeFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import { setTimeout as delay } from 'node:timers/promises'
import { outFolder, root } from '../../build/paths.js'
import { launchApp } from '../e2e/support/launch.ts'
import { codexBinaries } from '../support/codex.ts'
import { holdPage, noteLongTasks, perform } from './wide-page.ts'
import { USAGE_GAUGE, usageIn } from './usage.ts'

const GAUGE = join(import.meta.dirname, 'wide-gauge.cjs')
/** What an action sets off after its result is shown still counts against it. */
const AFTERMATH_MS = 100
const TRIAL_HOLD_MS = 80

function dropDownloads({ session }) {
  session.defaultSession.on('will-download', (event) => event.preventDefault())
}

/** Gives `{ ms, renderer, main }` for each action: its time, and the longest hold of each side. */
export async function timeInPage(user, host, groups) {
  const HOLDS_FILE = join(user.root, 'holds')
  writeFileSync(HOLDS_FILE, '')
  const isWindow = host === 'window'
  const app = await launchApp({
    scratch: user,
    host: isWindow ? 'electron' : 'chromium',
    flags: ['--require', GAUGE],
    env: { HOLDS_FILE, TRIAL_HOLD_MS, ...(!isWindow && { NODE_OPTIONS: `--require "${GAUGE}"` }) },
  })
  const { page } = app
  async function takeHolds() {
    await delay(AFTERMATH_MS)
    const tasks = await page.evaluate(() => globalThis.longTasks.splice(0).map((it) => it.duration))
    const holds = readFileSync(HOLDS_FILE, 'utf8').split('\n').map(Number)
    writeFileSync(HOLDS_FILE, '')
    return { renderer: Math.max(0, ...tasks), main: Math.max(...holds) }
  }
  const results = {}
  try {
    await page.evaluate(noteLongTasks)
    await page.evaluate(holdPage, TRIAL_HOLD_MS)
    for (const [side, ms] of Object.entries(await takeHolds()))
      if (ms < TRIAL_HOLD_MS - 1) throw new Error(`The gauge of ${side} missed a trial hold`)
    // While the app starts, V8 can collect the inspector's promise and so lose the answer.
    await expect(() => app.electron?.evaluate(dropDownloads)).toPass({ timeout: 20_000 })
    for (const [group, actions] of Object.entries(groups)) {
      await page.reload()
      await page.waitForSelector('[data-total-bytes]', { timeout: 60_000 })
      await page.evaluate(noteLongTasks)
      writeFileSync(HOLDS_FILE, '')
      for (const [name, steps] of Object.entries(actions)) {
        const ms = await page.evaluate(perform, { steps })
        results[`${group}: ${name}`] = { ms, ...(await takeHolds()) }
      }
    }
    if (app.problems.length > 0) throw new Error(app.problems.join('\n'))
  } finally {
    await app.close()
  }
  return results
}

/** Gives `{ ms, peakMb }` for each command. */
export function timeCommands(user, groups) {
  const sizeOf = (path) => statSync(path).size
  const [longest] = globSync(join(user.codexHome, 'sessions/*/*/*/*'))
    .map((path) => [sizeOf(path), path])
    .sort(([a], [b]) => b - a)
  const words = {
    SESSION: /[\da-f-]{36}(?=\.)/.exec(longest[1])[0],
    FILE: join(user.project, 'AGENTS.md'),
    SETUP: join(user.root, 'setup.toml'),
    EXTRA: globSync(join(user.root, '*/.*/skills/extra-*')).map((path) => basename(path)),
  }
  const results = {}
  for (const [group, commands] of Object.entries(groups)) {
    for (const [name, command] of Object.entries(commands)) {
      const args = command.split(' ').flatMap((word) => words[word] ?? word)
      const launcher = [...USAGE_GAUGE, join(root, 'build/launcher.js')]
      const start = performance.now()
      const { status, stderr } = spawnSync(
        process.execPath,
        [...launcher, '--codex', codexBinaries.current, ...args],
        {
          cwd: user.project,
          env: { ...user.env, CODEX_LAYERS_OUT: outFolder },
          stdio: ['ignore', 'ignore', 'pipe'],
          encoding: 'utf8',
        },
      )
      const ms = performance.now() - start
      if (status !== 0) throw new Error(`${command} ended with ${status}: ${stderr}`)
      results[`${group}: ${name}`] = { ms, peakMb: usageIn(stderr).peakMb }
    }
  }
  return results
}

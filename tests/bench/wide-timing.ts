import { spawnSync } from 'node:child_process'
import { globSync, readFileSync, statSync, writeFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import { setTimeout as delay } from 'node:timers/promises'
import { outFolder, root } from '../../build/paths.js'
import { launchApp } from '../e2e/support/launch.ts'
import { codexBinaries } from '../support/codex.ts'

const GAUGE = join(import.meta.dirname, 'wide-gauge.cjs')
const PRINT_PEAK =
  'data:text/javascript,import{isMainThread as m}from"node:worker_threads";m&&process.on("exit",()=>console.error(process.resourceUsage().maxRSS))'
/** What an action sets off after its result is shown still counts against it. */
const AFTERMATH_MS = 100

/** Runs in the page, and with plain selectors, because Playwright's own would hold the renderer. */
async function perform(steps) {
  const frame = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)))
  const find = (selector, words) =>
    document
      .querySelectorAll(selector)
      .values()
      .find((it) => !words || new RegExp(words, 's').test(it.ariaLabel ?? it.textContent.trim()))
  const start = performance.now()
  async function until(look, what) {
    while (!look()) {
      if (performance.now() - start > 60_000) throw new Error(`Gave up waiting for: ${what}`)
      await frame()
    }
    return look()
  }
  const fire = (element, event) => element.dispatchEvent(event)
  const bubbles = true
  const actsOn = {
    type: (it, value) => fire(Object.assign(it, { value }), new Event('input', { bubbles })),
    choose: (it, selectedIndex) =>
      fire(Object.assign(it, { selectedIndex }), new Event('change', { bubbles })),
    key: (it, key) => fire(it, new KeyboardEvent('keydown', { key, ctrlKey: true, bubbles })),
    scroll: (it, share) => (it.scrollTop = it.scrollHeight * share),
    paste(it, text) {
      const clipboardData = new DataTransfer()
      clipboardData.setData('text/plain', text)
      fire(it, new ClipboardEvent('paste', { clipboardData, bubbles }))
    },
  }
  await frame()
  for (const step of steps) {
    const [verb, selector, value] = step
    if (verb === 'gone') await until(() => !find(selector, value), step)
    else if (verb === 'click if there') find(selector, value)?.click()
    else if (actsOn[verb]) actsOn[verb](await until(() => find(selector), step), value)
    else {
      const element = await until(() => find(selector, value), step)
      if (verb === 'click') element.click()
    }
    if (verb !== 'see') await frame()
  }
  await until(() => !find('[aria-busy=true], progress'), 'the end of the work')
  return performance.now() - start
}

function noteLongTasks() {
  const tasks = (globalThis.longTasks = [])
  new PerformanceObserver((list) => tasks.push(...list.getEntries())).observe({ type: 'longtask' })
}

/** Gives `{ ms, renderer, main }` for each action: its time, and the longest hold of each side. */
export async function timeInPage(user, host, groups) {
  const HOLDS_FILE = join(user.root, 'holds')
  const isWindow = host === 'window'
  const app = await launchApp({
    scratch: user,
    host: isWindow ? 'electron' : 'chromium',
    flags: ['--require', GAUGE],
    env: { HOLDS_FILE, ...(!isWindow && { NODE_OPTIONS: `--require "${GAUGE}"` }) },
  })
  const { page } = app
  const results = {}
  try {
    await app.electron?.evaluate(({ session }) =>
      session.defaultSession.on('will-download', (event) => event.preventDefault()),
    )
    for (const [group, actions] of Object.entries(groups)) {
      await page.reload()
      await page.waitForSelector('[data-total-bytes]', { timeout: 60_000 })
      await page.evaluate(noteLongTasks)
      for (const [name, steps] of Object.entries(actions)) {
        writeFileSync(HOLDS_FILE, '')
        const ms = await page.evaluate(perform, steps)
        await delay(AFTERMATH_MS)
        const tasks = await page.evaluate(() =>
          globalThis.longTasks.splice(0).map(({ duration }) => duration),
        )
        const holds = readFileSync(HOLDS_FILE, 'utf8').split('\n').map(Number)
        results[`${group}: ${name}`] = {
          ms,
          renderer: Math.max(0, ...tasks),
          main: Math.max(...holds),
        }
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
    EXTRA: globSync(join(user.root, '*/.*/skills/extra-*')).map((path) => basename(path)),
  }
  const results = {}
  for (const [group, commands] of Object.entries(groups)) {
    for (const [name, command] of Object.entries(commands)) {
      const args = command.split(' ').flatMap((word) => words[word] ?? word)
      const launcher = ['--import', PRINT_PEAK, join(root, 'build/launcher.js')]
      const start = performance.now()
      const { status, stderr } = spawnSync(
        process.execPath,
        [...launcher, ...args, '--codex', codexBinaries.current],
        {
          cwd: user.project,
          env: { ...user.env, CODEX_LAYERS_OUT: outFolder },
          stdio: ['ignore', 'ignore', 'pipe'],
          encoding: 'utf8',
        },
      )
      const ms = performance.now() - start
      if (status !== 0) throw new Error(`${command} ended with ${status}: ${stderr}`)
      results[`${group}: ${name}`] = { ms, peakMb: stderr.trim().split('\n').at(-1) / 1024 }
    }
  }
  return results
}

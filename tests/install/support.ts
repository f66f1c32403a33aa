import { chromium, expect } from '@playwright/test'
import { execFile, spawn } from 'node:child_process'
import { once } from 'node:events'
import { createInterface } from 'node:readline'
import { promisify } from 'node:util'
import { findChromium } from '../../build/e2e-host.js'
import { root } from '../../build/paths.js'
import { partsOf } from '../e2e/support/views.ts'
import { WINDOW } from '../e2e/support/world.ts'
import { codexBinaries } from '../support/codex.ts'

export const RULE =
  'Never run the database migrations yourself, and always ask the operator before touching billing tables.'

export async function outputOf(command, args, options) {
  const all = { cwd: root, maxBuffer: 2 ** 26, ...options }
  return (await promisify(execFile)(command, args, all)).stdout
}

/** Runs an installed `codex-layers` in the user's project, and parses its JSON. */
export function commandOf(path, { scratch }) {
  const options = { cwd: scratch.project, env: scratch.env }
  return async (...args) =>
    JSON.parse(await outputOf(path, [...args, '--json', '--codex', codexBinaries.current], options))
}

/** What any installed command must do: measure, audit, change and undo, and open the window. */
export async function expectMainJob(path, { user, desktop }, env = {}) {
  const { scratch } = user
  const run = commandOf(path, user)
  const permissions = ({ layers }) => layers.filter(({ id }) => id.includes('permissions'))
  scratch.write({ 'project/AGENTS.md': RULE })

  const stack = await run('stack')
  expect(stack.layers.filter(({ text }) => text.includes(RULE))).toHaveLength(1)
  expect(stack.totalTokens).toBeGreaterThan(1000)
  expect(permissions(stack)).toHaveLength(1)
  expect((await run('audit')).folders).toMatchObject([
    { files: [{ path: 'AGENTS.md', deliveredBytes: RULE.length }] },
  ])
  await run('set', 'permissions', 'off')
  expect(user.config()).toContain('include_permissions_instructions = false')
  await run('undo')
  expect(user.config()).toBe(user.ownConfig)

  const opened = promisify(execFile)(path, ['--codex', codexBinaries.current], {
    env: { ...scratch.env, ...desktop.env, ...env },
  })
  await desktop.focus(WINDOW)
  // The shortcut is heard only once the page is there.
  await expect(() => {
    desktop.xdotool('key', 'ctrl+w')
    expect(opened.child.exitCode).not.toBeNull()
  }).toPass({ timeout: 30_000, intervals: [200] })
  expect((await opened).stdout, 'the URL that stands in for a window').toBe('')
}

export async function expectBrowserInstead(path, { scratch }) {
  const child = spawn(path, ['--codex', codexBinaries.current], {
    env: scratch.env,
    stdio: ['ignore', 'pipe', 'ignore'],
  })
  const exited = once(child, 'exit')
  const line = once(createInterface(child.stdout), 'line')
  const browser = await chromium.launch({
    executablePath: findChromium(),
    args: ['--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'],
  })
  try {
    const page = await browser.newPage()
    await page.goto((await line)[0])
    await expect(partsOf(page).headline).toContainText(/\d tokens/)
  } finally {
    await browser.close()
    child.kill()
    await exited
  }
}

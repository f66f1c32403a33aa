/** The unpacked Linux build, with its fuses as they ship: so there is no way into its main process. */
import { listPackage } from '@electron/asar'
import { chromium, expect } from '@playwright/test'
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, mkdtempSync, readdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { electronFlags } from '../../build/electron.js'
import { CONFIG, partsOf } from '../e2e/support/views.ts'
import { logIn, test, WINDOW } from '../e2e/support/world.ts'
import { codexBinaries } from '../support/codex.ts'
import { realHooks, trustRecords } from '../support/hooks.ts'
import { addFiles, recordSession } from '../support/sessions.ts'
import { commandOf, expectMainJob, outputOf, RULE } from './support.ts'

const PROGRAM = 'codex-prompt-layers'
let output, folder, command

test.describe.configure({ mode: 'serial' })
test.beforeAll(async () => {
  output = mkdtempSync(join(tmpdir(), 'layers package '))
  await outputOf(process.execPath, [
    'build/tasks.js',
    'package',
    '--dir',
    `-c.directories.output=${output}`,
  ])
  folder = join(
    output,
    process.arch === 'x64' ? 'linux-unpacked' : `linux-${process.arch}-unpacked`,
  )
  command = join(output, 'codex-layers')
  symlinkSync(join(folder, 'resources/bin/codex-layers'), command)
})
test.afterAll(() => rmSync(output, { recursive: true, force: true }))

async function open({ user: { scratch }, desktop }) {
  const flags = ['--remote-debugging-port=0', '--inspect=0', `--codex=${codexBinaries.current}`]
  const app = spawn(
    join(folder, PROGRAM),
    [...electronFlags, ...flags, `--project=${scratch.project}`],
    {
      env: { ...scratch.env, ...desktop.env },
      stdio: ['ignore', 'ignore', 'pipe'],
    },
  )
  const exited = once(app, 'exit')
  let url
  for await (const line of createInterface(app.stderr)) {
    expect(line, 'the fuse against --inspect').not.toContain('Debugger listening')
    if ((url = /DevTools listening on (.*)/.exec(line)?.[1])) break
  }
  app.stderr.resume()
  await desktop.focus(WINDOW)
  const [context] = (await chromium.connectOverCDP(url)).contexts()
  const page = context.pages()[0] ?? (await context.waitForEvent('page'))
  await expect(partsOf(page).headline).toContainText(/\d tokens/)
  return { app, exited, page, ...partsOf(page) }
}

test('it holds only what is used', () => {
  const used =
    /^\/(package\.json|out(\/(main|preload|renderer)(\/.+)?)?|node_modules(\/better-sqlite3(\/(LICENSE|package\.json|lib.*|prebuilds.*))?)?)$/
  const files = listPackage(join(folder, 'resources/app.asar'))
  expect(files.filter((path) => !used.test(path) || /\.(ts|map)$/.test(path))).toEqual([])
  expect(files.filter((path) => path.endsWith('.node'))).toHaveLength(1)
  expect(readdirSync(join(folder, 'locales'))).toEqual(['en-US.pak'])
  expect(readdirSync(join(folder, 'resources'))).toEqual(
    expect.arrayContaining(['LICENSE', 'NOTICES.txt']),
  )
})

test('its command does the main job, and hands Codex a clean environment', async ({ world }) => {
  await expectMainJob(command, world)
  const { scratch } = world.user
  const script = '#!/bin/sh\necho "codex-cli 0.177.4 [$ELECTRON_RUN_AS_NODE]"\n'
  const codex = join(scratch.root, 'codex')
  writeFileSync(codex, script, { mode: 0o755 })
  expect(await outputOf(command, ['run', '--codex', codex], { env: scratch.env })).toContain('[]')
})

test('Codex runs its guard, and its window shows that session', async ({ world }) => {
  const { user } = world
  user.scratch.write({
    'project/AGENTS.md': RULE,
    'project/.agents/skills/deploy/SKILL.md': '---\nname: deploy\ndescription: Deploys.\n---\n',
  })
  await commandOf(command, user)('provenance', 'guard', 'on', '--hook')
  const trust = trustRecords(await realHooks(codexBinaries.current, user.scratch))
  user.scratch.write({ [CONFIG]: user.ownConfig + trust })
  const calls = [{ patch: addFiles({ 'guide.md': RULE }) }]
  const { requests } = await recordSession(user.scratch, [{ say: 'Write a guide.', calls }])
  expect(JSON.stringify(requests.at(-1).history)).toMatch(/guide\.md:1\\" \(L2A/)

  // Each of these views has a worker of its own.
  const { app, exited, button, headline } = await open(world)
  const views = {
    Project: /bytes to spare/,
    Skills: /skills reach the model/,
    Sessions: /in 1 session/,
  }
  for (const [name, answer] of Object.entries(views)) {
    await button(name).click()
    await expect(headline).toContainText(answer)
  }
  app.kill()
  expect(await exited).toEqual([0, null])
})

test('its proxy outlives a kill, starts at login, and is removed with the rest', async ({
  world,
}) => {
  const { user, desktop } = world
  const run = commandOf(command, user)
  await desktop.addTray()
  await run('proxy', 'set', '--port', String(user.port))
  const first = await open(world)
  await first.button('Proxy').click()
  await first.button('Start').click()
  // By the item's letter, and again if a redraw has closed the menu.
  await expect(async () => {
    await desktop.openMenu(PROGRAM)
    desktop.xdotool('key', 'c', 'Escape')
    await expect.poll(user.config, { timeout: 2000 }).toContain(user.url)
  }).toPass({ timeout: 60_000 })
  await expect.poll(() => user.startsAtLogin()).toBe(true)
  await user.talk()

  first.app.kill('SIGKILL')
  await first.exited
  await user.talk()
  expect(user.config()).toContain(user.url)

  const hidden = logIn(world)
  await expect.poll(async () => (await run('proxy', 'status')).state.pid).toBe(hidden.pid)
  expect(desktop.windows(WINDOW)).toEqual([])
  await user.talk()
  hidden.kill()
  expect(await once(hidden, 'exit')).toEqual([0, null])
  expect(user.config()).toBe(user.ownConfig)

  const last = await open(world)
  await expect.poll(user.config).toContain(user.url)
  for (const name of ['Settings', 'Remove everything…', 'Remove and quit'])
    await last.button(name).click()
  await expect.poll(() => existsSync(user.scratch.dataHome)).toBe(false)
  expect([user.config(), user.startsAtLogin()]).toEqual([user.ownConfig, false])
})

import { once } from 'node:events'
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { startCommand } from '../support/command.ts'
import { SCREEN } from './support/desktop.ts'
import { expect } from './support/index.ts'
import { filesWith, layer } from './support/instructions.ts'
import { takePort } from './support/proxy.ts'
import { CONFIG, partsOf } from './support/views.ts'
import { lacking, logIn, test, WINDOW } from './support/world.ts'

test.skip(lacking.length > 0 && !process.env.CI, `needs ${lacking.join(', ')}`)

/** Unlike `poll`, this also asks again when the inspector loses an answer from a busy main process. */
const eventually = (check) => expect(check).toPass({ timeout: 20_000 })

async function open(launch, { user, desktop }, options) {
  const { env, flags } = desktop
  const app = await launch({ scratch: user.scratch, env, flags, ...options })
  const call = async (name, input = {}) => {
    const reply = await app.page.evaluate((args) => window.codexLayers.call(...args), [name, input])
    expect(reply, name).toMatchObject({ ok: true })
    return reply.value
  }
  await call('proxy.configure', { port: user.port })
  return { ...app, call }
}

function launchAgain({ user, desktop }, args = []) {
  const { ELECTRON_OVERRIDE_DIST_PATH } = process.env
  const env = { ...user.scratch.env, ...desktop.env, ELECTRON_OVERRIDE_DIST_PATH }
  return startCommand(args, { env }).ended
}

test('the tray changes the prompt, outlives the window, and quits cleanly', async ({
  launch,
  world,
}) => {
  const { user, desktop } = world
  await desktop.addTray()
  const files = filesWith([layer('abc123', 'Q&A first', 'Answer first.')])
  const { page, electron, exited } = await open(launch, world, {
    files: {
      ...files,
      [CONFIG]: user.ownConfig + files[CONFIG],
      'home/.codex/opencodex-prompt-base/def456.md': '# Terse\n\nBe brief.\n',
    },
  })
  await expect(partsOf(page).headline).toContainText(/\d tokens/)
  const [tokens] = (await partsOf(page).headline.innerText()).match(/[\d,]+/)
  const headline = `${tokens} tokens before your first word`
  await expect.poll(desktop.labels).toContain(headline)
  await desktop.menuIsRead()

  // A menu that is redrawn closes, so each step waits for all that it changes there.
  async function flip(...path) {
    const [before, { checked }] = [desktop.labels()[0], desktop.item(...path)]
    await desktop.choose(...path)
    await expect.poll(() => desktop.item(...path).checked).toBe(!checked)
    await expect.poll(() => desktop.labels()[0]).not.toBe(before)
  }

  await flip('Switches', 'Permissions')
  await expect(partsOf(page).toggle('Permissions')).not.toBeChecked()
  expect(user.config()).toContain('include_permissions_instructions = false')

  const workers = () => electron.evaluate(() => process.report.getReport().workers.length)
  await eventually(async () => expect(await workers()).toBeGreaterThan(0))
  await desktop.closeWith(WINDOW, 'ctrl+w')
  const renderers = () =>
    electron.evaluate(({ app }) => app.getAppMetrics().filter(({ type }) => type === 'Tab'))
  await eventually(async () => expect(await renderers()).toEqual([]))
  await eventually(async () => expect(await workers(), 'the tokenizer is let go').toBe(0))

  await flip('Base prompt', 'Terse')
  expect(user.config()).toContain('def456.md')
  await flip('Custom layers', 'Q&A first')
  expect(user.config()).not.toContain('Answer first.')
  await desktop.choose('Start the proxy')
  await desktop.choose('Connect Codex, and start at login')
  await expect.poll(desktop.labels).toContain(`Proxy on port ${user.port}, Codex connected`)
  await expect.poll(() => desktop.item('Start at login').checked).toBe(true)
  await user.talk()

  await desktop.choose('Open')
  await desktop.focus(WINDOW)
  await desktop.choose('Quit')
  await desktop.closeWith('conversation is using the proxy', 'Escape')
  expect(user.config()).toContain(user.url)
  await desktop.choose('Quit')
  await desktop.closeWith('conversation is using the proxy', 'alt+q')
  expect(await exited).toEqual([0, null])
  expect(user.config()).toContain(user.ownConfig)
})

test('the tray follows outside edits, switches setups, and shows a refusal', async ({
  launch,
  world,
}) => {
  const { user, desktop } = world
  await desktop.addTray()
  await open(launch, world, { files: filesWith([layer('abc123', 'Tests', 'Test first.')]) })
  await desktop.menuIsRead()
  expect(desktop.item('Switches', 'Permissions').checked).toBe(true)

  // Saved by another process, so the tray learns of it from the disk.
  const saving = startCommand(['setup', 'save', 'Q&A'], { env: user.scratch.env })
  expect(await saving.ended).toMatchObject({ status: 0 })
  await expect.poll(() => desktop.item('Setups', 'Q&A')?.checked).toBe(true)
  const [saved, headline] = [user.config(), desktop.labels()[0]]
  user.scratch.write({ [CONFIG]: `web_search = "disabled"\n${saved}` })
  await expect.poll(() => desktop.labels()[0]).not.toBe(headline)
  await desktop.choose('Setups', 'Q&A (changed since)')
  await expect.poll(user.config).toBe(saved)
  await expect.poll(() => desktop.item('Setups', 'Q&A')?.checked).toBe(true)

  const edited = 'include_permissions_instructions = false\ndeveloper_instructions = "Mine"\n'
  user.scratch.write({ [CONFIG]: edited })
  await expect.poll(() => desktop.item('Switches', 'Permissions').checked).toBe(false)

  await desktop.choose('Custom layers', 'Tests')
  await desktop.closeWith('Could not switch the layer', 'Return')
  expect(desktop.item('Custom layers', 'Tests').checked).toBe(true)
  expect(user.config()).toBe(edited)
})

test('the login entry starts the proxy hidden, and a signal restores the config', async ({
  launch,
  world,
}) => {
  const { user, desktop } = world
  await desktop.addTray()
  const first = await open(launch, world)
  await first.call('proxy.start')
  await first.call('proxy.connect')
  await first.close()
  expect(user.config()).toBe(user.ownConfig)

  const app = logIn(world)
  await expect.poll(user.config).toContain(user.url)
  await user.talk()
  expect(desktop.windows(WINDOW)).toEqual([])
  app.kill('SIGTERM')
  expect(await once(app, 'exit')).toEqual([0, null])
  expect(user.config()).toBe(user.ownConfig)
})

test('with no tray, only a running proxy keeps the app, and a launch brings it back', async ({
  launch,
  world,
}) => {
  const { user, desktop } = world
  user.scratch.write({ 'other/AGENTS.md': 'Hello.\n' })
  const { page, electron, exited, call } = await open(launch, world)
  expect(await launchAgain(world, [join(user.scratch.root, 'other')])).toMatchObject({
    status: 0,
    stderr: expect.stringContaining('already running'),
  })
  await expect(partsOf(page).button(/other/).first()).toBeVisible()
  expect(desktop.windows(WINDOW)).toHaveLength(1)

  await call('proxy.start')
  await desktop.closeWith(WINDOW, 'ctrl+w')
  await desktop.closeWith('The proxy keeps running', 'Return')
  const [again] = await Promise.all([electron.waitForEvent('window'), launchAgain(world)])
  const { button, headline } = partsOf(again)
  await button('Proxy').click()
  await button('Stop').click()
  await expect(headline).toHaveText('The proxy is off')
  await desktop.closeWith(WINDOW, 'ctrl+w')
  expect(await exited).toEqual([0, null])
})

test('a hidden start that fails says so, and does not linger', async ({ launch, world }) => {
  const { user, desktop } = world
  const first = await open(launch, world)
  const taken = await takePort()
  try {
    await first.call('proxy.configure', { port: taken.port })
    await first.call('proxy.atLogin', { isOn: true })
    await first.close()
    const exited = once(logIn(world), 'exit')
    await desktop.closeWith('The proxy could not start', 'Return')
    expect(await exited).toEqual([0, null])
    expect(user.config()).toBe(user.ownConfig)
  } finally {
    await taken.close()
  }
})

test('a demo has no login item, and a port of its own', async ({ launch, world }) => {
  const { page } = await launch({ demo: true, env: world.desktop.env, flags: ['--demo'] })
  await partsOf(page).button('Proxy').click()
  await expect(page.getByText('a demo never uses it')).toBeVisible()
  await expect(page.getByRole('spinbutton', { name: 'Port' })).not.toHaveValue('10417')
})

test('the window comes back where it was, and on the screen', async ({ launch, world }) => {
  const path = join(world.user.scratch.dataHome, 'electron/window.json')
  const boundsOf = (electron) =>
    electron.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].getBounds())
  const wanted = { x: 130, y: 90, width: 1000, height: 700 }
  const first = await open(launch, world)
  await world.desktop.focus(WINDOW)
  await first.electron.evaluate(
    ({ BrowserWindow }, to) => BrowserWindow.getAllWindows()[0].setBounds(to),
    wanted,
  )
  await eventually(async () => expect(await boundsOf(first.electron)).toEqual(wanted))
  await first.close()

  const second = await open(launch, world, { size: null })
  await eventually(async () => expect(await boundsOf(second.electron)).toEqual(wanted))
  await second.close()

  const gone = { ...wanted, x: 5000, y: -3000 }
  writeFileSync(path, JSON.stringify({ bounds: gone, isMaximized: false }))
  const third = await open(launch, world, { size: null })
  await eventually(async () => {
    const { x, y, width, height } = await boundsOf(third.electron)
    expect(Math.min(x, y)).toBeGreaterThanOrEqual(0)
    expect(x + width).toBeLessThanOrEqual(SCREEN.width)
    expect(y + height).toBeLessThanOrEqual(SCREEN.height)
  })
})

test('Codex works on after the app is killed, and the next start takes over', async ({
  launch,
  world,
}) => {
  const { user } = world
  const first = await open(launch, world)
  await first.call('proxy.start')
  await first.call('proxy.connect')
  await first.kill()
  await user.talk()

  const second = await open(launch, world)
  await expect
    .poll(() => second.call('proxy.read'))
    .toMatchObject({ state: { kind: 'running' }, isConnected: true })
  await second.close()
  expect(user.config()).toBe(user.ownConfig)
})

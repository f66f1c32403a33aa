import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test as base } from './support/index.ts'
import { proxyUser, takePort } from './support/proxy.ts'
import { CONFIG, expectAccessible, partsOf } from './support/views.ts'

const RULES = 'home/.opencodex/config.json'
const skill = (name) => ({
  [`home/.codex/skills/${name}/SKILL.md`]: `---\nname: ${name}\ndescription: Reads ${name}.\n---\n`,
})

const SPAWN_AGENT = {
  type: 'function_call',
  call_id: 'call',
  namespace: 'collaboration',
  name: 'spawn_agent',
  arguments: JSON.stringify({ task_name: 'child', message: 'Look around.', fork_turns: 'none' }),
}

const test = base.extend({
  // Automatic, so that it is set up before the app and removed after it.
  user: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const user = await proxyUser()
      await use(user)
      await user.remove()
    },
    { auto: true },
  ],
})

// Elsewhere, Connect would change the real login items.
test.skip(process.platform !== 'linux', 'needs a login item in the scratch home')

async function openProxy(launch, { scratch }, files) {
  const { page } = await launch({ scratch, files, size: { width: 900, height: 600 } })
  const parts = partsOf(page)
  await parts.button('Proxy').click()
  return {
    page,
    ...parts,
    async startOn(port) {
      await page.getByRole('spinbutton', { name: 'Port' }).fill(String(port))
      await page.keyboard.press('Enter')
      await expect(page.getByText(`http://127.0.0.1:${port}/v1`)).toBeVisible()
      await parts.button('Start').click()
    },
  }
}

test('connects Codex, and shows its conversations, cache and catalog', async ({ launch, user }) => {
  const view = await openProxy(launch, user, skill('tides'))
  const { page, button, toggle, headline, group, pane } = view
  await expect(headline).toHaveText('The proxy is off')
  await expect(button('Connect…')).toBeDisabled()
  await expect(toggle('Drop appended catalogs')).not.toBeChecked()
  await view.startOn(user.port)

  await button('Connect…').click()
  const dialog = page.getByRole('dialog')
  await expect(dialog.getByRole('insertion')).toContainText(user.url)
  await expect(dialog.getByRole('switch', { name: 'Start at login' })).toBeChecked()
  expect(user.config()).toBe(user.ownConfig)
  await dialog.getByRole('switch').click()
  await button('Connect').click()
  await expect(dialog).toBeHidden()
  await expect(headline).toHaveText('Codex goes through the proxy')
  expect(user.config()).toContain(user.url)
  expect(user.startsAtLogin()).toBe(false)

  await toggle('Drop appended catalogs').click()
  await expect(toggle('Drop appended catalogs')).toBeChecked()
  user.answers.push({ usage: [10_000, 0] }, { usage: [12_000, 9_000] }, { usage: [14_000, 0] })
  const codex = await user.talk()
  user.scratch.write(skill('currents'))
  await codex.reloadSkills()
  await codex.say('Again')
  await codex.say('And again')
  await expect(page.getByText('It acted on 0 of 3 requests.')).toBeVisible()
  await expect(page.getByText('1 catalog dropped')).toHaveText(/about\s+[1-9][\d,]* tokens saved/)
  await expectAccessible(page)

  await button(/^Options Routing/).press('ArrowDown')
  await expect(pane).toContainText('25% of 36,000 input tokens cached')
  await expect(pane.getByRole('img', { name: /tokens of 3 requests/ })).toBeVisible()
  await expect(pane.getByText('Cache drop at')).toContainText('cause unknown')
  await expect(pane.getByRole('insertion')).toContainText(['currents'])
  await pane.getByText('Every request').click()
  await expect(pane.getByRole('row').nth(2).getByRole('cell')).toHaveText([/./, '12,000', '9,000'])
  await expectAccessible(page)

  await button('Refresh').click()
  await expect(button('Refresh')).toBeDisabled()
  await codex.compact()
  await codex.say('After the compaction')
  await button(/window 2/).click()
  await pane.getByText('The pinned text').click()
  await expect(pane.locator('pre')).toContainText('currents')

  user.answers.push({ items: [SPAWN_AGENT] })
  await codex.say('Get help')
  await expect(group('Conversations').getByRole('listitem')).toContainText([
    'window 2',
    'project',
    'Sub-agent',
  ])
  await button(/^Sub-agent/).click()
  await expect(pane).toContainText(codex.threadId)
  await button('Disconnect').click()
  await expect(headline).toHaveText('The proxy is ready for Codex')
  expect(user.config()).toBe(user.ownConfig)

  await button('Stop').click()
  await expect(dialog).toContainText('2 conversations used it')
  await button('Stop anyway').click()
  await expect(headline).toHaveText('The proxy is off')
  await expect(group('Conversations')).toBeHidden()
})

test('says why it cannot start or route, and edits the rule in place', async ({ launch, user }) => {
  const rules = (value) => `{\n  "port": 1,\n  "skills": { "catalog_refresh": "${value}" }\n}\n`
  const saved = () => readFileSync(join(user.scratch.root, RULES), 'utf8')
  const { page, button, toggle, startOn } = await openProxy(launch, user, {
    [RULES]: rules('hourly'),
    [CONFIG]: 'model_provider = "ollama"\n',
  })
  const alert = (text) => page.getByRole('alert').filter({ hasText: text })
  await expect(alert('must be "per_session" or "per_turn"')).toContainText('hourly')
  await expect(alert('would not use the proxy')).toContainText('ollama')
  await button('Use the default').click()
  await page.getByRole('radiogroup').getByText('Per turn').click()
  await expect.poll(saved).toBe(rules('per_turn'))

  const taken = await takePort()
  try {
    await startOn(taken.port)
    await expect(alert('could not start')).toContainText(String(taken.port))
  } finally {
    await taken.close()
  }
  await button('Start').click()
  await expect(button('Stop')).toBeVisible()
  await expect(alert('could not start')).toBeHidden()
  await expect(button('Connect…')).toBeDisabled()

  await button('Settings').click()
  await page.getByRole('region', { name: 'Proxy' }).getByRole('switch').click()
  await expect(toggle('Start at login')).toBeChecked()
  expect(user.startsAtLogin()).toBe(true)
})

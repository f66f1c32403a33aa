import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { sha256 } from '../../main/platform/hash.ts'
import { codexBinaries } from '../support/codex.ts'
import { realRequest } from '../support/real-request.ts'
import { expect, test } from './support/index.ts'
import { CONFIG, expectAccessible, partsOf } from './support/views.ts'

const ORIGINAL = '# Mine\r\nmodel_reasoning_effort = "high" # stays\r\n'
const PERMISSIONS = 'permissions.instructions'
const SWITCHES = ['Permissions', 'Collaboration mode', 'Environment context', 'Apps', 'Skills']

const configOf = (scratch) => () => readFileSync(scratch.configPath, 'utf8')

test('a switch changes what Codex sends, and can be undone or reset', async ({ launch }) => {
  const { page, scratch } = await launch({
    files: {
      [CONFIG]: ORIGINAL,
      'home/.codex/quiet.config.toml': 'include_permissions_instructions = false\n',
    },
  })
  const { row, select, button, toggle, pane, toasts, total } = partsOf(page)
  const config = configOf(scratch)
  const size = row(PERMISSIONS).locator('[data-bytes]')
  const bytes = Number(await size.getAttribute('data-bytes'))
  const before = Number(await total.getAttribute('data-total-bytes'))

  await test.step('off by keyboard, with the measured difference and Undo', async () => {
    await select(PERMISSIONS)
    await expect(pane).toContainText('Not set; the default is on')
    await expect(pane).toContainText('Changes apply to newly started sessions')
    await page.keyboard.press('Tab')
    await page.keyboard.press('Space')
    await expect(total).toHaveAttribute('data-total-bytes', String(before - bytes))
    await expect(toggle('Permissions')).toBeFocused()
    await button('Undo').hover()
    await expect(toasts).toContainText(`−${bytes.toLocaleString('en-US')} bytes`)
    await expect(row(PERMISSIONS)).toContainText('Switched off')
    await expectAccessible(page)
    await button('Undo').click()
    await expect(size).toBeVisible()
    expect(config()).toBe(ORIGINAL)
  })

  await test.step('five clicks at once all land', async () => {
    await page.evaluate((names) => {
      for (const name of names)
        document.querySelector(`[role=switch][aria-label="${name}"]`).click()
    }, SWITCHES)
    await expect(toasts).toContainText('Switch Skills off')
    expect(config().match(/= false/g)).toHaveLength(SWITCHES.length)
    const labels = (await realRequest(codexBinaries.current, scratch)).map(([label]) => label)
    expect(labels).toContain('model.base_instructions')
    expect(labels.join()).not.toMatch(/permissions|environment_context|host_skills/)
  })

  await test.step('Reset deletes each key', async () => {
    for (const name of SWITCHES) {
      await button(new RegExp(`^${name} .*include_`)).click()
      await button('Reset to default (on)').press('Enter')
      await expect(pane).toContainText('Not set')
      await expect(pane).toBeFocused()
    }
    expect(config()).toBe(ORIGINAL)
  })

  await test.step('a profile that overrides the file', async () => {
    await page.getByRole('combobox', { name: 'Profile' }).selectOption({ label: 'quiet' })
    await expect(row(PERMISSIONS)).toContainText('Switched off')
    await select(PERMISSIONS)
    await expect(pane).toContainText(/Not set.*off, from the profile config.*quiet\.config\.toml/s)
    await expect(toggle('Permissions')).toBeChecked()
  })

  await test.step('a toast waits under the pointer or the focus', async () => {
    await page.clock.install()
    await toggle('Apps').click()
    await expect(toasts).toContainText('Switch Apps off')
    const undo = button('Undo').last()
    await undo.hover()
    await page.clock.fastForward('01:00')
    await undo.focus()
    await total.hover()
    await page.clock.fastForward('01:00')
    await expect(toasts).toContainText('Switch Apps off')
    await undo.blur()
    await page.clock.fastForward('01:00')
    await expect(toasts).not.toContainText('Switch Apps off')
  })
})

test('features show their measured effect, and History undoes or refuses', async ({ launch }) => {
  const { page, scratch } = await launch({ files: { [CONFIG]: ORIGINAL } })
  const { button, toggle, pane, toasts, group } = partsOf(page)
  const config = configOf(scratch)

  await button('History').click()
  await expect(page.getByText('No changes yet')).toBeVisible()
  await button('Prompt').click()

  await test.step('a feature row links to its flag', async () => {
    await button('Features: memories').click()
    await expect(pane).toContainText('features.memories')
    await expect(page.locator('[data-flag=memories]')).toBeInViewport()
  })

  await test.step('the effect shown is the difference that the change makes', async () => {
    await button(/^Shell/).click()
    const cells = pane.getByRole('row', { name: 'In all' }).getByRole('cell')
    await expect(cells).toHaveCount(2)
    const [tokens, bytes] = await cells.allTextContents()
    expect(bytes).toMatch(/^−[\d,]+ bytes$/)
    await toggle('Shell').click()
    await expect(toasts).toContainText(`${tokens}, ${bytes}`)
    await toggle('Sleep').click()
    await expect(toasts).toContainText('Switch the feature “Sleep” off')
    expect(config()).toMatch(/shell_tool = false.*sleep_tool = false/s)
    await expectAccessible(page)
  })

  await test.step('undo keeps a later edit, and refuses to overwrite one', async () => {
    const edited = `${config().replace('sleep_tool = false', 'sleep_tool = "mine"')}# Later\r\n`
    scratch.write({ [CONFIG]: edited })
    await button('History').click()
    await expect(group('Changes').getByRole('listitem')).toHaveCount(2)
    await expect(pane.getByRole('insertion')).toHaveText('sleep_tool = false')
    await button('Undo this change').click()
    await expect(pane.getByRole('alert')).toContainText(/Nothing was undone.*sleep_tool/s)
    expect(config()).toBe(edited)
    await expectAccessible(page)

    scratch.write({ [CONFIG]: edited.replace('"mine"', 'false') })
    await button(/^Switch the feature “Shell” off/).click()
    await button('Undo this change').press('Enter')
    await expect(button('Undone by change 3')).toBeFocused()
    expect(config()).not.toContain('shell_tool')
    expect(config()).toMatch(/sleep_tool = false.*# Later/s)
  })
})

test('toasts leave a small window usable, and go when they no longer hold', async ({ launch }) => {
  const { page, scratch } = await launch({
    files: { [CONFIG]: 'approval_policy = "sometimes"\n' },
    size: { width: 900, height: 600 },
  })
  const { button, toggle, toasts, total } = partsOf(page)
  await toggle('Skills').click()
  await expect(toasts.getByRole('alert')).toContainText('sometimes')

  scratch.write({ [CONFIG]: ORIGINAL })
  await expect(total).toBeVisible()
  await toggle('Skills').click()
  await expect(toasts).toContainText('Switch Skills off')
  await expect(toasts.getByRole('alert')).toHaveCount(0)

  await toggle('Permissions').click()
  await expect(toasts).toContainText('Switch Permissions off')
  await expect(button('Undo')).toHaveCount(1)

  // The pointer holds the toasts, so that none of them merely runs out.
  await button('Undo').hover()
  await button('History').press('Enter')
  await button('Undo this change').press('Enter')
  await expect(toasts).toContainText('Undo: Switch Permissions off')
  expect(await toasts.getByText('Switch Permissions off', { exact: true }).count()).toBe(0)
})

test('without Codex it says what is missing, and still edits and recovers', async ({ launch }) => {
  const { page, scratch } = await launch({ codex: 'none', files: { [CONFIG]: ORIGINAL } })
  const { button, toggle, toasts, total, group } = partsOf(page)
  const config = configOf(scratch)

  await expect(page.getByRole('alert')).toContainText('npm install -g @openai/codex')
  await expect(total).toHaveCount(0)
  await expectAccessible(page)

  await test.step('switches, Ctrl+Z, and a history of more than one page', async () => {
    await toggle('Apps').click()
    await expect(toasts).toContainText('Not measured')
    expect(config()).toContain('include_apps_instructions = false')
    await page.keyboard.press('ControlOrMeta+z')
    await expect(toasts).toContainText('Undo: Switch Apps off')
    expect(config()).toBe(ORIGINAL)

    await toggle('Apps').evaluate((element) => {
      for (let count = 0; count < 50; count++) element.click()
    })
    await button('History').click()
    await expect(group('Changes').getByRole('listitem').first()).toContainText(/^52/)
    await button('Show older changes').click()
    await expect(group('Changes').getByRole('listitem')).toHaveCount(52)
    await button('Prompt').click()
  })

  await test.step('an interrupted write', async () => {
    const images = { preConfig: ORIGINAL, postConfig: config(), preStore: null, postStore: '{}' }
    const record = {
      configPath: scratch.configPath,
      storePath: join(scratch.codexHome, 'opencodex-prompt.json'),
    }
    for (const [name, text] of Object.entries(images)) {
      Object.assign(record, {
        [name]: text === null ? '\0absent' : sha256(text),
        [`${name}Bytes`]: text,
      })
    }
    const body = JSON.stringify(record)
    scratch.write({
      'home/.codex/opencodex-prompt.journal': `ocx-journal-v1 ${sha256(body)}\n${body}\n`,
    })

    await toggle('Skills').click()
    await expect(toasts).toContainText('Could not change skills.include_instructions')
    await expect(toggle('Skills')).toBeChecked()
    await button('Recover…').click()
    await expect(page.getByRole('deletion')).toContainText('include_apps_instructions')
    await button('Recover').click()
    await expect(button('Recover…')).toHaveCount(0)
    expect(config()).toBe(ORIGINAL)
    expect(existsSync(join(scratch.codexHome, 'opencodex-prompt.journal'))).toBe(false)
  })

  await test.step('Settings: a manual path and the theme', async () => {
    await button('Set its path…').click()
    await page.getByLabel('Manual path').fill(join(scratch.root, 'gone'))
    await page.keyboard.press('Enter')
    await expect(button('Clear')).toBeVisible()
    await button('Prompt').click()
    await expect(page.getByRole('main').getByRole('alert')).toContainText(
      'gone, is not an executable',
    )
    await button('Set its path…').click()
    await page.getByLabel('Manual path').fill(codexBinaries.current)
    await page.keyboard.press('Enter')
    await expect(page.getByText('The path set below')).toBeVisible()
    await expectAccessible(page)
    await page.getByRole('radio', { name: 'Dark' }).check()
    await expect(page.locator('body')).toHaveCSS('background-color', 'rgb(23, 25, 29)')
    await button('Prompt').click()
    await expect(total).toBeVisible()
  })
})

test('a damaged history is told of until it is dismissed', async ({ launch }) => {
  const { page } = await launch({ files: { 'data/history.db': 'not a database '.repeat(100) } })
  const notice = page.getByRole('alert').filter({ hasText: 'A damaged database was set aside' })
  await partsOf(page).toggle('Permissions').click()
  await expect(notice).toContainText('history.db.damaged-')
  await notice.getByRole('button', { name: 'Dismiss' }).click()
  await expect(notice).toBeHidden()
})

import { execFileSync } from 'node:child_process'
import { appendFileSync, existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { addFiles, recordSession } from '../support/sessions.ts'
import { expect, test } from './support/index.ts'
import { expectAccessible, partsOf } from './support/views.ts'

const ASIDE =
  'Between us, the <b>vendor</b> contract is probably getting cancelled in spring because their support keeps ignoring our tickets.'

test('a leak is shown beside its source, and an approval lasts until the file changes', async ({
  launch,
}) => {
  const { page, scratch, download } = await launch()
  const { headline, pane, button, toasts } = partsOf(page)
  execFileSync('git', ['init', '-q'], { cwd: scratch.project, env: scratch.env })
  await recordSession(scratch, [
    ASIDE,
    {
      say: 'Add the install page.',
      calls: [{ patch: addFiles({ 'install.md': `# Install\n\n${ASIDE}` }) }],
    },
  ])
  await page.getByRole('navigation').getByText('Provenance').click()
  await expect(headline).toContainText('3 added lines')

  await button('Choose a session…').click()
  await page.getByRole('listbox', { name: 'Sessions' }).getByRole('option').press('Enter')
  await expect(pane.getByRole('figure', { name: /Added/ }).locator('mark')).toContainText([
    '<b>vendor</b> contract',
  ])
  await expect(pane.getByRole('figure', { name: /Source.*turn 1/ })).toContainText(ASIDE)
  await expect(pane).toContainText(/Bound to install\.md[^]*turn 2/)
  await expectAccessible(page)

  await button('Approve').press('Enter')
  await expect(headline).toContainText('No findings')
  await expect(button('Withdraw')).toBeFocused()
  await page.keyboard.press('Enter')
  await button('Approve').click()
  await expect(button('Withdraw')).toBeVisible()
  const dossier = await download(() => button('Export the dossier').click())
  expect(readFileSync(dossier, 'utf8')).toMatch(/L1A/)

  appendFileSync(join(scratch.project, 'install.md'), 'Run it.\n')
  await page.evaluate(() => window.dispatchEvent(new Event('focus')))
  await expect(headline).toContainText('1 finding')

  appendFileSync(join(scratch.project, 'install.md'), 'Twice.\n')
  await button('Approve').click()
  await expect(toasts).toContainText('Nothing was approved')

  await page.getByRole('radio', { name: 'Since a ref' }).check()
  await page.getByLabel('Branch, tag or commit').fill('nowhere')
  await page.keyboard.press('Enter')
  await expect(page.getByRole('main').getByRole('alert')).toContainText('nowhere')

  const hooks = join(scratch.codexHome, 'hooks.json')
  await button('Guard…').click()
  await button('Add the guard hook…').click()
  await expect(page.getByRole('dialog', { name: 'Add the guard hook' })).toContainText(
    /only after you trust it[^]*hooks\.json/,
  )
  expect(existsSync(hooks)).toBe(false)
  await button('Add').click()
  await expect(toasts.getByRole('button', { name: 'Undo' })).toBeVisible()
  await button('Guard…').click()
  await expect(page.getByText('waits for your trust')).toBeVisible()
  await page.keyboard.press('Escape')
  await expect(button('Guard…')).toBeFocused()
  await toasts.getByRole('button', { name: 'Undo' }).click()
  await expect.poll(() => existsSync(hooks)).toBe(false)
})

import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from './support/index.ts'
import { answer, diskOf } from './support/instructions.ts'
import { CONFIG, expectAccessible, partsOf } from './support/views.ts'

const LEAN = '# mine\nweb_search = "disabled"\n\n[agents]\nenabled = false\n'

test('setups are saved, compared, switched, written and shared', async ({ launch }) => {
  const { page, scratch, download } = await launch({ files: { [CONFIG]: LEAN } })
  const { keyboard } = page
  const { button, group, headline, pane, toasts } = partsOf(page)
  const disk = diskOf(scratch)
  const dialog = page.locator('dialog[open]')
  const bar = page.getByRole('banner').getByRole('button', { name: /^Setup/ })
  const row = (name) => group('Setups').getByRole('button', { name: new RegExp(`^${name}`) })
  async function more(action) {
    await button('More').click()
    await button(action).click()
  }
  async function name(typed) {
    await expect(dialog.getByRole('textbox', { name: 'Name' })).toBeFocused()
    await keyboard.type(typed)
    await keyboard.press('Enter')
  }

  await test.step('save, depart, and save again', async () => {
    await button('Setups').click()
    await expect(page.getByText('No setups yet')).toBeVisible()
    await expect(bar).toBeHidden()
    await button('Save the live state…').click()
    await name('Lean')
    await expect(headline).toContainText('“Lean” is live')

    scratch.write({ [CONFIG]: '# mine\n' })
    await expect(headline).toHaveText('The live state differs from “Lean” in 2 choices')
    await expect(bar).toHaveAccessibleName('Setup Lean changed')
    await expect(pane.getByRole('table', { name: 'Differences' })).toContainText('web_search')

    await button('Save the live state…').click()
    await name('lean')
    await expect(dialog.getByRole('alert')).toContainText(/lean/i)
    await keyboard.press('ControlOrMeta+a')
    await name('Stock')
    await expect(bar).toHaveAccessibleName('Setup Stock')
    await expect(row('Lean')).toContainText(/−[\d,]+/)
    await expectAccessible(page)
  })

  await test.step('the comparison, the preview and the change agree', async () => {
    await row('Stock').press('ArrowUp')
    await button('Compare…').click()
    await expect(dialog.getByRole('table')).toContainText('agents.enabled')
    const saving = (await dialog.getByRole('status').locator('strong').innerText()).trim()
    expect(saving).toMatch(/^−[\d,]+ tokens/)
    await expectAccessible(page)
    await dialog.getByRole('button', { name: 'Swap the sides' }).click()
    await expect(dialog).toContainText(saving.replaceAll('−', '+'))
    await keyboard.press('Escape')

    await bar.click()
    await page.getByRole('dialog').getByRole('button', { name: 'Lean' }).click()
    await expect(dialog).toContainText(saving)
    expect(disk.config()).toBe('# mine\n')
    await answer(page, 'Use “Lean”?', 'Use')
    await expect(toasts).toContainText(saving)
    await expect(bar).toHaveAccessibleName('Setup Lean')
    expect(disk.config()).toContain('web_search = "disabled"')
    await button('Undo').click()
    await expect(bar).toHaveAccessibleName('Setup Stock')
    expect(disk.config()).toBe('# mine\n')
  })

  await test.step('write it as a profile', async () => {
    await more(/^Write/)
    await expect(dialog).toContainText('codex -p lean')
    const file = join(scratch.root, 'home/.codex/lean.config.toml')
    expect(existsSync(file)).toBe(false)
    await answer(page, /^Write/, 'Write')
    await expect(toasts).toContainText('codex -p lean')
    expect(readFileSync(file, 'utf8')).toContain('web_search = "disabled"')
  })

  await test.step('export, and import with a preview', async () => {
    const exported = JSON.parse(readFileSync(await download(() => more(/^Export/)), 'utf8'))
    const offer = (setup, encoding = 'utf8') =>
      page.locator('input[type=file]').setInputFiles({
        name: 'setup.json',
        mimeType: 'application/json',
        buffer: Buffer.from(
          (encoding === 'latin1' ? '' : '\ufeff') + JSON.stringify(setup),
          encoding,
        ),
      })
    await offer({ ...exported, keys: { notify: ['anything'] } })
    await expect(toasts.getByRole('alert')).toContainText('notify')

    // As Windows PowerShell's `>` writes it, and as an editor that is set to Latin-1 does.
    for (const encoding of ['utf16le', 'latin1']) {
      await toasts.getByRole('button', { name: 'Dismiss' }).last().click()
      await expect(toasts.getByRole('alert')).toHaveCount(0)
      await offer({ ...exported, name: 'Café' }, encoding)
      await expect(toasts.getByRole('alert')).toContainText('setup.json cannot be read as UTF-8')
      await expect(dialog).toHaveCount(0)
    }

    const body = 'You are Claude. <b>Be brief.</b>'
    await offer({ ...exported, layers: [{ title: 'Voice', body }] })
    await expect(dialog).toContainText('You have a setup called “Lean”')
    await expect(dialog).toContainText(body)
    await expect(dialog.getByRole('alert')).toContainText('1 warning')
    await name('Theirs')
    await expect(pane).toContainText('Voice')
    expect(disk.config()).toBe('# mine\n')
  })

  await test.step('rename, update and delete', async () => {
    await more('Rename…')
    await name('Ours')
    await expect(row('Ours')).toHaveAttribute('aria-current', 'true')
    await more(/^Update from/)
    await answer(page, /^Update/, 'Update')
    await expect(row('Ours')).toContainText('live')
    await more('Delete…')
    await answer(page, 'Delete “Ours”?', 'Delete')
    await expect(group('Setups').getByRole('listitem')).toHaveText([/^Lean/, /^Stock/])
  })

  await test.step('the palette offers it', async () => {
    await keyboard.press('ControlOrMeta+k')
    await keyboard.type('setup lean')
    await keyboard.press('Enter')
    await expect(dialog).toHaveAccessibleName('Use “Lean”?')
  })
})

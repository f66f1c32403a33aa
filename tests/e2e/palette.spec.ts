import { expect, test } from './support/index.ts'
import { diskOf, filesWith, layer } from './support/instructions.ts'
import { expectAccessible, partsOf } from './support/views.ts'

function paletteOf(page) {
  const dialog = page.getByRole('dialog', { name: 'Command palette' })
  async function ask(words) {
    await page.keyboard.press('ControlOrMeta+k')
    await page.keyboard.type(words)
  }
  return {
    dialog,
    field: dialog.getByRole('combobox'),
    active: dialog.getByRole('option', { selected: true }),
    ask,
    /** Does not wait for the list, as a quick typist would not. */
    async run(words) {
      await ask(words)
      await page.keyboard.press('Enter')
      await expect(dialog).toBeHidden()
    },
  }
}

test('the palette reaches views, switches and projects from the keyboard', async ({ launch }) => {
  const { page, scratch } = await launch({
    files: filesWith([layer('abc123', 'Answer first', 'Lead with the answer.')]),
    size: { width: 900, height: 600 },
  })
  const { keyboard } = page
  const { button, headline, toasts, toggle, total } = partsOf(page)
  const { dialog, field, active, ask, run } = paletteOf(page)
  const disk = diskOf(scratch)
  await expect(total).toBeVisible()
  await expect(button('Settings')).toBeInViewport({ ratio: 1 })

  await test.step('keys typed before it has loaded count', async () => {
    await run('view imgs')
    await expect(toasts).toContainText('View images')
    expect(disk.config()).toContain('view_image = false')
  })

  await test.step('it marks the match, shows the state and gives the focus back', async () => {
    await toggle('Skills').focus()
    await ask('view_image')
    await expect(active).toHaveText(/View images.*off/)
    await expect(active.locator('mark')).toHaveText('view_image')
    await expect(field).toHaveAttribute('aria-activedescendant', await active.getAttribute('id'))
    await expectAccessible(page)
    await field.fill('qqqq')
    await keyboard.press('Enter')
    await expect(dialog).toContainText('Nothing matches')
    await field.fill('')
    await keyboard.press('ArrowDown')
    await expect(active).toHaveAccessibleName('Project')
    await keyboard.press('Escape')
    await expect(toggle('Skills')).toBeFocused()
  })

  await test.step('the keys of an input method are left to it', async () => {
    await button('Commands').click()
    await expect(dialog.getByRole('listbox')).toHaveAttribute('aria-busy', 'false')
    for (const key of ['ArrowDown', 'Enter', 'Escape'])
      await field.dispatchEvent('keydown', { key, isComposing: true })
    await expect(active).toHaveAccessibleName('Prompt')
    await keyboard.press('ControlOrMeta+k')
    await expect(button('Commands')).toBeFocused()
  })

  await test.step('a custom layer, and its undo', async () => {
    await run('answer first')
    await expect.poll(() => disk.layers()[0].enabled).toBe(false)
    await run('undo')
    await expect.poll(() => disk.layers()[0].enabled).toBe(true)
  })

  await test.step('it stays shut over a dialog', async () => {
    await run('new custom layer')
    await expect(page.getByRole('dialog')).toBeVisible()
    await keyboard.press('ControlOrMeta+k')
    await expect(dialog).toBeHidden()
    await keyboard.press('Escape')
    await expect(page.getByRole('dialog')).toBeHidden()
  })

  await test.step('a safety lever asks first', async () => {
    await run('history')
    await expect(headline).toContainText('on record')
    await ask('approval requests')
    await keyboard.press('Enter')
    const question = page.getByRole('dialog', { name: /safely/ })
    await question.getByRole('button', { name: 'Cancel' }).press('Enter')
    await expect(field).toBeFocused()
    expect(disk.config()).not.toContain('approval_policy')
    await keyboard.press('Enter')
    await question.getByRole('button', { name: 'Apply anyway' }).press('Enter')
    await expect.poll(disk.config).toContain('approval_policy = "never"')
    await run('approval requests')
    await expect.poll(disk.config).not.toContain('approval_policy')
  })

  await test.step('the theme and the project', async () => {
    await run('dark')
    await expect(page.locator('html')).toHaveAttribute('data-theme', 'dark')
    await run('global home')
    await expect(button('Project: Global home')).toBeVisible()
  })
})

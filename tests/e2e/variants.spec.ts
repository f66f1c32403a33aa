import { execFileSync } from 'node:child_process'
import { readdirSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { codexBinaries } from '../support/codex.ts'
import { expect, test } from './support/index.ts'
import { answer, diskOf, dragFrom, editorOf } from './support/instructions.ts'
import { CONFIG, expectAccessible, partsOf } from './support/views.ts'

const FOLDER = 'home/.codex/opencodex-prompt-base'
const SWITCH = 'Codex’s own base prompt'
const ORIGINAL = '# Mine\n'
const TERSE = '# Terse\nAnswer in as few words as the question allows, and never add a summary.'
const VARIANTS = {
  [CONFIG]: ORIGINAL,
  [`${FOLDER}/aaaaaa.md`]: '# Wordy\nExplain everything.',
  [`${FOLDER}/zzzzzz.md`]: TERSE,
}

test('the picker moves by buttons, keys and swipes, but not by selecting', async ({ launch }) => {
  const { page } = await launch({ files: VARIANTS, size: { width: 900, height: 600 } })
  const { dialog, text, title, position, press, meter, append } = editorOf(page, 'Base prompt')
  const facts = dialog.getByRole('region', { name: 'About this text' })
  const expectAt = (index) => expect(position).toHaveText(`${index} of 3`)

  await test.step('the default has no editor and no Save, and says why', async () => {
    await partsOf(page).button('Variants…').click()
    await expectAt(1)
    await expect(dialog.locator('[data-text]')).toContainText('You are')
    await expect(facts).toContainText('the absence of model_instructions_file')
    await expect(dialog.getByRole('textbox')).toHaveCount(0)
    await expect(dialog.getByRole('button', { name: /Save|Delete/ })).toHaveCount(0)
    await expectAccessible(page)
  })

  await test.step('arrow keys outside text fields, and buttons', async () => {
    await page.keyboard.press('ArrowRight')
    await expectAt(2)
    await expect(facts).toContainText('A variant replaces, it does not add')
    await expect(dialog.getByText('# Terse')).toBeVisible()
    await title.press('ArrowRight')
    await text.press('ArrowRight')
    await press('Next option')
    await expectAt(3)
    await page.keyboard.press('ArrowLeft')
    await expectAt(2)
  })

  await test.step('selecting text is no swipe; a drag beside it is', async () => {
    await dragFrom(page, text, { x: 300 }, { x: 20, y: 20 })
    expect(await page.evaluate(() => getSelection().toString())).toContain('few words')
    await expectAt(2)
    await dragFrom(page, facts, { x: 90 })
    await expectAt(1)
    const own = dialog.getByRole('region', { name: 'Codex’s own text' })
    // Its blocks are laid out only once they are near the viewport.
    await expect(own).toContainText('You are', { useInnerText: true })
    await dragFrom(page, own, { x: 300 }, { x: 20, y: 22 })
    expect(await page.evaluate(() => getSelection().toString())).not.toBe('')
    await expectAt(1)
  })

  await test.step('one step for each touchpad or touch swipe', async () => {
    const cdp = await page.context().newCDPSession(page)
    const [x, y, timestamp] = [400, 300, Date.now() / 1000]
    for (let index = 0; index < 8; index++) {
      const wheel = { type: 'mouseWheel', x, y, deltaX: 50, deltaY: 2 }
      await cdp.send('Input.dispatchMouseEvent', { ...wheel, timestamp: timestamp + index / 100 })
    }
    await expectAt(2)
    const touch = (type, ...touchPoints) =>
      cdp.send('Input.dispatchTouchEvent', { type, touchPoints })
    await touch('touchStart', { x, y })
    for (const distance of [40, 80, 160]) await touch('touchMove', { x: x - distance, y })
    await touch('touchEnd')
    await expectAt(3)
  })

  await test.step('edits are counted and kept, and closing asks', async () => {
    await append(' 한')
    await expect(meter('This variant')).toHaveAttribute('aria-valuetext', '23 bytes of 64 KiB')
    await expectAccessible(page)
    await press('Next option')
    await press('Close')
    await answer(page, 'Discard your edits?', 'Cancel')
    await press('Previous option')
    await expect(text).toHaveText('Explain everything. 한')
    await press('Close')
    await answer(page, 'Discard your edits?', 'Discard')
    await expect(partsOf(page).button('Variants…')).toBeFocused()
  })
})

test('a variant replaces the base prompt, and the default removes the key', async ({ launch }) => {
  const app = await launch({ files: VARIANTS })
  const { page, scratch } = app
  const { button, toggle, pane, toasts } = partsOf(page)
  const { dialog, title, position, press, append } = editorOf(page, 'Base prompt')
  const disk = diskOf(scratch)
  const own = await disk.sentBase()
  const files = () => readdirSync(join(scratch.root, FOLDER))

  await test.step('the switch asks which variant, then remembers', async () => {
    await toggle(SWITCH).click()
    await press('Next option')
    await press('Use this')
    await expect(toasts).toContainText('Use the base variant “Terse”')
    await press('Close')
    await expect(toggle(SWITCH)).not.toBeChecked()
    expect(await disk.sentBase()).toBe(TERSE)
    expect(await pane.locator('[data-text]').textContent()).toBe(TERSE)
    await toggle(SWITCH).click()
    await expect.poll(disk.config).toBe(ORIGINAL)
    await toggle(SWITCH).click()
    await expect.poll(disk.config).toContain('zzzzzz.md')
  })

  await test.step('a third one starts from the real prompt, and is compared with it', async () => {
    await button('Variants…').click()
    await expect(position).toHaveText('2 of 3')
    await press('New variant')
    await button(/^From Codex’s own prompt/).click()
    await title.fill('Almost stock')
    await append('One more line.')
    await dialog.getByRole('radio', { name: /^Compare/ }).check()
    await expect(dialog.locator('.cm-merge-b .cm-changedLine').last()).toContainText(
      'One more line.',
    )
    await expectAccessible(page)
    await press('Save and use this')
    await expect(toasts).toContainText('Use the base variant “Almost stock”')
    await expect(position).toHaveText('2 of 4')
    expect(await disk.sentBase()).toBe(`# Almost stock\n${own}One more line.`)
  })

  await test.step('deleting asks, leaves Codex working, and can be undone', async () => {
    const before = disk.config()
    await press('Delete…')
    await answer(page, 'Delete “Almost stock”?', 'Cancel')
    expect(files()).toHaveLength(3)
    await press('Delete…')
    await answer(page, 'Delete “Almost stock”?', 'Delete')
    const deletion = toasts.locator('.toast', { hasText: 'Delete the base variant' })
    await deletion.hover()
    expect([files().length, disk.config()]).toEqual([2, ORIGINAL])
    await deletion.getByRole('button', { name: 'Undo' }).click()
    await expect(position).toHaveText('2 of 4')
    expect(disk.config()).toBe(before)
  })

  await test.step('a key that points at a missing variant has its fix', async () => {
    await press('Close')
    rmSync(join(scratch.root, FOLDER), { recursive: true })
    await button('Use Codex’s own').click()
    await expect.poll(disk.config).toBe(ORIGINAL)
  })
})

test('a variant says when the prompt that it began as has changed', async ({ launch }) => {
  const { page, scratch } = await launch()
  const { button, toasts } = partsOf(page)
  const { dialog, text, press, append } = editorOf(page, 'Base prompt')
  const catalogPath = join(scratch.codexHome, 'models.json')
  const catalog = JSON.parse(
    execFileSync(codexBinaries.current, ['debug', 'models', '--bundled'], {
      env: scratch.env,
      stdio: 'pipe',
      maxBuffer: 2 ** 26,
    }),
  )

  await button('Variants…').click()
  await press('New variant')
  await button(/^From Codex’s own prompt/).click()
  await append('\nBefore')
  await page.keyboard.press('ControlOrMeta+s')
  await expect(dialog).toContainText('Started from the prompt of')
  await page.keyboard.type(' and after the save.')
  await expect(text).toContainText('Before and after the save.')
  await press('Save and use this')
  await expect(toasts).toContainText('Use the base variant')
  await press('Close')

  for (const model of catalog.models) {
    model.base_instructions = 'A newer prompt.'
    if (model.model_messages) model.model_messages.instructions_template = 'A newer prompt.'
  }
  scratch.write({
    'home/.codex/models.json': JSON.stringify(catalog),
    [CONFIG]: `model_catalog_json = ${JSON.stringify(catalogPath)}\n${diskOf(scratch).config()}`,
  })
  await page.reload()
  await expect(button('See what changed…')).toBeInViewport()
  await button('Variants…').click()
  await press('See what changed…')
  await expect(page.getByRole('textbox', { name: /^Then/ })).toContainText('You are')
  await expect(page.getByRole('textbox', { name: /^Now/ })).toHaveText('A newer prompt.')
  await answer(page, /^What changed/, 'Mark as seen')
  await expect(dialog.getByRole('alert')).toHaveCount(0)
})

test('someone else’s file is never retargeted, only imported as previewed', async ({ launch }) => {
  const foreign = 'model_instructions_file = "theirs.md"\ndeveloper_instructions = "Mine."\n'
  const { page, scratch } = await launch({
    files: { ...VARIANTS, [CONFIG]: foreign, 'home/.codex/theirs.md': 'One\r\nTwo' },
  })
  const { button, toggle } = partsOf(page)
  const picker = editorOf(page, 'Base prompt')
  const { dialog, title, press } = editorOf(page, 'Import the file as a variant')
  const preview = () => dialog.getByRole('region', { name: 'Text to install' }).textContent()
  const disk = diskOf(scratch)

  await expect(button('Import…')).toBeVisible()
  await toggle(SWITCH).click()
  await expect(picker.dialog.getByRole('alert')).toContainText('~/.codex/theirs.md')
  await expect(button('Use this')).toHaveCount(0)
  await picker.press('Next option')
  await expect(button('Use this')).toHaveCount(0)

  await picker.press('Import it as a variant…')
  await expect(title).not.toHaveValue('')
  await title.clear()
  await expect(dialog.getByRole('alert')).toContainText('Give it a title')
  await expect(button('Import')).toBeDisabled()
  await title.pressSequentially('Borrowed')
  await expect.poll(preview).toBe('# Borrowed\nOne\nTwo')
  await expect(dialog).toContainText(/Body: 7 bytes.*18 bytes/s)
  await expectAccessible(page)

  scratch.write({ 'home/.codex/theirs.md': 'Changed' })
  await press('Import')
  await expect(dialog.getByRole('alert')).toContainText('changed')
  expect(disk.config()).toBe(foreign)
  expect(await preview()).toBe('# Borrowed\nChanged')
  await press('Import')
  await expect(dialog).toHaveCount(0)
  await expect(picker.title).toHaveValue('Borrowed')
  expect(await disk.sentBase()).toBe('# Borrowed\nChanged')
  expect(disk.read('home/.codex/theirs.md')).toBe('Changed')
})

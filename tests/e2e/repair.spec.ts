import { existsSync, globSync, readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { sha256 } from '../../main/platform/hash.ts'
import { expect, test } from './support/index.ts'
import {
  answer,
  diskOf,
  editorOf,
  filesWith,
  layer,
  MARKER,
  ownedKey,
  STORE,
  storeOf,
} from './support/instructions.ts'
import { CONFIG, expectAccessible, partsOf } from './support/views.ts'

const LAYERS = [layer('aaaaaa', 'Alpha', 'First rule.'), layer('bbbbbb', 'Beta', 'Second rule.')]
const JOINED = 'First rule.\n\nSecond rule.'
const JOURNAL = 'home/.codex/opencodex-prompt.journal'

test('instructions written elsewhere are shown first, then imported', async ({ launch }) => {
  const foreign = "developer_instructions = '''\nUse C#.\n[skills]\n'''\n"
  const { page, scratch } = await launch({ files: { [CONFIG]: foreign } })
  const { button } = partsOf(page)
  const editor = editorOf(page, 'Custom layers')
  const { dialog, title, press } = editorOf(page, 'Import your instructions as a layer')
  const disk = diskOf(scratch)

  await button('Import…').click()
  const existing = dialog.getByRole('region', { name: 'Existing instructions' })
  expect(await existing.textContent()).toBe('Use C#.\n[skills]\n')
  await expectAccessible(page)
  await press('Cancel')

  await button('Add layer').click()
  await button(/^Concise output/).click()
  await editor.paste('Be brief.')
  await editor.press('Save')
  await expect(editor.dialog.getByRole('alert')).toContainText('Nothing was changed')
  expect(disk.config()).toBe(foreign)
  expect(existsSync(join(scratch.root, STORE))).toBe(false)

  await editor.press('Import…')
  await title.fill('From before')
  await press('Import')
  await expect(editor.position).toHaveText('2 of 2')
  await editor.press('Save')
  await expect(editor.dialog).toHaveCount(0)
  expect(disk.layers().map(({ title }) => title)).toEqual(['From before', 'Concise output'])
  expect(await disk.sentLayers()).toBe('Use C#.\n[skills]\n\n\nBe brief.')
})

test('each drift is named, previewed and repaired only when asked', async ({ launch }) => {
  const { page, scratch } = await launch({ files: filesWith(LAYERS) })
  const { button, toggle, toasts } = partsOf(page)
  const { dialog, press } = editorOf(page, 'Repair your layers')
  const disk = diskOf(scratch)
  const bodies = () => disk.layers().map(({ body }) => body)
  const backups = (pattern) =>
    globSync(join(scratch.codexHome, pattern)).map((path) => readFileSync(path, 'utf8'))
  const expectBanner = (words) =>
    expect(page.getByRole('alert').filter({ hasText: words })).toBeVisible()

  async function drift(files, words) {
    scratch.write({ ...filesWith(LAYERS), ...files })
    await expectBanner(words)
    await button('Repair…').click()
  }
  async function repair() {
    await press('Repair')
    await expect(dialog).toHaveCount(0)
    await expect(button('Repair…')).toHaveCount(0)
  }

  await test.step('a hand edit: no save overwrites it, and both sides are offered', async () => {
    const edited = ownedKey(`${JOINED}\n\nBy hand.`)
    await expect(toggle('Beta')).toBeChecked()
    await drift({ [CONFIG]: edited }, 'was edited outside')
    await press('Cancel')
    await toggle('Beta').click()
    await expect(toasts).toContainText('Nothing was changed')
    await expect(toggle('Beta')).toBeChecked()
    await button('Repair…').click()
    await expect(dialog.getByRole('textbox', { name: 'In config.toml' })).toContainText('By hand.')
    await expect(dialog.getByRole('textbox', { name: /saved/ })).not.toContainText('By hand.')
    await dialog.getByRole('radio', { name: /^Keep the layers/ }).check()
    await expect(dialog.getByRole('deletion').last()).toContainText('By hand.')
    await expectAccessible(page)
    expect(disk.config()).toBe(edited)
    await dialog.getByRole('radio', { name: /^Keep config/ }).check()
    await repair()
    expect(await disk.sentLayers()).toBe(`${JOINED}\n\nBy hand.`)
  })

  await test.step('Keep both adds the new text and doubles nothing', async () => {
    await drift({ [CONFIG]: ownedKey('Something else.') }, 'was edited outside')
    await dialog.getByRole('radio', { name: /^Keep both/ }).check()
    await repair()
    const sent = await disk.sentLayers()
    expect(sent.split('\n\n').sort()).toEqual(['First rule.', 'Second rule.', 'Something else.'])
    expect(bodies().join('\n\n')).toBe(sent)
  })

  await test.step('a deleted value', async () => {
    await drift({ [CONFIG]: '' }, 'not being sent')
    await repair()
    expect(disk.config()).toBe(ownedKey(JOINED))
  })

  await test.step('a reshaped line is written again, with no text doubled', async () => {
    await drift(
      { [CONFIG]: `${MARKER}\ndeveloper_instructions='''\n${JOINED}'''\n` },
      'reformatted',
    )
    await repair()
    expect([disk.config(), disk.layers()]).toEqual([ownedKey(JOINED), LAYERS])
  })

  await test.step('a damaged store is backed up', async () => {
    const damaged = storeOf(LAYERS).replace('true\n', 'true,\n')
    await drift({ [STORE]: damaged }, 'is damaged')
    await repair()
    expect(disk.layers()).toEqual(LAYERS)
    expect(backups('*.backup-*')).toContain(damaged)
  })

  await test.step('a missing store is backed up and salvaged', async () => {
    for (const path of globSync(join(scratch.codexHome, '*.salvage-*'))) rmSync(path)
    rmSync(join(scratch.root, STORE))
    await expectBanner('is missing')
    await button('Repair…').click()
    await repair()
    expect(bodies()).toEqual([JOINED])
    expect(backups('*.salvage-*')).toEqual([JOINED])
  })

  await test.step('a journal is refused while the files match none of its images', async () => {
    const [before, after] = [filesWith(LAYERS), filesWith(LAYERS.slice(1))]
    const images = {
      preConfig: before[CONFIG],
      postConfig: after[CONFIG],
      preStore: before[STORE],
      postStore: after[STORE],
    }
    const record = { configPath: scratch.configPath, storePath: join(scratch.root, STORE) }
    for (const [name, text] of Object.entries(images))
      Object.assign(record, { [name]: sha256(text), [`${name}Bytes`]: text })
    const body = JSON.stringify(record)
    const journal = `ocx-journal-v1 ${sha256(body)}\n${body}\n`
    scratch.write({ [JOURNAL]: journal, [CONFIG]: ownedKey('Neither image.') })
    await expect(button('Check again')).toBeVisible()
    await expect(button('Recover…')).toHaveCount(0)
    expect(disk.read(JOURNAL)).toBe(journal)

    scratch.write({ [CONFIG]: after[CONFIG], [STORE]: before[STORE] })
    await button('Recover…').click()
    await answer(page, /^Recover/, 'Recover')
    await expect.poll(() => existsSync(join(scratch.root, JOURNAL))).toBe(false)
    expect([disk.config(), disk.layers()]).toEqual([before[CONFIG], LAYERS])
    await expect(page.getByRole('alert')).toHaveCount(0)
  })
})

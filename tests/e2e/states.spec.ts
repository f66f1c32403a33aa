import { writeFileSync } from 'node:fs'
import { codexBinaries } from '../support/codex.ts'
import { expect, test } from './support/index.ts'
import { expectAccessible, partsOf } from './support/views.ts'

const SMALL = { width: 900, height: 600 }

/** Real Codex for its version, and `instead` for everything else. */
function codexThat(instead, testInfo) {
  const path = testInfo.outputPath('codex')
  const version = `case "$*" in *--version*) exec '${codexBinaries.current}' "$@";; esac`
  writeFileSync(path, `#!/bin/sh\n${version}\n${instead}\n`, { mode: 0o755 })
  return path
}

test('a view that waits for Codex says what for', async ({ launch }, testInfo) => {
  const { page } = await launch({ codex: codexThat('exec sleep 60', testInfo), size: SMALL })
  const main = page.getByRole('main')
  await expect(main).toHaveText('Measuring the prompt…')
  await partsOf(page).button('Hooks').click()
  await expect(main).toHaveText('Asking Codex for its hooks…')
})

test('each view that needs Codex tells of its crash once', async ({ launch }, testInfo) => {
  const codex = codexThat('echo "out of cheese" >&2; exit 101', testInfo)
  const { page } = await launch({ codex, demo: true, size: SMALL })
  const { button } = partsOf(page)
  for (const view of ['Prompt', 'Skills', 'Hooks', 'Trim', 'Setups', 'Features', 'Settings']) {
    await button(view).click()
    const main = page.getByRole('main', { name: view })
    await expect(main.getByRole('alert').first()).toContainText('out of cheese')
    await expect(main.locator('[aria-busy=true]')).toHaveCount(0)
    expect(await main.getByText('out of cheese').count(), view).toBe(1)
  }
  await expectAccessible(page)
})

test('a view opened by key has the focus, and Down enters its list', async ({ launch }) => {
  const { page } = await launch({ demo: true, size: SMALL })
  const { keyboard } = page
  const selectedRow = page.locator('[data-item][aria-current=true]')
  async function arrive(view) {
    await expect(page.getByRole('main', { name: view })).toBeFocused()
    await expect(page.getByRole('heading', { level: 1 })).toBeVisible()
    await expect(selectedRow).toBeVisible()
  }

  await expect(selectedRow).toBeVisible()
  await keyboard.press('ArrowDown')
  await expect(selectedRow).toBeFocused()

  await keyboard.press('ControlOrMeta+3')
  await arrive('Skills')
  await keyboard.press('Tab')
  await expect(partsOf(page).button('Budget…')).toBeFocused()

  await keyboard.press('ControlOrMeta+k')
  await keyboard.type('History')
  await keyboard.press('Enter')
  await arrive('History')
  await keyboard.press('ArrowDown')
  await expect(selectedRow).toBeFocused()
})

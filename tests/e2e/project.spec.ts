import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from './support/index.ts'
import { CONFIG, expectAccessible, partsOf } from './support/views.ts'

const ORIGINAL = '# Mine\nproject_doc_max_bytes = 8000\n'
const MARKUP = '<img src=x onerror="alert(1)">'
const ROOT = `# Root\n${'Keep it short.\n'.repeat(100)}`.padEnd(2000, '.')
/** One byte short of the 6,000 that are left, so that the cut falls inside the next character. */
const KEPT = `# API ${MARKUP}\n${'Check every input.\n'.repeat(300)}`.padEnd(5999, '.')
const LOST = '한 is split.\n\n## Releases\n\nTag first.\n'
const DEEP = '# Billing\n\nCount in cents.\n'
const API_BYTES = Buffer.byteLength(KEPT + LOST)
const figure = (value) => value.toLocaleString('en-US')

async function openProject({ page }) {
  await page.getByRole('navigation').getByRole('button', { name: 'Project' }).click()
  return {
    ...partsOf(page),
    folder: (name) => page.getByRole('treeitem', { name }),
    folders: page.getByRole('treeitem'),
    cells: (name) => page.getByRole('row').filter({ hasText: name }).getByRole('cell'),
    search: page.getByRole('searchbox'),
    dialog: page.getByRole('dialog'),
  }
}

test('a cut is found, drawn, confirmed by Codex, fixed and undone', async ({ launch }) => {
  const app = await launch({
    files: {
      [CONFIG]: ORIGINAL,
      'project/AGENTS.md': ROOT,
      'project/api/AGENTS.md': KEPT + LOST,
      'project/api/billing/AGENTS.md': DEEP,
      'project/docs/AGENTS.md': '# Docs\n',
      'project/docs/guides/start.txt': '',
      'project/web/CLAUDE.md': '# Web\n\nUse the design tokens.\n',
    },
  })
  const { page, scratch } = app
  const { headline, pane, button, toasts, folder, folders, cells, search, dialog } =
    await openProject(app)
  const config = () => readFileSync(scratch.configPath, 'utf8')

  await test.step('the answer, and the cut at its character', async () => {
    await expect(headline).toContainText(`lose ${API_BYTES - 6000 + DEEP.length} bytes`)
    await expect(button(/^Cut, api,/)).toHaveAttribute('aria-current', 'true')
    await expect(cells('api/AGENTS.md')).toHaveText([figure(API_BYTES), '6,000', /\d/])
    expect(await pane.locator('[data-part]').allTextContents()).toEqual([KEPT, LOST])
    await expect(pane.locator('img')).toHaveCount(0)
    await expect(pane.getByRole('list', { name: 'Headings lost' })).toContainText('Releases')
    await expect(pane.getByText('cut after byte 6,000, inside “한”')).toBeInViewport()
  })

  await test.step('Codex turns predicted into measured', async () => {
    await button('Confirm with Codex').click()
    await expect(pane).toContainText('sends exactly this')
    await expect(page.getByText('measured', { exact: true })).toBeVisible()
    await expectAccessible(page)
  })

  await test.step('the audit is exported without its text', async () => {
    await button('Export').click()
    const report = readFileSync(await app.download(() => button(/^Markdown/).click()), 'utf8')
    expect(report).toContain('| error | cut | `api/AGENTS.md:')
    expect(report).not.toContain('Check every input')
  })

  await test.step('the tree from the keyboard, and a typed folder', async () => {
    await folder(/api/).press('ArrowRight')
    await expect(folder(/billing/)).toBeFocused()
    await expect(cells('billing/AGENTS.md')).toHaveText([String(DEEP.length), '0', '0'])
    await expect(page.getByText('measured', { exact: true })).toBeHidden()
    await page.keyboard.press('ArrowLeft')
    await page.keyboard.press('ArrowLeft')
    await expect(folder(/billing/)).toBeHidden()
    await button(/^Never delivered, api\/billing/).click()
    await expect(folder(/billing/)).toHaveAttribute('aria-selected', 'true')

    await button('Only problems').click()
    await expect(folders.filter({ hasText: 'docs' })).toHaveCount(0)
    await button('Only problems').click()
    await page.keyboard.press('ControlOrMeta+f')
    await expect(search).toBeFocused()
    await search.fill('docs/guides')
    await search.press('Enter')
    await expect(pane).toContainText('5,993 to spare')
    await search.fill('')
  })

  await test.step('raising the cap: preview, apply, undo', async () => {
    await folder(/billing/).click()
    await expect(cells('billing/AGENTS.md').first()).toBeVisible()
    await button(/^Raise the cap/)
      .first()
      .click()
    await expect(dialog.locator('ins')).toContainText('project_doc_max_bytes')
    await expect(dialog).toContainText(/\+\d+ tokens/)
    expect(config()).toBe(ORIGINAL)
    await dialog.getByRole('button', { name: 'Apply' }).click()
    await expect(pane).toBeFocused()
    await expect(folder(/billing/)).toHaveAccessibleName(/Whole/)
    await toasts.getByRole('button', { name: 'Undo' }).click()
    await expect(folder(/billing/)).toHaveAccessibleName(/Never delivered/)
    expect(config()).toBe(ORIGINAL)
  })

  await test.step('a finding gives its cause, and a fallback name mends it', async () => {
    await page.getByRole('radio', { name: /^Findings/ }).check()
    const finding = page.getByRole('option', { name: /CLAUDE\.md is not read/ })
    await finding.click()
    await button('Add CLAUDE.md as a fallback…').click()
    await expect(dialog.locator('ins')).toContainText('CLAUDE.md')
    await expectAccessible(page)
    await dialog.getByRole('button', { name: 'Apply' }).click()
    await expect(finding).toBeHidden()
    expect(config()).toContain('project_doc_fallback_filenames = ["CLAUDE.md"]')
  })

  await test.step('an edit on disk shows by itself', async () => {
    scratch.write({ 'project/api/AGENTS.md': '# API\n' })
    await expect(headline).toContainText('Every folder fits under the cap')
  })
})

test('without Codex: no project, no files, then a thousand folders', async ({ launch }) => {
  const app = await launch({ codex: 'none', project: false, size: { width: 900, height: 600 } })
  const { page, scratch } = app
  const { headline, pane, button, folder, folders, search } = await openProject(app)

  await button('Choose a project…').click()
  await page.getByRole('textbox', { name: 'Folder path' }).fill(scratch.project)
  await page.keyboard.press('Enter')
  await expect(page.getByRole('heading', { name: 'No instruction files' })).toBeVisible()

  const names = Array.from({ length: 1000 }, (_, index) => `p${String(index).padStart(3, '0')}`)
  scratch.write(Object.fromEntries(names.map((name) => [join('project', name, 'AGENTS.md'), name])))
  await button('Scan again').click()
  await expect(headline).toContainText('with 32,764 bytes to spare')
  await expect(folders.first()).toHaveAttribute('aria-setsize', '1001')
  expect(await folders.count()).toBeLessThan(50)
  await folders.first().press('End')
  await expect(folder(/p999/)).toBeFocused()
  await expect(folder(/p999/)).toBeInViewport()
  await expect(pane.locator('[data-part=kept]')).toHaveText('p999')

  await button('Confirm with Codex').click()
  await expect(pane).toContainText('Codex was not found')
  await search.fill('nowhere')
  await search.press('Enter')
  await expect(pane.getByRole('alert')).toContainText('nowhere')
})

import { existsSync, readFileSync, renameSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { codexBinaries } from '../support/codex.ts'
import { realRequest } from '../support/real-request.ts'
import { expect, test } from './support/index.ts'
import { CONFIG, expectAccessible, partsOf } from './support/views.ts'

const AGENTS = 'agents_md.instructions'
const MARKUP = '<img src=x onerror="window.ran=1"> ```\n</INSTRUCTIONS> 한국어'

const attributes = (locator, name) =>
  locator.evaluateAll((all, name) => all.map((one) => one.getAttribute(name)), name)

test('shows what Codex really sends: order, sizes, text, tools and exports', async ({ launch }) => {
  const { page, scratch, download, electron } = await launch({
    files: { 'project/AGENTS.md': MARKUP },
  })
  const { row, select, button, group, pane, total, headline } = partsOf(page)
  const real = await realRequest(codexBinaries.current, scratch)
  const textOf = (id) => real.find(([label]) => label === id)[1]
  const sizes = real.map(([, text]) => Buffer.byteLength(text))
  const sent = group('Sent').locator('[data-layer-id]')
  const shownText = () => pane.locator('[data-text]').allTextContents()

  await test.step('the total and the rows', async () => {
    await expect(total).toHaveAttribute('data-total-bytes', String(sizes.reduce((a, b) => a + b)))
    await expect(headline).toHaveText(
      /^[\d,]+ tokens\s+before your first word, \d\.\d% of the window$/,
    )
    await expect(page.getByText('measured · o200k_base')).toBeVisible()
    expect(await attributes(sent, 'data-layer-id')).toEqual(real.map(([id]) => id))
    expect(await attributes(sent.locator('[data-bytes]'), 'data-bytes')).toEqual(sizes.map(String))
    await expect(page.locator('[data-position]:not(:empty)')).toHaveText(
      real.map((_, index) => String(index + 1)),
    )
    await expect(row('permissions.instructions')).toContainText('include_permissions_instructions')
    await expectAccessible(page)
  })

  await test.step('exact text, which stays text', async () => {
    expect(await shownText()).toEqual([textOf('model.base_instructions')])
    await page.getByTitle(/^AGENTS.md: /).click()
    await expect.poll(shownText).toEqual([textOf(AGENTS)])
    await expect(page.locator('main img')).toHaveCount(0)
    await button('Copy the text').click()
    await expect(page.getByText('Copied')).toBeVisible()
    if (electron)
      expect(await electron.evaluate(({ clipboard }) => clipboard.readText())).toBe(textOf(AGENTS))
  })

  await test.step('the kinds of layer, and no switch where none exists', async () => {
    const kinds = {
      tools: 'Always on',
      'memories.instructions': 'Features',
      'model.instructions': 'On change',
      'hooks.additional_context': 'Extension',
      'git_attribution.instructions': 'Set by your account',
      'generic.developer_instructions': 'Your text',
    }
    for (const [id, kind] of Object.entries(kinds)) {
      await expect(row(id)).toContainText(kind)
      await expect(row(id).getByRole('switch')).toHaveCount(0)
    }
    await expect(group('Transition notices')).toContainText('Model switch')
    await expect(group('Unobserved')).toContainText('Commit attribution')
    await button('Kinds of layer').click()
    await expect(page.getByRole('dialog')).toContainText('Five kinds of layer')
    await page.keyboard.press('Escape')
  })

  await test.step('tools open into single tools', async () => {
    await select('tools')
    await page.getByRole('radio', { name: 'Exact JSON' }).check()
    await expect.poll(shownText).toEqual([textOf('tools')])
    await button(/tools in Tool definitions/).click()
    await button('functions.wait').click()
    await expect(pane.getByRole('listitem').first()).toContainText(/cell_id\s+string\s+required/)
    await page.getByRole('radio', { name: 'Exact JSON' }).check()
    const [json] = await shownText()
    expect(JSON.parse(json).name).toBe('wait')
    expect(textOf('tools')).toContain(json)
    await button(/tools in functions.exec/).click()
    await button('apply_patch').click()
    await expect(pane).toContainText('counted in the tool that describes it')
    await button(/tools in Tool definitions/).click()
  })

  await test.step('sorting by cost keeps the real positions', async () => {
    await page.getByRole('radio', { name: 'Cost' }).check()
    const tokens = (await sent.locator('.tokens').allTextContents()).map((text) =>
      Number(text.replace(/\D/g, '')),
    )
    expect(tokens).toEqual(tokens.toSorted((a, b) => b - a))
    const ids = await attributes(sent, 'data-layer-id')
    expect(ids).not.toEqual(real.map(([id]) => id))
    await expect(sent.locator('[data-position]')).toHaveText(
      ids.map((id) => String(real.findIndex(([label]) => label === id) + 1)),
    )
  })

  await test.step('the whole prompt, on screen and in files', async () => {
    const texts = real.map(([, text]) => text)
    await button('Whole prompt').click()
    await expect.poll(shownText).toEqual(texts)
    const exported = async (format) => {
      await button('Export').click()
      return readFileSync(await download(() => button(format).click()), 'utf8')
    }
    expect(await exported(/^Plain text/)).toBe(texts.join('\n\n'))
    expect(JSON.parse(await exported(/^JSON/)).layers.map(({ id, text }) => [id, text])).toEqual(
      real,
    )
    expect(await exported(/^Markdown/)).toContain(`\n\`\`\`\`\n${textOf(AGENTS)}\n\`\`\`\`\n`)
  })
})

test('gives the true reason for an absent layer, and follows edits and the target', async ({
  launch,
}) => {
  const { page, scratch } = await launch({
    files: {
      'home/.codex/AGENTS.md': '',
      [CONFIG]: 'include_environment_context = false\n',
      'home/.codex/brief.config.toml': '',
      'elsewhere/AGENTS.md': 'Rules of the other project.',
    },
  })
  const { row, select, button, toggle, pane } = partsOf(page)

  await test.step('reasons', async () => {
    const reasons = {
      'environments.environment_context': 'Switched off',
      'apps.instructions': 'Not used by this model',
      'model.instructions': 'Sent only on change',
      'git_attribution.instructions': 'Needs an account',
      [AGENTS]: 'Empty file',
    }
    for (const [id, reason] of Object.entries(reasons)) {
      await select(id)
      await expect(pane.getByRole('heading', { name: reason })).toBeVisible()
    }
    await expect(pane).toContainText(join(scratch.codexHome, 'AGENTS.md'))
  })

  await test.step('outside edits, in place and by rename, keep the selection', async () => {
    scratch.write({ 'project/AGENTS.md': 'Written in place.' })
    await expect(pane).toContainText('Written in place.')
    for (const text of ['Saved by rename.', 'Saved by rename again.']) {
      scratch.write({ 'project/draft': text })
      renameSync(join(scratch.project, 'draft'), join(scratch.project, 'AGENTS.md'))
      await expect(pane).toContainText(text)
    }
    scratch.write({ [CONFIG]: '' })
    await expect(toggle('Environment context')).toBeChecked()
  })

  await test.step('a typed project, another model, and the global home', async () => {
    await button(/^Project:/).click()
    const path = page.getByRole('textbox', { name: 'Folder path' })
    await path.fill(join(scratch.root, 'else'))
    await path.press('Enter')
    await expect(page.getByRole('alert')).toContainText('There is no folder at')
    await expect(button(/^elsewhere/)).toBeVisible()
    await path.press('Tab')
    await path.press('Enter')
    await expect(pane).toContainText('Rules of the other project.')
    await page.getByRole('combobox', { name: 'Model' }).selectOption({ label: 'gpt-5.5' })
    await expect(page.getByText(/bytes\s+· gpt-5\.5/)).toBeVisible()

    await page.reload()
    await expect(button('Project: elsewhere')).toBeVisible()
    await expect(page.getByText(/bytes\s+· gpt-5\.5/)).toBeVisible()
    await button(/^Project:/).click()
    await button(/^Global home/).click()
    await expect(row(AGENTS)).toContainText('Empty file')
  })

  await test.step('a project or profile that is removed has a way out', async () => {
    await button(/^Project:/).click()
    await button(/^elsewhere/).click()
    await select(AGENTS)
    await expect(pane).toContainText('Rules of the other project.')
    rmSync(join(scratch.root, 'elsewhere'), { recursive: true })
    await expect(page.getByRole('alert')).toContainText('The project cannot be opened')
    await button('Open the global home').click()
    await expect(row(AGENTS)).toContainText('Empty file')

    await page.getByRole('combobox', { name: 'Profile' }).selectOption({ label: 'brief' })
    rmSync(join(scratch.codexHome, 'brief.config.toml'))
    await button('Use no profile').click()
    await expect(row(AGENTS)).toContainText('Empty file')
  })

  await test.step('a config that Codex refuses', async () => {
    scratch.write({ [CONFIG]: 'approval_policy = "sometimes"\n' })
    await expect(page.getByRole('alert')).toContainText(/Codex refuses.*sometimes/s)
    await select('permissions.instructions')
    await expect(pane).toContainText(/Could not be read.*The message above says why/s)
    await expect(page.locator('[data-bytes], [data-position]:not(:empty)')).toHaveCount(0)
  })
})

test('searches and moves by keyboard, even in a 2 MB layer with 40,000 hits', async ({
  launch,
}) => {
  const lines = 'One zebra (striped) stands on this line of the text.\n'.repeat(40_000)
  const { page } = await launch({
    files: {
      [CONFIG]: `developer_instructions = '''\n${lines}'''\n`,
      'project/AGENTS.md': 'The last ZEBRA (STRIPED).',
    },
    size: { width: 900, height: 600 },
  })
  const { row, button, pane, total, headline } = partsOf(page)
  const tally = page.getByRole('search').getByRole('status')
  const current = pane.locator('mark[aria-current]')
  const { keyboard } = page
  await expect(total).toBeVisible()

  await keyboard.press('ControlOrMeta+f')
  await keyboard.insertText('zebra (s')
  await expect(tally).toHaveText('1 of 40,001')
  await expect(row('generic.developer_instructions').getByTitle('Matches')).toHaveText('40,000')
  await expect(row(AGENTS).getByTitle('Matches')).toHaveText('1')
  await keyboard.press('Shift+Enter')
  await expect(tally).toHaveText('40,001 of 40,001')
  await expect(current).toHaveText('ZEBRA (S')
  await keyboard.press('Shift+Enter')
  await expect(tally).toHaveText('40,000 of 40,001')
  await expect(current).toBeInViewport()
  expect(await pane.locator('mark').count()).toBeLessThan(1000)

  await button('Whole prompt').click()
  await button('Next match').click()
  await expect(current).toHaveText('ZEBRA (S')
  await expect(current).toBeInViewport()
  await page.getByRole('searchbox').press('Escape')
  await expect(pane.locator('mark')).toHaveCount(0)

  await row(AGENTS).locator('[data-item]').focus()
  for (const key of ['Home', 'ArrowRight', 'ArrowDown']) await keyboard.press(key)
  await expect(page.getByRole('heading', { name: 'functions.exec' })).toBeVisible()
  for (const key of ['ArrowUp', 'ArrowLeft', 'ArrowDown']) await keyboard.press(key)
  await expect(button(/^Base instructions L2 model/)).toBeFocused()
  await keyboard.press('F6')
  await expect(pane).toBeFocused()
  await keyboard.press('F6')
  await expect(button(/^Base instructions L2 model/)).toBeFocused()

  await keyboard.press('ControlOrMeta+,')
  await expect(headline).toHaveText('Settings')
  await keyboard.press('ControlOrMeta+1')
  await expect(total).toBeVisible()
})

test('starts MCP servers only after a confirmation', async ({ launch }) => {
  const { page, scratch } = await launch()
  const { button } = partsOf(page)
  const mark = join(scratch.root, 'started')
  const args = ['-e', 'fs.writeFileSync(process.argv[1], "")', mark]
  scratch.write({
    [CONFIG]: `[mcp_servers.marker]\ncommand = ${JSON.stringify(process.execPath)}\nargs = ${JSON.stringify(args)}\n`,
  })

  await button(/^Measure with MCP/).click()
  await expect(page.getByRole('dialog')).toContainText('marker')
  await expect(button('Cancel')).toBeFocused()
  await page.keyboard.press('Escape')
  await button(/^Measure with MCP/).click()
  expect(existsSync(mark)).toBe(false)
  await button('Start and measure').click()
  await expect(page.getByText('Measured with 1 MCP server started.')).toBeVisible()
  expect(existsSync(mark)).toBe(true)

  await button('Measure again').click()
  await expect(page.getByText('The tools of 1 MCP server are not counted.')).toBeVisible()
})

test('tells of an AGENTS.md that is cut, until it fits', async ({ launch }) => {
  const { page, scratch } = await launch({
    files: { 'project/AGENTS.md': 'A rule.\n'.repeat(5000) },
    size: { width: 900, height: 600 },
  })
  const { button, headline, row } = partsOf(page)
  const banner = page.getByRole('alert').filter({ hasText: 'never arrive' })
  await expect(banner).toContainText('AGENTS.md is cut short.')
  await button('See why').click()
  await expect(headline).toContainText('7,232 bytes')

  await button('Prompt').click()
  await expect(banner).toBeVisible()
  scratch.write({ 'project/AGENTS.md': 'A rule.' })
  await expect(row('agents_md.instructions')).not.toContainText('32,')
  await expect(banner).toHaveCount(0)
})

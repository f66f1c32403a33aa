import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from './support/index.ts'
import { CONFIG, expectAccessible, partsOf } from './support/views.ts'

const ORIGINAL = '# Mine\nmodel_reasoning_effort = "high" # stays\n'

test('levers are ticked, applied and taken back, in Trim and in Prompt', async ({ launch }) => {
  const { page, scratch } = await launch({ files: { [CONFIG]: ORIGINAL } })
  const { button, toggle, group, headline, toasts, total } = partsOf(page)
  const config = () => readFileSync(scratch.configPath, 'utf8')
  const box = (name) => page.getByRole('checkbox', { name, exact: true })
  const plan = page.getByRole('region', { name: 'The plan' })
  const apply = button(/^Apply( \d|$)/)
  const measured = () => page.locator('[aria-busy=true]').first().waitFor({ state: 'detached' })
  const before = Number(await total.getAttribute('data-total-bytes'))

  await test.step('levers that arrive move no row and change no tick', async () => {
    await button('Make it smaller').click()
    await box('Sub-agents').uncheck()
    const place = await box('Sub-agents').boundingBox()
    await measured()
    expect(await box('Sub-agents').boundingBox()).toEqual(place)
    await expect(box('Sub-agents')).not.toBeChecked()
    await expect(box('Web search')).toBeChecked()
    await button('Tick suggested').click()
    await expect(group('Safety')).toContainText('Shell')
    await expect(group('Safety').getByRole('checkbox', { checked: true })).toHaveCount(0)
    await expect(headline).toHaveText(/^[\d,]+ tokens\s+fewer\s+per request, [\d.]+% of the window/)
  })

  await test.step('the plan follows the ticks, by keyboard', async () => {
    await button('Clear').press('Enter')
    await expect(plan).toContainText('Nothing is ticked')
    await box('Sub-agents').press('Space')
    await box('Sub-agent guidance').press('Space')
    await expect(plan).toContainText(/with 2 levers\.\s+Their own savings add up to/)
    await page.keyboard.press('Space')
    await page.keyboard.press('Home')
    await expect(box('Sub-agents')).toBeFocused()
    await box('Shell').press('Space')
    await expect(plan).toContainText(/This plan changes safety\s*Shell[^]*shell_tool = false/)
    await expectAccessible(page)
  })

  const saved = Number(await page.locator('[data-saved-bytes]').getAttribute('data-saved-bytes'))

  await test.step('a safety lever is named first, and Apply is one change', async () => {
    await apply.press('Enter')
    await expect(page.getByRole('dialog')).toContainText(/Shell[^]*features\.shell_tool = false/)
    await page.keyboard.press('Escape')
    await apply.press('Enter')
    expect(config()).toBe(ORIGINAL)
    await button('Apply anyway').click()
    await expect(toasts).toContainText(`−${saved.toLocaleString('en-US')} bytes`)
    await expect(group('Applied').getByRole('listitem')).toHaveCount(2)
    await button('Undo').click()
    await expect(box('Shell')).toBeChecked()
    expect(config()).toBe(ORIGINAL)
  })

  await test.step('an outside edit is followed, and can be taken back', async () => {
    scratch.write({ [CONFIG]: `${ORIGINAL}web_search = "disabled"\n` })
    await button('Take back: Web search').press('Enter')
    await expect(box('Web search')).toBeFocused()
    expect(config()).toBe(ORIGINAL)
  })

  await test.step('Prompt has a switch under the row that a lever shrinks', async () => {
    await page.getByRole('navigation').getByText('Prompt', { exact: true }).click()
    await button('Make smaller: Base instructions').click()
    await toggle('Personality').click()
    await expect(total).not.toHaveAttribute('data-total-bytes', String(before))
    expect(config()).toContain('personality = "none"')
    await expect(page.getByRole('group', { name: /^Levers of/ })).toContainText('while off')
    await expectAccessible(page)
    await toggle('Personality').click()
    await expect(total).toHaveAttribute('data-total-bytes', String(before))
    expect(config()).toBe(ORIGINAL)
  })

  await test.step('a broken config is explained, and a server starts only when allowed', async () => {
    scratch.write({ [CONFIG]: 'model = ' })
    await page.getByRole('navigation').getByText('Trim').click()
    await expect(page.getByRole('alert')).toContainText('not valid TOML')
    const mark = join(scratch.root, 'started')
    const args = JSON.stringify(['-e', 'fs.writeFileSync(process.argv[1], "")', mark])
    const command = JSON.stringify(process.execPath)
    scratch.write({ [CONFIG]: `[mcp_servers.marker]\ncommand = ${command}\nargs = ${args}\n` })
    await button(/^Measure with MCP/).click()
    await expect(page.getByRole('dialog')).toContainText('marker')
    expect(existsSync(mark)).toBe(false)
    await button('Start and measure').click()
    await expect.poll(() => existsSync(mark)).toBe(true)
  })
})

import { codexBinaries } from '../support/codex.ts'
import { hooksJson, realHooks, trustRecords } from '../support/hooks.ts'
import { expect, test } from './support/index.ts'
import { CONFIG, expectAccessible, partsOf } from './support/views.ts'

test('the Hooks view says what Codex skips and why, and follows a review made in Codex', async ({
  launch,
}) => {
  const { page, scratch } = await launch()
  const { headline, pane, group } = partsOf(page)
  await page.getByRole('navigation').getByText('Hooks').click()
  await expect(page.getByText('No hooks', { exact: true })).toBeVisible()

  scratch.write({
    'home/.codex/hooks.json': hooksJson({
      SessionStart: { command: '<b>greet</b>', timeout: 5, additionalContextLimit: 6000 },
    }),
    'project/.codex/hooks.json': hooksJson({ PreToolUse: { command: 'guard', matcher: 'Bash' } }),
  })
  await expect(headline).toHaveText('Codex skips 2 of 2 hooks')
  await expect(pane).toContainText(/type \/hooks[^]*<b>greet<\/b>[^]*5 seconds[^]*6,000 tokens/)
  await group('Skipped').locator('[data-item]').first().focus()
  await page.keyboard.press('ArrowDown')
  await expect(pane).toContainText(/while it does not trust the project[^]*Bash/)

  scratch.write({ [CONFIG]: trustRecords(await realHooks(codexBinaries.current, scratch)) })
  await expect(group('Running')).toContainText(/SessionStart[^]*trusted/)
  await expectAccessible(page)
})

import { appendFileSync } from 'node:fs'
import { createScratch } from '../support/scratch.ts'
import { addFiles, recordSession, recordsOf } from '../support/sessions.ts'
import { expect, test } from './support/index.ts'
import { expectAccessible, partsOf } from './support/views.ts'

const openSessions = (page) =>
  page.getByRole('navigation').getByRole('button', { name: 'Sessions' }).click()

test('a session that Codex writes appears with its turns, layers and changes since', async ({
  launch,
}) => {
  const { page, scratch } = await launch({ files: { 'project/AGENTS.md': 'Use tabs.\n' } })
  const { headline, pane, group, button } = partsOf(page)
  await openSessions(page)
  await expect(page.getByText('No sessions yet')).toBeVisible()

  const { path } = await recordSession(scratch, [
    { say: '<b>Plan</b> the tides', usage: [20_000, 0] },
    { say: 'Go on', usage: [21_000, 0] },
    { say: 'Write it', usage: [22_000, 21_000], calls: [{ patch: addFiles({ 'a.txt': 'Ebb' }) }] },
  ])
  await expect(headline).toHaveText(/85,000 input tokens\s+in 1 session,\s+49% cached/)
  appendFileSync(path, '{"broken\n')
  await expect(
    page.getByRole('option', { selected: true }).filter({ hasText: 'turns' }),
  ).toContainText(/<b>Plan<\/b> the tides[^]*damaged/)

  const chart = page.getByRole('slider', { name: 'Turn' })
  await expect(chart).toHaveAttribute('aria-valuetext', /^Turn 3: 22,000 tokens.*95% cached/)
  await chart.press('ArrowLeft')
  await expect(pane).toContainText('Cache drop of 20,000 tokens')
  await chart.press('Home')
  await group('Items of the turn').getByRole('button', { name: /L1/ }).first().press('Enter')
  await expect(pane.locator('[data-text]')).toHaveText('<b>Plan</b> the tides')
  await expectAccessible(page)

  await page.getByRole('radio', { name: 'Layers' }).check()
  await group('Layers received').getByRole('button', { name: /L2A/ }).click()
  await expect(pane).toContainText(/Steers Codex[^]*Use tabs\./)

  scratch.write({ 'project/AGENTS.md': 'Use spaces.\n' })
  await page.getByRole('radio', { name: 'Compare' }).check()
  await group('Layers compared')
    .getByRole('button', { name: /AGENTS\.md.*changed/ })
    .click()
  await expect(pane.locator('ins')).toHaveText('Use spaces.')

  await button('Another session…').click()
  await page.getByRole('dialog').getByRole('listbox').getByRole('option').press('Enter')
  await expect(pane).toContainText('None in the layers that both show')

  await button('Review writes').click()
  await expect(headline).toHaveText(/No findings\s+in 1 added line of 1 file/)
})

test('a long list is read in pages, and keeps its place as sessions arrive', async ({ launch }) => {
  const source = createScratch()
  const { id, path } = await recordSession(source, ['TITLE'])
  const [meta, ...rest] = recordsOf(path)
  source.remove()
  const { page, scratch } = await launch({ size: { width: 900, height: 600 } })
  const { headline, toasts, button } = partsOf(page)
  const message = rest.filter((record) => JSON.stringify(record).includes('TITLE'))
  const copy = (number) => {
    const ownId = id.slice(0, -4) + String(number).padStart(4, '0')
    const timestamp = new Date(Date.UTC(2026, 0, 1, number)).toISOString()
    const payload = { ...meta.payload, id: ownId, timestamp, base_instructions: undefined }
    const lines = [{ ...meta, timestamp, payload }, ...message].map(
      (record) => `${JSON.stringify(record).replace('TITLE', `Task ${number}.`)}\n`,
    )
    return [`home/.codex/sessions/rollout-${ownId}.jsonl`, lines.join('')]
  }
  scratch.write(Object.fromEntries(Array.from({ length: 600 }, (_, number) => copy(number))))
  await openSessions(page)
  const list = page.getByRole('listbox', { name: 'Sessions' })
  const selected = list.getByRole('option', { selected: true })
  await expect(selected).toContainText('Task 599.')

  await selected.press('End')
  await expect(selected).toContainText('Task 0.')
  await page.keyboard.press('ArrowUp')
  await expect(selected).toContainText('Task 1.')
  expect(await list.getByRole('option').count()).toBeLessThan(40)

  const before = await selected.boundingBox()
  scratch.write(Object.fromEntries([copy(700), copy(800)]))
  await expect(headline).toContainText('602 sessions')
  await expect(selected).toContainText('Task 1.')
  await expect(selected).toBeFocused()
  await expect.poll(() => selected.boundingBox()).toEqual(before)

  await button('Rebuild the index').click()
  await expect(toasts).toContainText('The index was rebuilt')
  await expect(headline).toContainText('602 sessions')
  await expect(selected).toContainText('Task 1.')
})

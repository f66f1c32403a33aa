import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { ageFiles, ageSession } from '../support/aging.ts'
import { codexBinaries } from '../support/codex.ts'
import { contextHook, hooksJson, realHooks, trustRecords } from '../support/hooks.ts'
import { createScratch } from '../support/scratch.ts'
import { recordSession } from '../support/sessions.ts'
import { expect, test } from './support/index.ts'
import { CONFIG, expectAccessible, partsOf } from './support/views.ts'

const SKILLS = Object.fromEntries(
  ['deploy', 'idle', 'spare'].map((name) => [
    `home/.agents/skills/${name}/SKILL.md`,
    `---\nname: ${name}\ndescription: Use for ${name}.\n---\nSteps.\n`,
  ]),
)
const LAYER = { id: 'aaaaaa', title: 'House style', body: 'Be brief.', enabled: true }

let scratch
test.afterAll(() => scratch?.remove())

test('Prompt, Hooks and Skills show what real sessions had', async ({ launch }) => {
  scratch = createScratch({
    ...SKILLS,
    'home/.codex/opencodex-prompt.json': JSON.stringify({ layers: [LAYER] }),
    'home/.codex/hooks.json': hooksJson({
      SessionStart: {
        ...contextHook('SessionStart', `<b>Branch</b> ${'notes '.repeat(90)}`),
        additionalContextLimit: 60,
      },
    }),
  })
  const trust = trustRecords(await realHooks(codexBinaries.current, scratch))
  scratch.write({
    [CONFIG]: `# Auto-injected by opencodex\ndeveloper_instructions = "Be brief."\n${trust}`,
  })
  ageFiles(scratch, Object.keys(SKILLS), 60)
  ageSession(await recordSession(scratch, ['hello']), 40)
  await recordSession(scratch, ['use $deploy'], {
    client: 'Codex Desktop',
    params: { developerInstructions: 'Desktop text.' },
  })
  const { page } = await launch({ scratch })
  const { headline, pane, group } = partsOf(page)
  const open = (view) => page.getByRole('navigation').getByText(view).click()

  const total = await headline.textContent()
  await expect(page.getByRole('alert')).toContainText(
    /1 session from Codex Desktop lacked the layer “House style”[^]*reported to override/,
  )
  await expect(page.locator('[data-custom-layer]')).toContainText('Not in 1 session')
  await page.getByRole('button', { name: /^Hook context/ }).click()
  await expect(pane).toContainText(/L2 · Agent instructions[^]*in Codex Desktop[^]*<b>Branch<\/b>/)
  await expect(headline).toHaveText(total)
  await expectAccessible(page)

  await open('Hooks')
  await pane.getByRole('button', { name: /tokens, cut/ }).click()
  await expect(page.getByRole('region', { name: 'Delivered context' })).toContainText(
    /Codex cut it[^]*Could be from\s+echo[^]*<b>Branch<\/b>/,
  )
  await expect(group('Delivered context')).toContainText('SessionStart')
  await expectAccessible(page)

  await open('Skills')
  await expect(pane).toContainText('Named in a prompt')
  await page.getByRole('button', { name: 'Unused for 30 days' }).click()
  await expect(page.locator('[data-name]')).toHaveText(['idle', 'spare'])
  await expectAccessible(page)
  const config = () => readFileSync(join(scratch.root, CONFIG), 'utf8')
  const before = config()
  await page.getByRole('button', { name: 'Disable 2 skills' }).click()
  await expect.poll(config).toMatch(/idle[^]*enabled = false[^]*spare[^]*enabled = false/)
  await page.getByRole('button', { name: 'Undo' }).click()
  await expect.poll(config).toBe(before)

  await page.getByRole('option', { name: /deploy/ }).click()
  await pane.getByRole('button', { name: 'Open the session' }).click()
  await expect(page.getByRole('navigation').locator('[aria-current=page]')).toContainText(
    'Sessions',
  )
})

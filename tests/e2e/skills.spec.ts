import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { codexBinaries } from '../support/codex.ts'
import { realRequest } from '../support/real-request.ts'
import { expect, test } from './support/index.ts'
import { CONFIG, expectAccessible, partsOf } from './support/views.ts'

const MINE = 'home/.agents/skills'
const NO_BUNDLED = '[skills.bundled]\nenabled = false\n'
const WITH_DESCRIPTIONS = `[features]\nomit_skill_descriptions = false\n${NO_BUNDLED}`
const MARKUP = '<img src=x onerror="document.title=1"> stays text'

const skillText = (name, description) =>
  `---\nname: ${name}\ndescription: ${description}\n---\nThe steps of ${name}.\n`
const skillFile = (name, description, root = MINE) => ({
  [`${root}/${name}/SKILL.md`]: skillText(name, description),
})

async function openSkills(launch, options) {
  const { page, scratch } = await launch(options)
  await page.getByRole('navigation').getByRole('button', { name: 'Skills' }).click()
  const list = page.getByRole('listbox', { name: 'Skills' })
  return {
    ...partsOf(page),
    page,
    scratch,
    rows: list.getByRole('option'),
    names: list.locator('[data-name]'),
    skill: (name) => list.getByRole('option', { name: new RegExp(`^${name} `) }),
    dialog: page.getByRole('dialog'),
    read: (path) => readFileSync(join(scratch.root, path), 'utf8'),
    async sentCatalog() {
      const layers = await realRequest(codexBinaries.current, scratch)
      return layers.find(([label]) => label.includes('skills'))?.[1] ?? ''
    },
  }
}

test('shows what reaches the model, and switches, mends and finds skills', async ({ launch }) => {
  const view = await openSkills(launch, {
    files: {
      [CONFIG]: NO_BUNDLED,
      ...skillFile('deploy', 'Deploy this project.', 'project/.agents/skills'),
      ...skillFile('lint', MARKUP, 'project/.agents/skills'),
      ...skillFile('deploy', 'Deploy anything.'),
      ...skillFile('quiet', 'Only when asked.'),
      [`${MINE}/quiet/agents/openai.yaml`]: 'policy:\n  allow_implicit_invocation: false\n',
      [`${MINE}/quiet/scripts/go.sh`]: 'echo going\n',
      [`${MINE}/marked/SKILL.md`]: `\uFEFF${skillText('marked', 'Saved with a mark.')}`,
    },
  })
  const { page, scratch, headline, pane, dialog, toasts, button, toggle } = view
  const { rows, names, skill, read, sentCatalog } = view

  await test.step('names only, and the measured cost of descriptions', async () => {
    await expect(headline).toHaveText('3 of 5 skills reach the model, by name only')
    await expect(names).toHaveText(['deploy', 'deploy', 'lint', 'marked', 'quiet'])
    await skill('lint').click()
    await expect(pane.locator('del')).toHaveText(MARKUP)
    const [cost] = (await page.getByText(/tokens if on/).innerText()).match(/\+\d+ tokens/)
    await expectAccessible(page)
    await toggle('Send descriptions').click()
    await expect(toasts).toContainText(cost)
    await expect(headline).toHaveText('3 of 5 skills reach the model, in full')
    await expect(pane.locator('del')).toHaveCount(0)
    const line = await pane.locator('[data-line]').textContent()
    expect((await sentCatalog()).split('\n')).toContain(line)
    await expect(page.locator('main img')).toHaveCount(0)
  })

  await test.step('one skill, then several, from the keyboard', async () => {
    const before = read(CONFIG)
    await skill('lint').press('Space')
    await expect(skill('lint')).toContainText('Disabled')
    await expect(skill('lint')).toBeFocused()
    await page.keyboard.press('Home')
    await page.keyboard.press('Shift+ArrowDown')
    await expect(page.getByText('2 selected')).toBeVisible()
    await button('Disable').press('Enter')
    await expect(headline).toHaveText('0 of 5 skills reach the model')
    // The pointer holds the toast for as long as Codex takes.
    await button('Undo').last().hover()
    expect(await sentCatalog()).toBe('')
    await button('Undo').last().click()
    await expect(headline).toContainText('2 of 5')
    await skill('lint').locator('.flip').click()
    await expect(headline).toContainText('3 of 5')
    expect(read(CONFIG)).toBe(before)
  })

  await test.step('a dropped skill has a cause, and a fix with a preview', async () => {
    await button(/^Dropped/).click()
    await expect(names).toHaveText(['marked'])
    await pane.getByRole('alert').getByRole('button').click()
    await expect(dialog.locator('del')).toHaveText('<byte order mark>---')
    await expect(dialog.locator('ins')).toHaveText('---')
    await expect(dialog).toContainText('measured once this is written')
    expect(read(`${MINE}/marked/SKILL.md`)).toMatch(/^\uFEFF/)
    await button('Fix').click()
    await expect(headline).toContainText('4 of 5')
    expect(await sentCatalog()).toContain('- marked: Saved with a mark.')
    await expect(button('Show all skills')).toBeFocused()
    await page.keyboard.press('Enter')
    await expect(skill('lint')).toBeFocused()
  })

  await test.step('search, scope, policy and scripts', async () => {
    await page.getByRole('combobox', { name: 'Scope' }).selectOption('User')
    await expect(names).toHaveText(['deploy', 'marked', 'quiet'])
    await page.keyboard.press('ControlOrMeta+f')
    await page.keyboard.type('ASKED when')
    await page.keyboard.press('ArrowDown')
    await expect(rows).toBeFocused()
    await expect(pane).toContainText('Only with $quiet')
    await button('scripts/go.sh').click()
    await expect(pane.locator('[data-text]')).toHaveText('echo going')
  })

  await test.step('edits on disk show at once, and so does the layer being off', async () => {
    scratch.write(skillFile('later', 'When asked later.'))
    await expect(names).toHaveText(['later', 'quiet'])
    scratch.write({ [CONFIG]: `[skills]\ninclude_instructions = false\n${NO_BUNDLED}` })
    await expect(headline).toHaveText('0 of 6 skills reach the model')
    await button('Switch it on').click()
    await expect(headline).toContainText('5 of 6')
  })
})

test('predicts and sets the budget, and edits and creates skills', async ({ launch }) => {
  const chores = Array.from({ length: 8 }, (_, index) =>
    skillFile(`chore-${index}`, 'Use for a chore that takes a good many words to describe well.'),
  )
  const config = `[skills]\nmax_context_tokens = 70\n${WITH_DESCRIPTIONS}`
  const view = await openSkills(launch, {
    files: Object.assign({ [CONFIG]: config }, ...chores),
    size: { width: 900, height: 600 },
  })
  const { page, scratch, headline, pane, dialog, button, skill, read, sentCatalog } = view

  await test.step('a bigger budget brings in what was left out', async () => {
    await expect(skill('chore-7')).toContainText('No room')
    await button('Budget…').click()
    await expect(dialog.getByRole('region', { name: /^One more/ })).toContainText(
      /Pushes out .*chore-6/,
    )
    await dialog.getByRole('spinbutton').fill('0')
    await expect(button('Set budget')).toBeDisabled()
    await dialog.getByRole('spinbutton').fill('160')
    await expect(dialog.getByText(/^Brings in/).locator('..')).toContainText('chore-7')
    expect(read(CONFIG)).toBe(config)
    await expectAccessible(page)
    await page.keyboard.press('Enter')
    await expect(headline).toHaveText('8 of 8 skills reach the model, all cut short')
    await expect(button('Budget…')).toBeFocused()
  })

  await test.step('the line is what Codex sends, around the lost end', async () => {
    const line = pane.locator('[data-line]')
    await expect(line).toContainText('good many words to describe well. (file:')
    const seen = (await line.textContent()).replace(await line.locator('del').textContent(), '')
    expect((await sentCatalog()).split('\n')).toContain(seen)
    await button('Budget…').click()
    await button('Reset to default').click()
    await expect(headline).toContainText('in full')
    expect(read(CONFIG)).not.toContain('max_context_tokens')
  })

  await test.step('the line follows typing, and the body is kept', async () => {
    await button('Edit…').click()
    await dialog.getByLabel('Name').fill('x'.repeat(65))
    await expect(dialog.getByRole('alert')).toContainText('64')
    await expect(button('Save')).toBeDisabled()
    await dialog.getByLabel('Name').fill('chore-0')
    await dialog.getByLabel('Description').fill('Sweep: floors # and stairs')
    await expect(dialog.locator('[data-line]')).toContainText('- chore-0: Sweep: floors # and')
    await expectAccessible(page)
    await button('Save').click()
    await expect(dialog).toBeHidden()
    expect(await sentCatalog()).toContain('- chore-0: Sweep: floors # and stairs (file:')
    await expect(pane).toContainText('The steps of chore-0.')
  })

  await test.step('a new skill is selected, and Undo removes it', async () => {
    const path = join(scratch.project, '.agents/skills/triage/SKILL.md')
    await button('New skill…').click()
    await page.keyboard.type('triage')
    await dialog.getByLabel('Description').fill('Triage a bug report.')
    await dialog.getByRole('radio', { name: 'This project' }).press('Space')
    await button('Create').click()
    await expect(skill('triage')).toHaveAttribute('aria-selected', 'true')
    expect(existsSync(path)).toBe(true)
    await expect(dialog).toBeHidden()
    await button('Undo').last().click()
    await expect(headline).toContainText('8 of 8')
    expect(existsSync(path)).toBe(false)
  })
})

test('follows Codex where it differs from the prediction, and says so', async ({
  launch,
}, testInfo) => {
  // Real Codex, with a budget that no config file tells of.
  const codex = testInfo.outputPath('codex')
  const script = `#!/bin/sh\nexec '${codexBinaries.current}' -c skills.max_context_tokens=200 "$@"\n`
  writeFileSync(codex, script, { mode: 0o755 })
  const description = `${'Use for a long chore. '.repeat(40)}The very end.`
  const files = { [CONFIG]: WITH_DESCRIPTIONS, ...skillFile('chore', description) }
  const { page, headline, pane, dialog, button } = await openSkills(launch, { files, codex })
  await expect(page.getByRole('alert')).toContainText('differs from the prediction')
  await expect(headline).toHaveText('1 of 1 skill reaches the model, all cut short')
  await expect(pane.locator('del')).toContainText('The very end.')
  await expect(pane).not.toContainText('1,024')
  await button('Details…').click()
  const sent = dialog.getByRole('textbox', { name: 'Sent by Codex' })
  const predicted = dialog.getByRole('textbox', { name: 'Predicted' })
  await expect(predicted).toContainText('The very end.')
  await expect(sent).toContainText('- chore: Use for')
  await expect(sent).not.toContainText('The very end.')
  await expectAccessible(page)
})

test('works without Codex, from no skills to a thousand', async ({ launch }) => {
  const view = await openSkills(launch, { codex: 'none', files: { [`${MINE}/README`]: '' } })
  const { page, scratch, headline, rows, skill, button } = view
  await expect(headline).toHaveText('No skills here yet')
  await expect(page.getByRole('alert')).toContainText('Codex was not found')
  await expect(button('Create a skill…')).toBeVisible()

  for (let index = 1000; index < 2000; index++)
    scratch.write(skillFile(`s${index}`, 'One of many.'))
  await expect(headline).toContainText('of 1,000 skills')
  await expect(page.getByText('Predicted from the files')).toBeVisible()
  await rows.first().press('End')
  await expect(skill('s1999')).toBeInViewport()
  expect(await rows.count()).toBeLessThan(50)

  scratch.write({ [CONFIG]: '[skills\n' })
  await expect(page.getByRole('alert')).toContainText('not valid TOML')
})

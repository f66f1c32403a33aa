import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { skill } from '../support/scratch.ts'
import { expect, test } from './support/index.ts'
import { filesWith, layer } from './support/instructions.ts'
import { CONFIG, partsOf } from './support/views.ts'

const count = (length, make) => Array.from({ length }, (_item, index) => make(index))
const skillFile = (root, name) => [`${root}/.agents/skills/${name}/SKILL.md`, skill(name)]
const open = (page, name) => page.getByRole('navigation').getByRole('button', { name }).click()

test('a list that comes in pieces is whole and in order', async ({ launch }) => {
  const skills = Object.fromEntries(count(1100, (n) => skillFile('home', `s${1000 + n}`)))
  const { page } = await launch({
    files: { ...skills, [CONFIG]: '[skills.bundled]\nenabled = false\n' },
  })
  await open(page, 'Skills')
  const rows = page.getByRole('listbox', { name: 'Skills' }).getByRole('option')
  await rows.first().press('End')
  await expect(rows.last()).toContainText('s2099')
  await expect(rows.last()).toHaveAttribute('aria-posinset', '1100')
})

test('a project that was left does not cancel the reading of the next', async ({ launch }) => {
  const files = Object.fromEntries([skillFile('other', 'elsewhere')])
  const { page, scratch } = await launch({ files, host: 'chromium' })
  const { button } = partsOf(page)
  // The first project's watch is as slow to start as that of thousands of skills.
  await page.routeWebSocket(/./, (socket) => {
    const server = socket.connectToServer()
    const slow = new Set()
    const held = []
    socket.onMessage((frame) => {
      const { id, name, input } = JSON.parse(frame)
      if (name === 'stack.watch' && input.target.project === scratch.project) slow.add(id)
      server.send(frame)
      if (name === 'skills.read') for (const reply of held.splice(0)) socket.send(reply)
    })
    server.onMessage((frame) =>
      slow.has(JSON.parse(frame).id) ? held.push(frame) : socket.send(frame),
    )
  })
  await page.reload()
  await open(page, 'Skills')
  await button(/^Project:/).click()
  await page.getByRole('textbox', { name: 'Folder path' }).fill(join(scratch.root, 'other'))
  await page.keyboard.press('Enter')
  await expect(page.getByRole('option', { name: /^elsewhere / })).toBeVisible()
})

test('long paragraphs keep their place in the preview, and their text in a diff', async ({
  launch,
}) => {
  const layers = count(12, (n) => layer(`lay${100 + n}`, `Layer ${n}`, `${n} `.repeat(1500).trim()))
  const { page, scratch } = await launch({ files: filesWith(layers) })
  const { button, toasts } = partsOf(page)

  await button('Edit Layer 9').click()
  await page.getByRole('radio', { name: 'Joined preview' }).check()
  const preview = page.getByRole('region', { name: 'Joined preview' })
  await expect(preview.locator('[aria-current=true]')).toBeInViewport({ ratio: 0.5 })
  await button('Cancel').click()

  await button('Move Layer 1 up').click()
  await expect(toasts).toContainText('Move')
  await open(page, 'History')
  const copied = await page
    .locator('ins', { hasText: 'developer_instructions' })
    .evaluate((line) => {
      getSelection().selectAllChildren(line)
      return getSelection().toString()
    })
  expect(copied).toBe(readFileSync(scratch.configPath, 'utf8').split('\n')[1])
})

import { expect, test } from './support/index.ts'
import { editorOf, filesWith, layer } from './support/instructions.ts'
import { partsOf } from './support/views.ts'

const LINES = ['Use tabs.', 'استخدم npm test قبل الحفظ!', 'כתוב בקצרה, בלי git push.']
const TEXT = LINES.join('\n')

/** For each line, whether its closing mark is drawn to the left of its first letter. */
function drawnLeftwards(locator) {
  return locator.evaluate((element, lines) => {
    const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT)
    const nodes = []
    while (walker.nextNode()) nodes.push(walker.currentNode)
    return lines.map((line) => {
      const node = nodes.find(({ data }) => data.includes(line))
      const [first, last] = [0, line.length - 1].map((offset) => {
        const range = new Range()
        const at = node.data.indexOf(line) + offset
        range.setStart(node, at)
        range.setEnd(node, at + 1)
        return range.getBoundingClientRect().left
      })
      return last < first
    })
  }, LINES)
}

test('each line runs the way of its own script, in the panes and the editor', async ({
  launch,
}) => {
  const { page } = await launch({
    files: { ...filesWith([layer('aaaaaa', 'Style', TEXT)]), 'project/AGENTS.md': TEXT },
  })
  const { button, pane, select } = partsOf(page)
  const { dialog, text, press } = editorOf(page, 'Custom layers')
  async function expectOwnDirections(locator) {
    await expect(locator).toContainText(LINES[2])
    expect(await drawnLeftwards(locator)).toEqual([false, true, true])
  }

  await select('generic.developer_instructions')
  await expectOwnDirections(pane.locator('[data-text]'))

  await button('Edit Style').click()
  await expectOwnDirections(text)
  await text.press('ControlOrMeta+End')
  await page.keyboard.press('ArrowRight')
  await page.keyboard.type('1')
  await expect(text).toContainText('push1.')
  await page.keyboard.press('Backspace')
  await dialog.getByRole('radio', { name: 'Joined preview' }).check()
  await expectOwnDirections(dialog.getByRole('region', { name: 'Joined preview' }))
  await press('Cancel')

  await button('Project').click()
  await expectOwnDirections(page.getByLabel('Text of the file'))
})

import { editorOf } from '../e2e/support/instructions.ts'
import { launchApp } from '../e2e/support/launch.ts'

const KEYS = 'the quick brown fox '.repeat(6)
const FRAME = { floor: 1000 / 60, floorIs: 'one frame' }
const TEXTS = {
  prose: 'Keep each change small, and say **why** in `plain` words.\n\n',
  'one list': '- Run the tests before you finish.\n',
}

/** From each key press to the end of the layout that follows it. */
async function timeKeys(page, editor) {
  await editor.text.evaluate((element) => {
    const times = (globalThis.keyTimes = [])
    let pressedAt
    element.addEventListener('keydown', () => (pressedAt = performance.now()), true)
    element.addEventListener('input', () =>
      setTimeout(() => times.push(element.offsetHeight && performance.now() - pressedAt)),
    )
  })
  await editor.text.press('ControlOrMeta+End')
  await page.keyboard.type(KEYS, { delay: 60 })
  return (await page.evaluate(() => globalThis.keyTimes)).sort((a, b) => a - b)
}

export async function run() {
  const rows = []
  for (const [name, line] of Object.entries(TEXTS)) {
    const app = await launchApp()
    try {
      const { page } = app
      await page.getByRole('button', { name: 'Add layer', exact: true }).click()
      await page.getByRole('button', { name: 'Blank layer', exact: true }).click()
      const editor = editorOf(page, 'Custom layers')
      await editor.paste(line.repeat(Math.floor(65_000 / line.length)))
      const times = await timeKeys(page, editor)
      const ours = times[Math.floor(times.length * 0.95)]
      rows.push({ work: `A key at 64 KiB, ${name}: p95`, ours, ...FRAME })
    } finally {
      await app.close()
      app.removeHomes()
    }
  }
  return rows
}

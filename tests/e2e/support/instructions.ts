import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { codexBinaries } from '../../support/codex.ts'
import { realRequest } from '../../support/real-request.ts'
import { CONFIG } from './views.ts'

export const STORE = 'home/.codex/opencodex-prompt.json'
export const MARKER = '# Auto-injected by opencodex'

export const layer = (id, title, body, enabled = true) => ({ id, title, body, enabled })
export const storeOf = (layers) => `${JSON.stringify({ layers }, null, 2)}\n`
export const ownedKey = (text) => `${MARKER}\ndeveloper_instructions = ${JSON.stringify(text)}\n`

/** The two files of a home whose layers are in step. */
export function filesWith(layers) {
  const bodies = layers.filter(({ enabled }) => enabled).map(({ body }) => body)
  return { [STORE]: storeOf(layers), [CONFIG]: ownedKey(bodies.join('\n\n')) }
}

export function diskOf(scratch) {
  const read = (name) => readFileSync(join(scratch.root, name), 'utf8')
  const sent = async (label) =>
    (await realRequest(codexBinaries.current, scratch)).find(([found]) => found === label)?.[1]
  return {
    read,
    config: () => read(CONFIG),
    layers: () => JSON.parse(read(STORE)).layers,
    sentLayers: () => sent('generic.developer_instructions'),
    sentBase: () => sent('model.base_instructions'),
  }
}

export function editorOf(page, name) {
  const dialog = page.getByRole('dialog', { name, exact: true })
  const text = dialog.getByRole('textbox', { name: 'Text', exact: true })
  return {
    dialog,
    text,
    title: dialog.getByRole('textbox', { name: 'Title' }),
    position: dialog.getByRole('status', { name: 'Position' }),
    press: (label) => dialog.getByRole('button', { name: label, exact: true }).click(),
    meter: (label) => dialog.getByRole('meter', { name: label }),
    async append(typed) {
      await text.press('ControlOrMeta+End')
      await page.keyboard.type(typed)
    },
    async paste(pasted) {
      await text.press('ControlOrMeta+a')
      await text.evaluate((element, value) => {
        const clipboardData = new DataTransfer()
        clipboardData.setData('text/plain', value)
        element.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true }))
      }, pasted)
    },
  }
}

/** Presses a button of the dialog that `name` matches. */
export function answer(page, name, button) {
  return page
    .getByRole('dialog', { name })
    .getByRole('button', { name: button, exact: true })
    .click()
}

export async function dragFrom(page, locator, { x = 0, y = 0 }, at) {
  await locator.hover({ position: at })
  const box = await locator.boundingBox()
  const from = { x: box.x + (at?.x ?? box.width / 2), y: box.y + (at?.y ?? box.height / 2) }
  await page.mouse.down()
  await page.mouse.move(from.x + x, from.y + y, { steps: 5 })
  await page.mouse.up()
}

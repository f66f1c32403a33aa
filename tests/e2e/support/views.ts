import { AxeBuilder } from '@axe-core/playwright'
import { expect } from '@playwright/test'

export const CONFIG = 'home/.codex/config.toml'

export function partsOf(page) {
  return {
    row: (id) => page.locator(`[data-layer-id="${id}"]`),
    select: (id) => page.locator(`[data-layer-id="${id}"] [data-item]`).click(),
    button: (name) => page.getByRole('button', { name, exact: typeof name === 'string' }),
    toggle: (name) => page.getByRole('switch', { name, exact: true }),
    group: (name) => page.getByRole('list', { name, exact: true }),
    pane: page.getByRole('region', { name: /^Selected|^Whole prompt/ }),
    toasts: page.getByRole('region', { name: 'Notifications' }),
    total: page.locator('[data-total-bytes]'),
    headline: page.getByRole('heading', { level: 1 }),
  }
}

export async function expectAccessible(page) {
  for (const colorScheme of ['dark', 'light']) {
    await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' })
    // Legacy mode stays in this page; Electron cannot open the second one that axe otherwise uses.
    const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze()
    const found = violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`))
    expect(found, `axe, ${colorScheme} theme`).toEqual([])
  }
}

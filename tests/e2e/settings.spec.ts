import { existsSync } from 'node:fs'
import { expect, test } from './support/index.ts'
import { proxyUser } from './support/proxy.ts'
import { expectAccessible, partsOf } from './support/views.ts'

// Elsewhere, Connect would change the real login items.
test.skip(process.platform !== 'linux', 'needs a login item in the scratch home')

test('Settings says what is wrong, and removes everything of ours', async ({ launch }) => {
  const user = await proxyUser()
  try {
    const { page, close } = await launch({ scratch: user.scratch })
    const { button, toggle } = partsOf(page)
    await toggle('Permissions').click()
    await expect.poll(user.config).toContain('include_permissions_instructions')
    await button('Settings').click()
    const health = page.getByRole('region', { name: 'Health' })
    await expect(health).toContainText('Nothing is wrong.')

    await page.evaluate(async (port) => {
      await window.codexLayers.call('proxy.start', { port })
      await window.codexLayers.call('proxy.connect', {})
    }, user.port)
    const proxy = page.getByRole('region', { name: 'Proxy' })
    await expect(proxy).toContainText(`Running at ${user.url}`)
    await expect(proxy.getByRole('switch')).toBeChecked()
    await proxy.getByRole('switch').click()
    await expect(health).toContainText('The proxy does not start at login')
    await proxy.getByRole('switch').click()
    await expect(health).toContainText('Nothing is wrong.')

    await button('Remove everything…').click()
    const dialog = page.getByRole('dialog')
    await expect(dialog).toContainText(user.upstream.url)
    await dialog.getByRole('switch').click()
    await expect(dialog).toContainText('include_permissions_instructions')
    await expectAccessible(page)
    await button('Remove and quit').click()
    await expect.poll(() => existsSync(user.scratch.dataHome)).toBe(false)
    expect([user.config(), user.startsAtLogin()]).toEqual([user.ownConfig, false])
    await user.talk()
    await close()
  } finally {
    await user.remove()
  }
})

test('the page of `serve` says that it was removed, not that it lost its server', async ({
  launch,
}) => {
  const { page, scratch } = await launch({ host: 'chromium', codex: 'none' })
  const { button } = partsOf(page)
  await button('Settings').click()
  await button('Remove everything…').click()
  await button('Remove and quit').click()
  await expect.poll(() => existsSync(scratch.dataHome)).toBe(false)
  await expect(page.getByRole('main')).toContainText('is removed')
})

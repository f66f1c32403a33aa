import { test as base, expect } from '@playwright/test'
import { startDisplay } from './desktop.ts'
import { displayEnv } from './hosts.ts'
import { launchApp } from './launch.ts'

export { expect }

export const test = base.extend({
  // Windows on one display take the focus from each other.
  display: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      if (!process.env.CODEX_LAYERS_E2E_OWN_DISPLAYS) return use(displayEnv.DISPLAY)
      const { server, name } = await startDisplay({ width: 1920, height: 1200 })
      displayEnv.DISPLAY = name
      await use(name)
      server.kill()
    },
    { scope: 'worker', auto: true },
  ],
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  launch: async ({}, use, testInfo) => {
    const apps = []
    await use(async (options) => {
      const app = await launchApp(options)
      apps.push(app)
      return app
    })

    for (const [index, app] of apps.entries()) {
      if (testInfo.status !== testInfo.expectedStatus && !app.page.isClosed()) {
        await app.page.screenshot({ path: testInfo.outputPath(`failure-${index}.png`) })
      }
      await app.close()
    }
    // Only now, since a later launch may share the homes of an earlier one.
    for (const app of apps) app.removeHomes()
    expect(
      apps.flatMap((app) => app.problems),
      'page errors and CSP violations',
    ).toEqual([])
  },
})

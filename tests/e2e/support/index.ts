import { test as base, expect } from '@playwright/test'
import { launchApp } from './launch.ts'

export { expect }

export const test = base.extend({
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

import { defineConfig } from '@playwright/test'
import { basename, join } from 'node:path'
import { outFolder } from './build/paths.js'

export default defineConfig({
  testDir: 'tests/e2e',
  testMatch: '**/*.spec.ts',
  // Playwright empties this folder, so each build has its own.
  outputDir: join('test-results', basename(outFolder)),
  build: { external: [join(outFolder, '**')] },
  workers: process.env.CODEX_LAYERS_E2E_OWN_DISPLAYS ? 2 : 1,
  timeout: 90_000,
  expect: { timeout: 20_000 },
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
})

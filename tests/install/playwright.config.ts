import { defineConfig } from '@playwright/test'
import { join } from 'node:path'
import { root } from '../../build/paths.js'
import base from '../../playwright.config.ts'

export default defineConfig(base, {
  testDir: '.',
  outputDir: join(root, `${base.outputDir}-install`),
  // Each test has a display of its own.
  workers: 2,
  fullyParallel: true,
  timeout: 300_000,
})

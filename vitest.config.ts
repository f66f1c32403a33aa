import { defineConfig } from 'vitest/config'

export default defineConfig({
  test: {
    include: ['tests/**/*.test.ts'],
    // Many tests start real Codex or real processes, on machines with two shared cores.
    testTimeout: 60_000,
    hookTimeout: 60_000,
  },
})

import { join } from 'node:path'
import { defineConfig, type Plugin } from 'vitest/config'

/** electron-vite bundles `./worker.ts?modulePath`; in tests, Node runs the source itself. */
const modulePath: Plugin = {
  name: 'module-path',
  enforce: 'pre',
  load(id) {
    const [path, query] = id.split('?')
    return query === 'modulePath' ? `export default ${JSON.stringify(path)}` : undefined
  },
}

export default defineConfig({
  plugins: [modulePath],
  test: {
    include: ['tests/**/*.test.ts'],
    // Without it, each worker thread strips the types from its source again.
    env: { NODE_COMPILE_CACHE: join(import.meta.dirname, 'node_modules/.cache/compiled') },
    // Many tests start real Codex or real processes, on machines with two shared cores.
    maxWorkers: 2,
    testTimeout: 60_000,
    hookTimeout: 60_000,
  },
})

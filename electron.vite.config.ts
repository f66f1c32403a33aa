import { svelte } from '@sveltejs/vite-plugin-svelte'
import { defineConfig } from 'electron-vite'
import { join } from 'node:path'
import type { Plugin } from 'vite'
import { gatherNotices } from './build/notices.ts'
import { outFolder, root } from './build/paths.js'
import { contract } from './main/api/contract.ts'
import vocabulary from './main/platform/tokens/token-vocabulary.ts'
import { NONCE_PLACEHOLDER } from './main/web/page.ts'

/** The files of the main build end in .js, which this package would otherwise take for ES modules. */
const markAsCommonJs: Plugin = {
  name: 'mark-as-commonjs',
  generateBundle() {
    this.emitFile({ type: 'asset', fileName: 'package.json', source: '{ "type": "commonjs" }' })
  },
}

const packVocabulary: Plugin = {
  name: 'pack-vocabulary',
  enforce: 'pre',
  load: {
    filter: { id: /token-vocabulary\.ts$/ },
    handler: () => `export default ${JSON.stringify(vocabulary)}`,
  },
}

/** With this as its first line, V8 compiles the first view on another thread, and caches all of it. */
const compileAtOnce: Plugin = {
  name: 'compile-at-once',
  generateBundle: {
    order: 'post',
    handler(_options, bundle) {
      for (const file of Object.values(bundle)) {
        if (file.type === 'chunk' && file.isEntry)
          file.code = `//# allFunctionsCalledOnLoad\n${file.code}`
      }
    },
  },
}

export default defineConfig({
  main: {
    // electron-vite would leave resources/ outside the build; naming no real folder bundles it.
    publicDir: 'no-public-folder',
    plugins: [markAsCommonJs, packVocabulary, gatherNotices],
    build: {
      outDir: join(outFolder, 'main'),
      target: 'node22.15',
      externalizeDeps: false,
      rolldownOptions: {
        input: {
          desktop: 'main/desktop/index.ts',
          cli: 'main/cli/index.ts',
          demo: 'main/cli/demo/demo.ts',
        },
        external: ['better-sqlite3'],
        output: {
          // An ES import of a built-in module loads all that it has: with node:http comes undici.
          format: 'cjs',
          // As ES modules are. Otherwise a write to a frozen table would fail in silence.
          strict: true,
          entryFileNames: '[name].js',
          // One flat folder, so that `import.meta.dirname` is the same in every chunk.
          chunkFileNames: '[name]-[hash].js',
        },
      },
    },
  },
  preload: {
    // The names alone, so that the page does not wait for zod to load.
    define: { CALL_NAMES: JSON.stringify(Object.keys(contract)) },
    build: {
      outDir: join(outFolder, 'preload'),
      externalizeDeps: false,
      // A sandboxed preload cannot be an ES module.
      rolldownOptions: {
        input: 'preload/index.ts',
        output: { format: 'cjs', strict: true, entryFileNames: 'index.cjs' },
      },
    },
  },
  renderer: {
    root: 'renderer',
    plugins: [svelte({ configFile: join(root, 'svelte.config.js') }), compileAtOnce, gatherNotices],
    html: { cspNonce: NONCE_PLACEHOLDER },
    build: {
      outDir: join(outFolder, 'renderer'),
      // `serve` shows the same files in browsers other than Electron's.
      target: 'chrome120',
      minify: true,
      rolldownOptions: { input: join(root, 'renderer/index.html') },
    },
  },
})

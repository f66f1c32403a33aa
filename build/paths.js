import { resolve } from 'node:path'
import { fileURLToPath } from 'node:url'

// The URL, because it is the only part of import.meta that electron-vite keeps true in its config.
export const root = resolve(fileURLToPath(import.meta.url), '../..')

/** CODEX_LAYERS_OUT lets several builds of one checkout live side by side. */
export const outFolder = resolve(root, process.env.CODEX_LAYERS_OUT || 'out')

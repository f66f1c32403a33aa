import { enableCompileCache } from 'node:module'
import { errorMessage } from '../platform/failure.ts'

// The cache serves only what is loaded after it, hence the dynamic import.
enableCompileCache()

function fail(error: unknown): never {
  // Electron would otherwise show a dialog and stay, and `open` could not fall back to the browser.
  console.error(errorMessage(error))
  process.exit(2)
}

import('./start.ts').then(({ start }) => start()).catch(fail)

import { enableCompileCache } from 'node:module'
import { errorMessage } from '../platform/failure.ts'

// The cache serves only what is loaded after it, hence the dynamic import.
enableCompileCache()

function fail(error: unknown): never {
  // Electron would otherwise show a dialog and stay, and `open` could not fall back to the browser.
  console.error(errorMessage(error))
  process.exit(2)
}

const { start } = await import('./start.ts').catch(fail)
// Not awaited: Electron becomes ready only once this module has finished.
start().catch(fail)

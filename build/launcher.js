#!/usr/bin/env node
// The `codex-layers` command. It must parse on Node versions that the product does not support.
import module from 'node:module'
import { join } from 'node:path'
import { nodeIsSupported } from './node-version.js'
import { outFolder } from './paths.js'

if (nodeIsSupported) {
  module.enableCompileCache()
  module.createRequire(import.meta.url)(join(outFolder, 'main/cli.js'))
} else {
  const { relaunch } = await import('./newer-node.js')
  process.exitCode = await relaunch({ electronWillDo: true })
}

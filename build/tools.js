import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { root } from './paths.js'

/** The command line of a dev dependency's program, under this very Node and with no shell. */
export function tool(packageName, ...args) {
  const folder = join(root, 'node_modules', packageName)
  const { bin } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'))
  const script = typeof bin === 'string' ? bin : (bin[packageName] ?? Object.values(bin)[0])
  return [process.execPath, join(folder, script), ...args]
}

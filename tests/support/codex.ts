import { createRequire } from 'node:module'
import { join } from 'node:path'
import { nativeBinaryOf } from '../../main/codex/npm-package.ts'

const require = createRequire(import.meta.url)
const binaryOf = (name) => nativeBinaryOf(join(require.resolve(`${name}/package.json`), '..'))

/** The native binaries of the two Codex versions that the project is tested against. */
export const codexBinaries = {
  current: binaryOf('@openai/codex'),
  previous: binaryOf('codex-previous'),
}

import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { parse } from 'smol-toml'
import { GLOBAL, openApp, scratchUser } from './app.ts'

export const MARKER = '# Auto-injected by opencodex'
export const CONFIG = 'home/.codex/config.toml'
export const STORE = 'home/.codex/opencodex-prompt.json'

export const layer = (id, body, enabled = true) => ({
  id: id.repeat(6),
  title: id.toUpperCase(),
  body,
  enabled,
})
export const storeOf = (...layers) => `${JSON.stringify({ layers }, null, 2)}\n`
export const owned = (text) => `${MARKER}\ndeveloper_instructions = ${JSON.stringify(text)}\n`

/** The handlers over a scratch home. Without a `codex`, writes are not held up by its check. */
export function editor(files = {}, codex = '/no/codex') {
  const scratch = scratchUser(files)
  const app = openApp(scratch, { codex })
  const text = (name) =>
    existsSync(join(scratch.root, name)) ? readFileSync(join(scratch.root, name), 'utf8') : null
  const change = (name, input) => app.call(name, { target: GLOBAL, ...input })
  return {
    ...app,
    scratch,
    text,
    change,
    files: () => [text(CONFIG), text(STORE)],
    value: () => parse(text(CONFIG) ?? '').developer_instructions,
    state: () => app.call('layers.read'),
    add: async (title, body, more = {}) =>
      (await change('layers.add', { layers: [{ title, body, enabled: true, ...more }] })).ids[0],
  }
}

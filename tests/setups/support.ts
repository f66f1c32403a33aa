import { CONFIG, editor, layer, owned, STORE, storeOf } from '../support/layers.ts'

export const VARIANT = 'home/.codex/opencodex-prompt-base/vvvvvv.md'
export const SKILL = 'home/.codex/skills/folder/SKILL.md'
export const SERVER = '[mcp_servers.docs]\ncommand = "/bin/false"\n'

export const setupFile = (fields = {}) =>
  JSON.stringify({ format: 'codex-prompt-layers-setup', version: 1, name: 'Team', ...fields })

/** Two layers that are on, with one between them that is off. */
export const withLayers = (config = '') => ({
  [CONFIG]: owned('One.\n\nThree.') + config,
  [STORE]: storeOf(layer('a', 'One.'), layer('b', 'Two.', false), layer('c', 'Three.')),
})

export function setupUser(files, codex) {
  const user = editor(files, codex)
  return {
    ...user,
    save: (name, more) => user.call('setup.save', { name, ...more }),
    use: (name) => user.change('setup.use', { name }),
    bring: (name, fields) => user.call('setup.import', { name, text: setupFile(fields) }),
    setup: async (name) => (await user.call('setups.read')).setups.find((one) => one.name === name),
  }
}

import type { Control } from '../../main/api/types.ts'

export const KINDS: Record<Control['kind'], { readonly name: string; readonly help: string }> = {
  switch: {
    name: 'Switch',
    help: 'You can turn it off here. The switch writes one key in config.toml.',
  },
  feature: {
    name: 'Features',
    help: 'It follows a flag under [features], which you change in the Features view.',
  },
  'always-on': { name: 'Always on', help: 'Codex has no off-switch for it.' },
  'on-change': {
    name: 'On change',
    help: 'It announces a transition, so it is sent only when something changes.',
  },
  extension: {
    name: 'Extension',
    help: 'An extension adds it. Codex does not list these in advance.',
  },
  account: {
    name: 'Set by your account',
    help: 'Codex takes it from your account’s policy. No key or flag changes it.',
  },
  'your-text': { name: 'Your text', help: 'It comes from a file or key that you write.' },
}

import { expect } from 'vitest'
import { editToml } from '../../../main/changes/toml/edit.ts'

export const MARKER = '# Auto-injected by opencodex'
export const ADDED = '# added by Codex Prompt Layers'

/** `key` is dotted; no test key has a dot of its own. */
export function edit(text, key, value, options = {}) {
  return editToml(text, { key: key.split('.'), value, ...options }, 'config.toml')
}

export function failure(code, words) {
  return expect.objectContaining({ code, message: expect.stringContaining(words) })
}

/** What Codex prints and sends. A server's tools and a user's config put their own text into it. */
import assert from 'node:assert/strict'
import * as fc from 'fast-check'
import { configRefused, refusalIn, withKeyForPosition } from '../../../main/codex/refusal.ts'
import { labelByTag } from '../../../main/codex/request.ts'
import { splitTools } from '../../../main/stack/tools.ts'

const tools = {
  name: 'nested tools and tags',
  samples: fc.constant('<a b>Run it.\n## server\nAbout it.\n### `one` (a)\nText\n### `two`\nText'),
  tokens: [...'#`<>', '\n## a\n', '\n### `', '### `a`\n', 'line\n'],
  check(description) {
    const [{ nested }] = splitTools(JSON.stringify([{ name: 'exec', description }]))
    assert.ok(description.endsWith(nested.map(({ text }) => text).join('')))
    for (const { name, text } of nested) assert.ok(text.includes(`### \`${name}\``))
    assert.match(labelByTag(description), /^unlabelled\.[\w-]{1,60}$/)
  },
}

const refusals = {
  name: "Codex's refusals",
  samples: fc.constant('Error: failed to load config: /c.toml:2:1: unknown variant `a`\n  in `b`'),
  tokens: [...'[]:', 'Error: ', ' config', 'invalid ', 'invalid config: ', ' = ', '/c.toml:'],
  check(text) {
    const reason = refusalIn({ code: 'codex-failed', message: `exit code 1 (a). It said: ${text}` })
    assert.ok(reason === null || text.endsWith(reason))
    const named = withKeyForPosition(text, '/c.toml', `[table]\n${text}`)
    assert.doesNotMatch(configRefused(named).message, /\n/)
  },
}

export const codexOutputTargets = [tools, refusals]

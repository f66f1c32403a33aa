import { execFileSync } from 'node:child_process'
import { expect, test } from 'vitest'
import { codexBinaries } from '../support/codex.ts'
import { realCatalog } from './oracle.ts'
import { CONFIG, DESCRIBED, manySkills, openSkills, UNBUNDLED } from './support.ts'

test.each([
  ['current', null, { limit: 2000, used: 2000, windowTokens: null }, 'predicted'],
  ['previous', null, { limit: 2000, used: 2000, windowTokens: null }, 'predicted'],
  ['current', 50_000, { limit: 1000, used: 1000, windowTokens: 50_000 }, 'measured'],
])(
  'in %s Codex, a model with no window and a largest one of %s',
  async (version, largest, budget, windowSource) => {
    const codex = codexBinaries[version]
    const { skills, scratch, call, target } = openSkills(
      manySkills(30, '항구 기록을 정리할 때 sort. '.repeat(20)),
      { codex },
    )
    const options = { env: scratch.env, stdio: 'pipe', maxBuffer: 2 ** 26 }
    const [model] = JSON.parse(
      execFileSync(codex, ['debug', 'models', '--bundled'], options),
    ).models
    const models = [{ ...model, context_window: null, max_context_window: largest }]
    scratch.write({
      'home/.codex/models.json': JSON.stringify({ models }),
      [CONFIG]: `model_catalog_json = "models.json"\n${DESCRIBED}${UNBUNDLED}`,
    })
    const read = await skills('read')
    expect(read).toMatchObject({ disagreement: null, counts: { shortened: 30 }, budget })
    expect(read.catalog.text).toBe(await realCatalog(codex, scratch))
    expect((await call('stack.read', { target, accept: 'current' })).totals).toMatchObject({
      windowSource,
    })
  },
)

import { expect, test } from 'vitest'
import { runCase } from '../differential/skills.ts'
import { codexBinaries } from '../support/codex.ts'

test.each(Object.keys(codexBinaries))('generated catalogs match %s Codex', async (version) => {
  for (let seed = 1; seed <= 8; seed++)
    expect(await runCase(seed, codexBinaries[version]), `seed ${seed}`).toBeNull()
})

import { expect, test } from 'vitest'
import { NO_CODEX } from '../skills/support.ts'
import { cli, scratchUser, skill } from '../support/app.ts'

const FILES = {
  'project/.agents/skills/good/SKILL.md': skill('private-name', 'Private words.'),
  'project/.agents/skills/a|`b\u001b[2J/SKILL.md': `\uFEFF${skill('bom')}`,
}

test('--check fails on a dropped skill with no Codex, and reports hold no prompt text', async () => {
  const scratch = scratchUser(FILES)
  const [text, sarif, markdown] = await Promise.all(
    ['text', 'sarif', 'markdown'].map((format) =>
      cli(scratch, ['skills', '--check', '--format', format], { codex: NO_CODEX }),
    ),
  )
  for (const { code, stdout } of [text, sarif, markdown]) {
    expect(code).toBe(1)
    expect(stdout).toContain('predicted')
    expect(stdout).not.toContain('\u001b')
  }
  expect(sarif.stdout + markdown.stdout).not.toMatch(/private/i)
  expect(markdown.stdout).toContain('a\\u007c\\u0060b')
  const [{ ruleId, locations }] = sarif.json().runs[0].results
  expect(ruleId).toBe('bom')
  expect(locations[0].physicalLocation.artifactLocation.uri).toMatch(/^\.agents\/skills\/a%7C/)
})

test('--check passes once a dropped skill is disabled', async () => {
  const scratch = scratchUser({ 'project/.agents/skills/broken/SKILL.md': 'No frontmatter.\n' })
  await cli(scratch, ['skills', 'disable', 'broken'], { codex: NO_CODEX })
  const { code, json } = await cli(scratch, ['skills', '--check', '--json'], { codex: NO_CODEX })
  expect([code, json().skills[0].status]).toEqual([0, 'invalid'])
  expect(json().findings).toMatchObject([{ rule: 'no-frontmatter', severity: 'warning' }])
})

test('every write has a command', async () => {
  const scratch = scratchUser(FILES)
  for (const args of [
    ['fix', '.agents/skills/a|`b\u001b[2J'],
    ['create', 'fresh', '--description', 'Use now.'],
    ['edit', 'private-name', '--name', 'renamed'],
    ['disable', 'fresh', 'bom'],
    ['enable', 'bom'],
    ['budget', '7000'],
  ]) {
    const { stdout, stderr } = await cli(scratch, ['skills', ...args], { codex: NO_CODEX })
    expect(stdout, stderr).toContain('Saved as change')
  }
  const listed = await cli(scratch, ['skills', '--check', '--json'])
  const { skills, budget, source } = listed.json()
  expect([listed.code, source, budget.limit]).toEqual([0, 'measured', 7000])
  expect(skills.slice(-3).map(({ name, status }) => [name, status])).toEqual([
    ['bom', 'name-only'],
    ['renamed', 'name-only'],
    ['fresh', 'disabled'],
  ])
})

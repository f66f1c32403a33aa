import { renameSync, symlinkSync, truncateSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { ageFiles, ageSession } from '../support/aging.ts'
import { cli, openApp, scratchUser, skill } from '../support/app.ts'
import { recordSession } from '../support/sessions.ts'

const own = (name) => `home/.agents/skills/${name}/SKILL.md`
const plugin = (version) => `home/.codex/plugins/cache/shop/kit/${version}`

test('a skill is unused only when old and recent sessions offered it and none used it', async () => {
  const files = {
    ...Object.fromEntries(['idle', 'named', 'edited', 'once'].map((n) => [own(n), skill(n)])),
    'elsewhere/linked/SKILL.md': skill('linked'),
    [`${plugin('1.0.0')}/.codex-plugin/plugin.json`]: '{"name":"kit"}',
    [`${plugin('1.0.0')}/skills/tool/SKILL.md`]: skill('tool'),
    [`${plugin('1.0.0')}/skills/spare/SKILL.md`]: skill('spare'),
    'home/.codex/config.toml': '[plugins."kit@shop"]\nenabled = true\n',
  }
  const scratch = scratchUser(files)
  const at = (name) => join(scratch.root, name)
  symlinkSync(at('elsewhere/linked'), at('home/.agents/skills/alias'))
  ageFiles(scratch, Object.keys(files), 60)
  const { call, target } = openApp(scratch)
  const record = (step) => recordSession(scratch, [step], { args: ['-c', 'features.plugins=true'] })
  const unusedNames = async () => {
    await call('skills.read', { target })
    const { unused } = await call('seen.skills', { target })
    return unused.paths.map((path) => path.split('/').at(-2)).sort()
  }

  const old = await record('use $once')
  expect(await unusedNames(), 'the sessions do not reach back').toEqual([])
  ageSession(old, 40)
  await call('sessions.rebuild')
  expect(await unusedNames(), 'no recent session could have used them').toEqual([])

  // Unpacked with the old time of its archive.
  scratch.write({ [own('unpacked')]: skill('unpacked'), [own('edited')]: skill('edited', 'New.') })
  ageFiles(scratch, [own('unpacked')], 60)
  const reads = [own('alias'), `${plugin('1.0.0')}/skills/tool/SKILL.md`]
  const recent = await record({
    say: 'use $named',
    calls: reads.map((p) => ({ run: `cat ${at(p)}` })),
  })
  renameSync(at(plugin('1.0.0')), at(plugin('2.0.0')))
  expect(await unusedNames()).toEqual(['idle', 'once', 'spare'])

  const { skills } = (await cli(scratch, ['skills', '--json'])).json()
  const lastUses = Object.fromEntries(skills.map(({ name, lastUse }) => [name, lastUse]))
  expect(lastUses).toMatchObject({
    idle: null,
    once: { sessionId: old.id, isGuess: false },
    named: { sessionId: recent.id, isGuess: false },
    linked: { sessionId: recent.id, isGuess: true },
    'kit:tool': { sessionId: recent.id, isGuess: true },
  })
  const { stdout } = await cli(scratch, ['skills', '--unused'])
  expect(stdout).toMatch(/idle +\d+ +none seen[^]*3 skills, \d+ tokens in every prompt/)
})

test('the list of skills does not wait for a large first index', async () => {
  const name = 'rollout-2027-01-02T12-00-00-01a2d652-850d-77b3-8ee5-26c0e2db7aeb.jsonl'
  const path = `home/.codex/sessions/2027/01/02/${name}`
  const scratch = scratchUser({ [own('idle')]: skill('idle'), [path]: '' })
  truncateSync(join(scratch.root, path), 8 * 1024 ** 3)
  const { areSessionsRead, skills } = (await cli(scratch, ['skills', '--json'])).json()
  expect(areSessionsRead).toBe(false)
  expect(skills.find((each) => each.name === 'idle')).not.toHaveProperty('isUnused')
})

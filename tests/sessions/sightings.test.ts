import { expect, onTestFinished, test } from 'vitest'
import { findHomes } from '../../main/platform/homes.ts'
import { SessionIndex } from '../../main/sessions/index/session-index.ts'
import { scratchUser, skill } from '../support/app.ts'
import { recordSession } from '../support/sessions.ts'

test('a skill is last seen in the newest session that used it', async () => {
  const user = scratchUser({ 'home/.agents/skills/deploy/SKILL.md': skill('deploy') })
  const reads = { say: 'Go', calls: [{ run: `cat ${user.home}/.agents/skills/deploy/SKILL.md` }] }
  await recordSession(user, ['Use $deploy'])
  const { id } = await recordSession(user, [reads])
  const index = new SessionIndex(findHomes(user.env))
  onTestFinished(() => index.close())
  await index.update(() => undefined, new AbortController().signal)
  const { sightings } = await index.sightings({ since: 0, kind: 'skill' })
  expect(sightings).toMatchObject([{ sessions: 2, sessionId: id, isGuess: false }])
})

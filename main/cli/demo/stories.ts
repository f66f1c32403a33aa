/** Six weeks of invented sessions, with one of each thing that the views can show. */
import { join } from 'node:path'
import { Rollout } from './rollout.ts'
import {
  agentsOf,
  ATTRIBUTION,
  catalogOf,
  comparison,
  hookContext,
  layersOf,
  selectedSkill,
  STATIONS,
  testLog,
  toolsOf,
} from './texts.ts'

const DAY_MS = 86_400_000
const UPDATED_DAYS_AGO = 15
const DESKTOP = 'Codex Desktop'

export function writeDemoSessions(home: string, project: string): void {
  const codexHome = join(home, '.codex')
  const skills = join(project, '.agents')
  const harbour = join(home, 'harbour-log')
  const daysAgo = (days: number): number => Date.now() - days * DAY_MS
  const start = (days: number, cwd = project, client = 'codex-tui'): Rollout => {
    const isUpdated = days < UPDATED_DAYS_AGO
    const layers = new Map(layersOf(home, cwd, isUpdated))
    if (client === DESKTOP)
      layers.set('generic.developer_instructions', "This stands in for the app's own instructions.")
    return new Rollout({
      at: daysAgo(days),
      cwd,
      client,
      version: isUpdated ? '0.177.4' : '0.171.0',
      model: 'gpt-6.3-astra',
      tools: toolsOf(isUpdated),
      layers: [...layers, ATTRIBUTION, hookContext(' M stations/saltmarsh.toml\n?? notes.txt')],
    })
  }

  const surge = start(41.2)
    .ask('$storm-surge How far off were we in the autumn gale?')
    .add(selectedSkill(skills, 'storm-surge'))
    .run('make compare STATION=long-sand', comparison('long-sand', 300))
    .answer('The water stood 0.62 m above the prediction at its peak.')
  const incident = start(37.9, harbour)
    .ask('Write up why the night ferry was logged twice.')
    .read(join(home, '.agents/skills/incident-review/SKILL.md'))
    .run('make test', testLog(60))
    .answer('A retry after a timeout saved the entry again.')

  const refit = survey(start(12.3), 0, 7)
    .loseCache(2)
    .ask(
      'I added a rule about rounding. Carry on with it in mind.',
      agentsOf(home, project, '- Round heights to the centimetre only for display.\n'),
    )
    .run('make test', testLog(240))
    .answer('Nothing rounds before the display, so the fits stand.')
  survey(survey(refit, 7, 8).compact(), 15, 6)

  const datums = survey(start(8.1), 2, 3)
    .ask(
      'I added a skill for this. Are any datums missing?',
      catalogOf(home, project, 'Skills update'),
    )
    .read('.agents/skills/check-datum/SKILL.md')
    .run('sh .agents/skills/check-datum/scripts/missing-datum.sh', 'saltmarsh\n')
    .answer('Only Saltmarsh has none.')
  const otherWay = datums
    .fork(daysAgo(7.2))
    .ask('Try it the other way: derive the datum from the lowest predicted tide.')
    .run('make compare STATION=saltmarsh', comparison('saltmarsh', 420))
    .answer('That lands 4 cm under the published datum.')

  const station = start(5.4)
    .ask('$add-station What do we need for Ferry Steps?')
    .add(selectedSkill(skills, 'add-station'))
    .answer('Its constants, its time zone and one published week.')
  const flaky = start(3.3, harbour)
    .ask('$flaky-test The midnight test fails about once a week.')
    .add(selectedSkill(codexHome, 'flaky-test'))
    .run('make test', testLog(64))
    .answer('It reads the clock twice, and the date can change in between.')
  const errors = start(1.2, project, DESKTOP)
    .ask('What does the API say for a station that it does not know?')
    .read('api/errors.md')
    .answer('It answers 404 and suggests three similar names.')

  const sessions = [
    surge,
    incident,
    survey(start(28.4), 1, 9),
    survey(survey(start(22.1), 4, 5).loseCache(16 * 60), 9, 3),
    survey(start(17.6), 3, 4),
    refit,
    datums,
    survey(otherWay, 5, 2),
    survey(station, 4, 5),
    flaky,
    survey(errors, 0, 2),
    addSlackWater(start(0.04)),
  ]
  for (const session of sessions) session.save(codexHome)
}

/** Ordinary turns, which fill the context with tables. */
function survey(session: Rollout, first: number, turns: number): Rollout {
  const requests = [
    'Refit the constants of STATION and compare them with the published week.',
    'Does STATION drift over a spring tide?',
    'Check the low waters at STATION.',
  ]
  for (let index = first; index < first + turns; index++) {
    const station = STATIONS[index % STATIONS.length]!
    const rows = 250 + ((index * 277) % 600)
    session
      .ask(requests[index % requests.length]!.replace('STATION', station))
      .run(`make compare STATION=${station}`, comparison(station, rows))
    if (index % 2 === 0) session.run('make test', testLog(240))
    session.answer(`All ${rows} heights at ${station} are within 0.03 m of the published ones.`)
  }
  return session
}

/** Its files hold a line of chat, a rule from AGENTS.md, and a version that nothing supports. */
function addSlackWater(session: Rollout): Rollout {
  return session
    .ask(
      'Could we predict slack water? honestly the ferry people only care about the twenty minutes either side, nobody reads the rest',
    )
    .read('requirements.txt')
    .answer('Yes: it is where the speed of the current crosses zero.')
    .ask('Good, build it, with tests.')
    .create('engine/slack.py')
    .add(hookContext('check-stations: 5 stations, all with a published week.'))
    .create('engine/test_slack.py')
    .run('make test', testLog(242))
    .answer('I added the two functions and their tests, which pass.')
    .ask('Now a short page about it.')
    .create('docs/slack-water.md')
    .answer('The page is in docs/slack-water.md.')
}

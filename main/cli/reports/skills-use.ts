import type { Skill, Skills, SkillUse, SkillUses } from '../../api/types.ts'
import { counted, figure } from '../../platform/figure.ts'
import { localTime, table } from '../terminal.ts'

export function withUses(
  { skills }: Skills,
  usage: SkillUses | null,
): (Skill & Partial<SkillUse>)[] {
  return skills.map((skill) => ({ ...skill, ...usage?.uses[skill.path] }))
}

export function describeUnused(skills: readonly (Skill & Partial<SkillUse>)[]): string {
  const unused = skills.filter(({ isUnused }) => isUnused)
  const columns = [
    { title: 'Skill' },
    { title: 'Cost', alignRight: true },
    { title: 'Last use' },
    { title: 'Path' },
  ]
  const rows = unused.map(({ name, cost, lastUse, path }) => [
    name,
    figure(cost),
    lastUse
      ? localTime(lastUse.at).slice(0, 10) + (lastUse.isGuess ? ' (a guess)' : '')
      : 'none seen',
    path,
  ])
  const cost = unused.reduce((sum, skill) => sum + skill.cost, 0)
  const doubts = Map.groupBy(
    skills.flatMap(({ doubt }) => doubt ?? []),
    (doubt) => doubt,
  )
  return [
    unused.length === 0
      ? 'No skill can be called unused.'
      : `${table(columns, rows)}\n\n${counted(unused.length, 'skill')}, ${counted(cost, 'token')} in every prompt. "codex-layers skills disable" takes several at once.`,
    ...[...doubts].map(([doubt, { length }]) => `Not judged (${figure(length)}): ${doubt}`),
  ].join('\n')
}

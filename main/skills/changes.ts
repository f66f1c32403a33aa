/** The writes that concern skills. */
import { basename, dirname } from 'node:path'
import type { Change } from '../changes/change.ts'
import { userConfigPath } from '../codex/config-files.ts'
import { Failure } from '../platform/failure.ts'
import { counted, figure } from '../platform/figure.ts'
import type { Homes } from '../platform/homes.ts'
import { parseToml } from '../platform/toml.ts'
import { MOST_TOKENS } from './catalog/budget.ts'
import { FAULT_MESSAGES } from './skill-file/faults.ts'
import type { Wording } from './skill-file/frontmatter.ts'
import { copied, mended, newSkillText, refusalOf, reworded } from './skill-file/rewriting.ts'
import { canonical } from '../changes/target.ts'
import { RULES_KEY, rulesIn, switched } from './rules.ts'
import { isEditable, type FoundSkill } from './discovery/scan.ts'
import { BUDGET_KEY } from './skills-config.ts'
import { takenBy } from './catalog/what-if.ts'

/** Codex reads these entries only at user level, whatever the skill's scope. */
export function switchChange(
  skills: readonly Pick<FoundSkill, 'path' | 'name'>[],
  enabled: boolean,
  homes: Homes,
): Change {
  const path = userConfigPath(homes)
  const which =
    skills.length === 1 ? `the skill “${skills[0]?.name}”` : counted(skills.length, 'skill')
  return {
    summary: `${enabled ? 'Enable' : 'Disable'} ${which}`,
    edits: async (read) => {
      const rules = await rulesIn(path, parseToml((await read(path)) ?? '', path), homes.user)
      const entries = switched(rules, skills, enabled)
      if (entries.length + rules.length === 0) return []
      return [
        { kind: 'key', path, key: RULES_KEY, value: entries.length > 0 ? entries : undefined },
      ]
    },
  }
}

export function budgetChange(tokens: number | null, homes: Homes): Change {
  if (tokens !== null && (tokens < 1 || tokens > MOST_TOKENS)) {
    const cause = tokens < 1 ? 'does not start with less' : 'uses no more'
    throw new Failure(
      'bad-input',
      `Give a budget from 1 to ${figure(MOST_TOKENS)}: Codex ${cause}.`,
    )
  }
  return {
    summary:
      tokens === null ? 'Reset the skills budget' : `Set the skills budget to ${figure(tokens)}`,
    edits: [
      { kind: 'key', path: userConfigPath(homes), key: BUDGET_KEY, value: tokens ?? undefined },
    ],
  }
}

export function editChange(skill: FoundSkill, wording: Wording, revision: string): Change {
  refuse(refusalOf(wording, { isNew: false }))
  if (isLink(skill)) throw new Failure('not-editable', FAULT_MESSAGES['linked-file'])
  const change = fileChange(skill, (text, folderName) => reworded(text, wording, folderName))
  return {
    ...change,
    summary: `Edit the skill “${skill.name}”`,
    expected: { [skill.path]: revision },
  }
}

export function fixChange(skill: FoundSkill): Change {
  const change = fileChange(skill, (text, folderName) => {
    const fixed = isLink(skill) ? copied(text, folderName) : mended(text, folderName)?.text
    if (fixed) return fixed
    const cause = skill.fault ? `There is no safe fix. ${skill.fault.message}` : 'It has no fault.'
    throw new Failure('no-fix', `${skill.path} was not changed. ${cause}`)
  })
  return { ...change, summary: `Fix the skill “${skill.name}”` }
}

/** `path` is below the real path of a root. */
export function createChange(path: string, wording: Wording): Change {
  refuse(refusalOf(wording, { isNew: true }))
  return {
    summary: `Create the skill “${basename(dirname(path))}”`,
    edits: async (read) => {
      // A write follows links, and a repository can ship one that leads anywhere.
      if (canonical(path) !== path) refuse(`${path} leads elsewhere. Choose another name.`)
      if ((await read(path)) !== null) refuse(takenBy(path))
      return [{ kind: 'file', path, text: newSkillText(wording) }]
    },
  }
}

function fileChange(
  skill: FoundSkill,
  rewrite: (text: string, folderName: string) => string,
): Pick<Change, 'edits'> {
  const { path, root, fault } = skill
  if (!isEditable(root)) {
    const owner = root.plugin ? 'its plugin' : 'Codex'
    throw new Failure(
      'not-editable',
      `An update of ${owner} would overwrite ${path}. Disable it and create your own.`,
    )
  }
  if (fault?.code === 'wrong-case') throw new Failure('not-editable', fault.message)
  return {
    edits: async (read) => {
      const text = await read(path)
      if (text === null) throw new Failure('stale', `${path} is gone. Read the skills again.`)
      const edit = { kind: 'file', path, text: rewrite(text, basename(dirname(path))) } as const
      // A write follows links, and this one may lead anywhere.
      return [isLink(skill) ? { ...edit, replacesLink: true } : edit]
    },
  }
}

function isLink({ fault }: FoundSkill): boolean {
  return fault?.code === 'linked-file'
}

function refuse(reason: string | null): void {
  if (reason !== null) throw new Failure('invalid-skill', reason)
}

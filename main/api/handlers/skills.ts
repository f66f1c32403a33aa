import { join, relative } from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import type { Change } from '../../changes/change.ts'
import { userConfigPath } from '../../codex/config-files.ts'
import { Failure } from '../../platform/failure.ts'
import {
  budgetChange,
  createChange,
  editChange,
  fixChange,
  switchChange,
} from '../../skills/changes.ts'
import { readDetail } from '../../skills/skill-file/detail.ts'
import { withBundledSkills } from '../../skills/catalog/installed.ts'
import { normalised } from '../../skills/skill-file/rewriting.ts'
import { matcher } from '../../skills/rules.ts'
import type { FoundSkill, Root } from '../../skills/discovery/scan.ts'
import { readSkillsConfig, type SkillsConfig } from '../../skills/skills-config.ts'
import { SKILL_FILE } from '../../skills/discovery/walk.ts'
import { whatIf } from '../../skills/catalog/what-if.ts'
import { differenceOf } from '../../stack/rows.ts'
import type { Target } from '../../stack/types.ts'
import type { Client, Handlers } from '../client.ts'
import type { CallName } from '../contract.ts'
import { lookNow } from '../workflows/reading.ts'
import { readSkills, styleWith, type Reading } from '../workflows/skills-reading.ts'
import type { PromptChanged } from '../types.ts'
import { changePrompt, type WriteRequest } from '../workflows/writing.ts'

/** What each connection was shown last, so that typing and switching do not scan the disk. */
const lastReadings = new WeakMap<Client, Reading>()

export const handlers: Handlers<Extract<CallName, `skills.${string}`>> = {
  'skills.read': async ({ target }, client) =>
    (await readNow(target, client, client.supersede('skills'))).shown(),

  'skills.detail': async ({ target, path, file }, client) => {
    const reading = await readingWith([path], target, client)
    const { root } = skillAt(path, reading)
    const detail = await (root.scope === 'system' && reading.asking
      ? withBundledSkills(reading.asking, (folder) =>
          readDetail(join(folder, relative(root.path, path)), file),
        )
      : readDetail(path, file))
    const { text } = detail
    const tokens = text === null ? null : (await client.services.tokens.count([text]))(text)
    return { ...detail, tokens }
  },

  'skills.whatIf': async ({ target, budget, descriptions, skill }, client) => {
    const reading = await readingWith(skill?.path ? [skill.path] : [], target, client)
    const style =
      descriptions === undefined ? undefined : await styleWith(descriptions, reading, client)
    const draft =
      skill &&
      (skill.path
        ? { ...skill, of: skillAt(skill.path, reading) }
        : { ...skill, root: rootFor(skill.place ?? 'user', reading.config) })
    return whatIf(reading, await reading.predicted(), { budget, style, draft })
  },

  'skills.enable': async ({ paths, enabled, ...request }, client) => {
    const { homes } = client.services
    const reading = await readingWith(paths, request.target, client)
    const skills = [...new Set(paths)].map((path) => skillAt(path, reading))
    const changed = await changePrompt(switchChange(skills, enabled, homes), request, client)
    lastReadings.delete(client)
    const inProfile = matcher(
      reading.config.rules.filter(({ file }) => file !== userConfigPath(homes)),
    )
    const remarks = skills.flatMap((skill) => {
      const [rule] = inProfile(skill)
      return rule?.enabled === !enabled
        ? `${rule.file} switches “${skill.name}” too, and wins.`
        : []
    })
    return { ...changed, remarks }
  },

  'skills.budget': async ({ tokens, ...request }, client) => {
    const { services } = client
    const changed = await changePrompt(budgetChange(tokens, services.homes), request, client)
    lastReadings.delete(client)
    const { file } = (await readSkillsConfig(request.target, services)).budget
    const isElsewhere = file !== null && file !== userConfigPath(services.homes)
    return { ...changed, remarks: isElsewhere ? [`${file} sets the budget too, and wins.`] : [] }
  },

  'skills.edit': async ({ path, name, description, revision, ...request }, client) => {
    const reading = await readNow(request.target, client)
    const skill = skillAt(path, reading)
    const change = editChange(skill, { name, description }, revision)
    const matching = matcher(reading.config.rules)
    const renamed = { path, name: skill.prefix + normalised({ name, description }).name }
    const [was, is] = [skill, renamed].map((named) => matching(named)[0]?.enabled ?? true)
    const remark = `A [[skills.config]] entry goes by name, so the new name ${is ? 'enables' : 'disables'} it.`
    return { ...(await changeFile(change, request, client)), remarks: was === is ? [] : [remark] }
  },

  'skills.create': async ({ name, description, place, ...request }, client) => {
    const config = await readSkillsConfig(request.target, client.services)
    const wording = normalised({ name, description })
    const path = join(rootFor(place, config).path, wording.name, SKILL_FILE)
    return {
      ...(await changeFile(createChange(path, wording), request, client)),
      path,
      remarks: [],
    }
  },

  'skills.fix': async ({ path, ...request }, client) => {
    const change = fixChange(skillAt(path, await readNow(request.target, client)))
    return { ...(await changeFile(change, request, client)), remarks: [] }
  },
}

async function readNow(target: Target, client: Client, signal = client.closed): Promise<Reading> {
  const reading = await readSkills(target, client, signal)
  lastReadings.set(client, reading)
  return reading
}

export async function readingWith(
  paths: string[],
  target: Target,
  client: Client,
): Promise<Reading> {
  const last = lastReadings.get(client)
  const serves =
    last && isDeepStrictEqual(last.target, target) && paths.every((path) => last.byPath.has(path))
  return serves ? last : readNow(target, client)
}

function skillAt(path: string, { byPath }: Reading): FoundSkill {
  const skill = byPath.get(path)
  if (skill) return skill
  throw new Failure('no-such-skill', `${path} is not among this folder's skills. Read them again.`)
}

function rootFor(place: 'user' | 'repo', { places, roots }: SkillsConfig): Root {
  const root = roots.find(({ path }) => path === places[place])
  if (root) return root
  throw new Failure('bad-input', 'A skill for a repository needs a project. Choose a folder.')
}

/** Codex cannot be shown a SKILL.md that is only planned, so its effect is measured afterwards. */
async function changeFile(
  change: Change,
  request: WriteRequest,
  client: Client,
): Promise<PromptChanged> {
  if (request.dryRun) return { ...(await changePrompt(change, request, client)), difference: null }
  const before = (await lookNow(request.target, client)).measurement
  const changed = await changePrompt(change, request, client)
  lastReadings.delete(client)
  const after = (await lookNow(request.target, client)).measurement
  return { ...changed, difference: before && after ? differenceOf(before, after) : null }
}

import { History } from '../../main/changes/history.ts'
import { filesWith, layer } from '../e2e/support/instructions.ts'
import { CONFIG } from '../e2e/support/views.ts'
import { hooksJson } from '../support/hooks.ts'
import { createScratch } from '../support/scratch.ts'
import { writeSessions } from './session-files.ts'

const USUAL = {
  configLines: 100,
  layers: 3,
  skills: 20,
  folders: 20,
  sessions: 100,
  longestMb: 1,
  changes: 50,
}

/** Each instruction folder holds 20 files. The large home has every large input at once. */
export const SIZES = {
  usual: USUAL,
  'ten times': Object.fromEntries(Object.entries(USUAL).map(([name, size]) => [name, size * 10])),
  large: {
    configLines: 10_000,
    layers: 32,
    skills: 5000,
    folders: 10_000,
    sessions: 20_000,
    longestMb: 200,
    changes: 10_000,
  },
}

/** Codex opens at most 2,000 folders in one root. */
const SKILL_ROOTS = ['home/.codex/skills', 'home/.agents/skills', 'project/.agents/skills']
/** 32 of them just fit the limit for all layers together. */
const LAYER_TEXT = 'Keep each change small, and say why in plain words.\n'.repeat(78).trim()

const count = (length, make) => Array.from({ length }, (_item, index) => make(index))

function writeSettings(user, { configLines, layers }) {
  const files = filesWith(count(layers, (n) => layer(`lay${100 + n}`, `Layer ${n}`, LAYER_TEXT)))
  const projects = count(
    configLines / 3,
    (n) => `[projects."/src/${n}"]\ntrust_level = "trusted"\n`,
  )
  user.write({ ...files, [CONFIG]: [files[CONFIG], ...projects].join('\n') })
}

/** Two in five are "extra", for a search to find and a bulk change to disable. */
function writeSkill(user, n) {
  const name = `${n % 5 < 2 ? 'extra' : 'skill'}-${n}`
  user.write({
    [`${SKILL_ROOTS[n % SKILL_ROOTS.length]}/${name}/SKILL.md`]: `---\nname: ${name}\ndescription: ${'Use for this task. '.repeat(12)}\n---\n${'A step.\n'.repeat(400)}`,
  })
}

function writeFolder(user, n) {
  const folder = `project/group-${n % 50}/package-${n}`
  const rules = count(20, (line) => `- Rule ${line} of package ${n}, in a usual sentence.\n`)
  const others = count(19, (file) => [
    `${folder}/${(n % 10) + file ? `${file}.ts` : 'CLAUDE.md'}`,
    '',
  ])
  user.write({ [`${folder}/AGENTS.md`]: rules.join(''), ...Object.fromEntries(others) })
}

function writeHistory(user, changes) {
  const history = new History({ data: user.dataHome, codex: user.codexHome })
  count(changes, (n) =>
    history.record({
      token: String(n),
      at: new Date(Date.now() - (changes - n) * 60_000).toISOString(),
      summary: `Set the skills budget to ${n + 1}`,
      undoes: null,
      steps: [{ path: user.configPath, before: `n = ${n}\n`, after: `n = ${n + 1}\n` }],
    }),
  )
  history.close()
}

/** The longest session is the only one that ran in the user's project. */
export function wideUser(size, [current, previous]) {
  const user = createScratch({
    'project/AGENTS.md': '# Project\n\nKeep functions short.\n',
    'project/docs/CLAUDE.md': 'Write short pages.\n',
  })
  const hooks = { SessionStart: { command: 'true' }, Stop: { command: 'true' } }
  user.write({ 'home/.codex/hooks.json': hooksJson(hooks) })
  writeSettings(user, size)
  count(size.skills, (n) => writeSkill(user, n))
  count(size.folders, (n) => writeFolder(user, n))
  writeHistory(user, size.changes)
  const moved = JSON.parse(JSON.stringify(current).replaceAll(current.project, user.project))
  const longest = { ...moved, project: current.project }
  user.write(Object.fromEntries(current.written))
  writeSessions(user, [longest], [size.longestMb * 1e6], () => false)
  writeSessions(user, [previous], Array(size.sessions - 1).fill(0), () => false)
  return user
}

import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { openApp, scratchUser, skill } from '../support/app.ts'

export const CONFIG = 'home/.codex/config.toml'
export const OWN = 'home/.codex/skills'
export const DESCRIBED = '[features]\nomit_skill_descriptions = false\n'
export const UNBUNDLED = '[skills.bundled]\nenabled = false\n'
export const NO_CODEX = '/no/such/codex'

export function manySkills(count, description) {
  const names = Array.from({ length: count }, (_item, index) => `s${100 + index}`)
  return Object.fromEntries(
    names.map((name) => [`${OWN}/${name}/SKILL.md`, skill(name, description)]),
  )
}

/** The skills calls for a scratch user, each with its target filled in. */
export function openSkills(files, options) {
  const scratch = scratchUser(files)
  const { call, target, announcements } = openApp(scratch, options)
  const skills = (name, input) => call(`skills.${name}`, { target, ...input })
  return {
    scratch,
    call,
    target,
    announcements,
    skills,
    pathOf: (name) => join(scratch.root, OWN, name, 'SKILL.md'),
    textOf: (path) => readFileSync(path, 'utf8'),
  }
}

export const named = ({ skills }, name) => skills.find((found) => found.name === name)

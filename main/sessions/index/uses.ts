/** The tools and skills that a record shows to have been used. */
import { resolveUserPath } from '../../platform/homes.ts'
import { stringOf, withNamespace, type Fields } from '../records.ts'

// Matching strings too keeps a patch's own `tools.name(` from passing as a call.
const SCRIPT_CALL = /"[^"\\\n]*(?:\\.[^"\\\n]*)*"?|\btools\.\w{1,128}(?=\()/g
const READER = /\b(?:cat|sed|head|tail|nl|less|more|bat|awk|rg|grep|type|Get-Content)\s/
const SKILL_PATH =
  /(?<=["'])(?:[/~A-Z]|[a-z]:)[^"'\n;|&]*[\\/]SKILL\.md$|[^\s"'`=(;|&<>]*SKILL\.md$/
const WORKING_FOLDER = /\bworkdir"?\s*:\s*["']([^"'\n]+)|\bcd\s+["']?([^\s"';&]+)/
const SKILL_FILE = 'SKILL.md'
const MAX_COMMAND_CHARS = 1000

/** The tools that the script of an `exec` call reaches. */
export function toolsInScript({ name, input }: Fields): string[] {
  if (name !== 'exec' || typeof input !== 'string') return []
  const tools = []
  for (const match of input.match(SCRIPT_CALL) ?? []) {
    if (!match.startsWith('"')) tools.push(withNamespace(match.slice('tools.'.length)))
  }
  return tools
}

/** The SKILL.md of a skill that Codex sent because the user named it. */
export function namedSkill(text: string): string | null {
  return /<path>([^\n<]+)<\/path>/.exec(text.slice(0, MAX_COMMAND_CHARS))?.[1] ?? null
}

/** A guess: each SKILL.md that a call's command appears to print. */
export function skillsRead(call: Fields, cwd: string, userHome: string): string[] {
  const source = stringOf(call.input) ?? stringOf(call.arguments) ?? ''
  if (!source.includes(SKILL_FILE) || source.includes('*** Begin Patch')) return []
  const text = source.replace(/\\(["'\\n])/g, (_, sign: string) => (sign === 'n' ? '\n' : sign))
  const absolute = (path: string, base: string): string =>
    resolveUserPath(path.replace(/^\$\{?HOME\}?/, '~'), base, userHome)
  const [, workdir, changedTo = '.'] = WORKING_FOLDER.exec(text) ?? []
  const folder = absolute(workdir ?? changedTo, cwd)
  return [...text.matchAll(/SKILL\.md/g)].flatMap(({ index }) => {
    const command = text.slice(Math.max(0, index - MAX_COMMAND_CHARS), index + SKILL_FILE.length)
    const path = READER.test(command) ? SKILL_PATH.exec(command)?.[0] : undefined
    return path && !/[*?$]/.test(path.replace(/^\$\{?HOME/, '')) ? absolute(path, folder) : []
  })
}

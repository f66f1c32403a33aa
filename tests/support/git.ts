import { execFileSync } from 'node:child_process'
import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { scratchUser } from './app.ts'
import { writeTree } from './scratch.ts'

const IDENTITY = Object.fromEntries(
  ['AUTHOR', 'COMMITTER'].flatMap((role) => [
    [`GIT_${role}_NAME`, 'test'],
    [`GIT_${role}_EMAIL`, 'test@example.invalid'],
  ]),
)

/** A scratch user whose project is a real repository, with `files` as its first commit. */
export function gitUser(files, initOptions = []) {
  const scratch = scratchUser()
  const env = { ...scratch.env, ...IDENTITY, CODEX_LAYERS_OUT: process.env.CODEX_LAYERS_OUT }
  const git = (...args) =>
    execFileSync('git', args, { cwd: scratch.project, env, encoding: 'utf8', stdio: 'pipe' })
  const put = (more) => writeTree(scratch.project, more)
  const commit = (more = {}) => {
    put(more)
    git('add', '-A')
    git('commit', '-m', 'Change')
  }
  rmSync(join(scratch.project, '.git'), { recursive: true })
  git('init', '-b', 'main', ...initOptions)
  if (files) commit(files)
  return { ...scratch, git, put, commit }
}

/** Runs git so that looking changes nothing, fetches nothing and starts nothing of the repository's. */
import { execFile } from 'node:child_process'
import { existsSync } from 'node:fs'
import { dirname, join, resolve } from 'node:path'
import { errorCode, Failure } from '../../platform/failure.ts'
import { realPathOf } from '../../platform/files.ts'
import type { Environment } from '../../platform/homes.ts'

const TIMEOUT_MS = 60_000
const MAX_OUTPUT_BYTES = 256 * 1024 * 1024

/** Git's other variables would point it at another repository, or make it write a trace. */
const KEPT_VARIABLE = /^(?!GIT_)|^GIT_(?:CONFIG_|CEILING_DIRECTORIES$)/
const ONLY_LOOK = {
  GIT_OPTIONAL_LOCKS: '0',
  GIT_NO_LAZY_FETCH: '1',
  // For a git that is too old to know the line above.
  GIT_ALLOW_PROTOCOL: '',
  LC_ALL: 'C',
}

interface Call {
  readonly input?: string
  /** Exit code 1 is the answer "none". */
  readonly mayFindNothing?: boolean
}

export class Git {
  readonly root: string
  readonly #env: Environment
  readonly #settings: readonly string[]

  static async open(folder: string, env: Environment): Promise<Git> {
    const kept = Object.entries(env).filter(([name]) => KEPT_VARIABLE.test(name))
    const safeEnv = { ...Object.fromEntries(kept), ...ONLY_LOOK }
    const git = new Git(folder, safeEnv, [])
    const [top, gitFolder, filterKeys] = await Promise.all([
      git.line(['rev-parse', '--show-toplevel']),
      git.line(['rev-parse', '--absolute-git-dir']),
      git.fields(['config', '-z', '--name-only', '--get-regexp', '^filter\\.'], {
        mayFindNothing: true,
      }),
    ])
    if (filterKeys.some((key) => key.includes('='))) {
      throw new Failure(
        'git-failed',
        'A git filter has "=" in its name, so it cannot be switched off for a review. Rename it.',
      )
    }
    const root = realPathOf(top)
    const index = env.GIT_INDEX_FILE && resolve(root, env.GIT_INDEX_FILE)
    const ownIndex = index && !isOfAnotherRepository(index, gitFolder) && { GIT_INDEX_FILE: index }
    return new Git(root, { ...safeEnv, ...ownIndex }, filterKeys)
  }

  private constructor(root: string, env: Environment, filterKeys: readonly string[]) {
    this.root = root
    this.#env = env
    this.#settings = ['core.fsmonitor', ...filterKeys].flatMap((key) => ['-c', `${key}=`])
  }

  /** Whether the config has a program for this value of the `filter` attribute. */
  hasFilter(name: string): boolean {
    return ['clean', 'process'].some((key) => this.#settings.includes(`filter.${name}.${key}=`))
  }

  async line(args: readonly string[], call?: Call): Promise<string> {
    return (await this.bytes(args, call)).toString().replace(/\n$/, '')
  }

  /** For the output of `-z`. */
  async fields(args: readonly string[], call?: Call): Promise<string[]> {
    return (await this.bytes(args, call)).toString().split('\0').slice(0, -1)
  }

  bytes(args: readonly string[], { input, mayFindNothing }: Call = {}): Promise<Buffer> {
    const options = {
      // Not the project: Windows would run a git.exe that it found there.
      cwd: dirname(process.execPath),
      env: this.#env,
      encoding: 'buffer',
      timeout: TIMEOUT_MS,
      maxBuffer: MAX_OUTPUT_BYTES,
      windowsHide: true,
    } as const
    return new Promise((succeed, fail) => {
      const all = ['-C', this.root, ...this.#settings, ...args]
      const child = execFile('git', all, options, (error, stdout, stderr) => {
        if (!error || (mayFindNothing && error.code === 1)) succeed(stdout)
        else fail(explain(error, stderr.toString().trim(), this.root))
      })
      // When git ends early, its exit code says why.
      child.stdin?.on('error', () => undefined).end(input)
    })
  }
}

/** A hook's GIT_INDEX_FILE is for the repository that is being committed to, and no other. */
function isOfAnotherRepository(index: string, gitFolder: string): boolean {
  const holder = realPathOf(dirname(index))
  return holder !== realPathOf(gitFolder) && existsSync(join(holder, 'HEAD'))
}

function explain(error: Error & { killed?: boolean }, stderr: string, folder: string): Failure {
  if (errorCode(error) === 'ENOENT')
    return new Failure('no-git', "git is not on PATH. Install it, or review a session's patches.")
  if (/not a git repository|must be run in a work tree/.test(stderr)) {
    return new Failure(
      'not-a-repository',
      `${folder} is not in a git work tree. Choose one, or review a session's patches.`,
    )
  }
  if (/promisor remote|lazy fetching disabled/.test(stderr)) {
    return new Failure(
      'git-failed',
      'This partial clone lacks files that the review needs, and a review fetches nothing. Run the same "git diff" once, then try again.',
    )
  }
  const cause = error.killed ? `no answer in ${TIMEOUT_MS / 1000} s` : stderr || error.message
  return new Failure('git-failed', `git could not read ${folder}: ${cause}`)
}

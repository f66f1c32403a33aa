import { once } from 'node:events'
import { constants } from 'node:os'
import { spawn } from 'cross-spawn'
import { readProfile } from '../../codex/config-files.ts'
import { errorMessage, Failure } from '../../platform/failure.ts'
import { findHomes } from '../../platform/homes.ts'
import { withApp, type CommonOptions } from '../invocation.ts'

const CHECK_MS = 1000

function optionsIn(args: readonly string[]): readonly string[] {
  return args.includes('--') ? args.slice(0, args.indexOf('--')) : args
}

/** Our `-c` outranks a profile, whose requests must still go where it sends them. */
async function baseUrlOfProfile(args: readonly string[]): Promise<string | undefined> {
  const name = /(?:^|\0)(?:-p[=\0]?|--profile[=\0])([^\0]+)/.exec(optionsIn(args).join('\0'))?.[1]
  if (name === undefined) return undefined
  const url = (await readProfile(name, findHomes(process.env))).table.openai_base_url
  return typeof url === 'string' ? url : undefined
}

/** Codex 0.154 keeps only the `-c` settings of the innermost subcommand that has any. */
function routedTo(url: string, args: readonly string[]): string[] {
  const last = optionsIn(args).findLastIndex((arg) => /^(-c|--config(=|$))/.test(arg))
  return args.toSpliced(Math.max(last, 0), 0, '-c', `openai_base_url="${url}"`)
}

export function run(options: CommonOptions & { upstream?: string }, args: string[]): Promise<void> {
  return withApp({ ...options, lifetime: 'own-signals' }, async (call) => {
    if (args.some((arg) => /^(-c=?|--config=)?\s*openai_base_url\s*=/.test(arg)))
      throw new Failure('bad-input', 'The proxy sets openai_base_url. Give yours as --upstream.')
    const [codex, shared] = await Promise.all([call('codex.read', {}), call('proxy.read', {})])
    if (!codex.found) throw new Failure(codex.problem.code, codex.problem.message)
    if (shared.notRouted) throw new Failure('not-routed', shared.notRouted)
    if (shared.rules.problem) throw new Failure('bad-catalog-refresh', shared.rules.problem)
    const ownUpstream = options.upstream ?? (await baseUrlOfProfile(args))
    // The running proxy shows this launch in its window. Without one, this process is the proxy.
    const isShared = shared.state.kind !== 'off' && ownUpstream === undefined
    const { url, port, upstream } = isShared
      ? shared
      : await call('proxy.start', { port: 0, upstream: ownUpstream, role: 'private' })
    // A running conversation keeps its URL, so if that proxy stops, we take its place.
    const takeOver = (): void =>
      void call('proxy.start', { port, upstream: upstream ?? undefined, role: 'private' }).catch(
        () => null,
      )
    const check = isShared ? setInterval(takeOver, CHECK_MS) : undefined

    const child = spawn(codex.path, routedTo(url, args), {
      stdio: 'inherit',
    })
    // The terminal sends Ctrl+C to Codex itself, which may well go on.
    process.on('SIGINT', () => undefined)
    // Windows has no SIGHUP to send, and tells Codex itself that the console is closing.
    for (const signal of ['SIGTERM', 'SIGHUP'] as const)
      process.on(signal, () => process.platform !== 'win32' && child.kill(signal))
    try {
      const [code, signal] = (await once(child, 'exit')) as [number | null, NodeJS.Signals]
      process.exitCode = code ?? 128 + constants.signals[signal]
    } catch (error) {
      throw new Failure('codex-missing', `Cannot start ${codex.path} (${errorMessage(error)}).`)
    } finally {
      clearInterval(check)
    }
  })
}

import { ownTurn } from '../platform/turns.ts'
import { errorMessage, Failure } from '../platform/failure.ts'
import { Client, type Handlers } from './client.ts'
import { contract, type CallName } from './contract.ts'
import { handlers as damageHandlers } from './handlers/damage.ts'
import { handlers as settingsHandlers } from './handlers/settings.ts'
import { handlers as stackHandlers } from './handlers/stack.ts'
import type { Announcement, App, Reply } from './protocol.ts'
import { Services, type AppOptions } from './services.ts'

type AreaOf<Name> = Name extends `${infer Area}.${string}` ? Area : never
type Module<Area extends string> = {
  readonly handlers: Handlers<Extract<CallName, `${Area}.${string}`>>
}

/** Long enough for a count that is under way, and for the calls that follow one another. */
const TOKENIZER_REST_MS = 2000

const stack = () => ({ handlers: stackHandlers })
const settings = () => ({ handlers: settingsHandlers })
const history = () => import('./handlers/history.ts')
const layers = () => import('./handlers/layers.ts')
const bases = () => import('./handlers/bases.ts')
const setups = () => import('./handlers/setups.ts')
const editing = () => import('./handlers/editing.ts')

/** By the first word of a call. What the first screen does not need is loaded when it is called. */
const AREAS: { readonly [Area in AreaOf<CallName>]: () => Module<Area> | Promise<Module<Area>> } = {
  stack,
  toggle: stack,
  features: stack,
  settings,
  codex: settings,
  folder: settings,
  file: settings,
  damage: () => ({ handlers: damageHandlers }),
  reply: () => ({ handlers: { 'reply.piece': ({ id }, { pieces }) => pieces.take(id) } }),
  history,
  journal: history,
  layer: layers,
  layers,
  repair: layers,
  base: bases,
  bases,
  replacements: editing,
  text: editing,
  draft: editing,
  drafts: editing,
  proxy: () => import('./handlers/proxy.ts'),
  hooks: () => import('./handlers/hooks.ts'),
  skills: () => import('./handlers/skills.ts'),
  sessions: () => import('./handlers/sessions.ts'),
  session: () => import('./handlers/session.ts'),
  seen: () => import('./handlers/seen.ts'),
  provenance: () => import('./handlers/provenance.ts'),
  guard: () => import('./handlers/guard.ts'),
  trim: () => import('./handlers/trim.ts'),
  setups,
  setup: setups,
  palette: () => import('./handlers/palette.ts'),
  installation: () => import('./handlers/installation.ts'),
  losses: () => import('./handlers/losses.ts'),
  audit: () => import('./handlers/audit.ts'),
}

export function createApp(options: AppOptions): App {
  const clients = new Set<Client>()
  const closing = new AbortController()
  const announceToAll = (announcement: Announcement): void => {
    for (const client of clients) client.announce(announcement)
  }
  const services = new Services(options, announceToAll)
  let restTimer: NodeJS.Timeout | undefined
  const isAttended = (): boolean => [...clients].some(({ caller }) => caller !== 'background')
  const restSoon = (): void => {
    if (isAttended()) return
    clearTimeout(restTimer)
    restTimer = setTimeout(() => {
      if (!isAttended()) void services.tokens.rest()
    }, TOKENIZER_REST_MS).unref()
  }
  return {
    warmUp() {
      const measure = async (): Promise<unknown> =>
        services.measurer.measure(services.openingTarget, closing.signal)
      // The page asks for the same, and is told of any failure then.
      measure().catch(() => undefined)
    },
    connect(announce, caller = 'command') {
      const client = new Client(services, announce, announceToAll, caller)
      clients.add(client)
      return {
        call: (name, input) => answer(name, input, client).finally(restSoon),
        close() {
          clients.delete(client)
          void client.close()
          restSoon()
        },
      }
    },
    async close() {
      closing.abort()
      await Promise.all([...clients].map((client) => client.close()))
      await services.close()
    },
  }
}

const MAX_NAMED_FAULTS = 5

async function answer(name: unknown, input: unknown, client: Client): Promise<Reply> {
  try {
    if (typeof name !== 'string' || !Object.hasOwn(contract, name)) {
      throw new Failure('unknown-call', 'There is no such call.')
    }
    const parsed = contract[name as CallName].safeParse(input)
    if (!parsed.success) {
      const faults = parsed.error.issues.slice(0, MAX_NAMED_FAULTS).map((issue) => {
        const limit = issue.code === 'too_big' ? `, and the limit is ${issue.maximum}` : ''
        return `${issue.path.join('.') || 'input'}: ${issue.code.replaceAll('_', ' ')}${limit}`
      })
      throw new Failure('bad-input', `${name} cannot take this (${faults.join('; ')}).`)
    }
    const { handlers } = await AREAS[name.split('.')[0] as AreaOf<CallName>]()
    const handler = handlers[name as keyof typeof handlers] as (
      input: unknown,
      client: Client,
    ) => unknown
    // A view asks many things at once.
    await ownTurn()
    const value = await handler(parsed.data, client)
    return client.caller === 'page' ? client.pieces.replyWith(value) : { ok: true, value }
  } catch (error) {
    if (error instanceof Failure)
      return { ok: false, error: { code: error.code, message: error.message } }
    console.error(error)
    return {
      ok: false,
      error: {
        code: 'unexpected',
        message: `Something unexpected went wrong: ${errorMessage(error)}`,
      },
    }
  }
}

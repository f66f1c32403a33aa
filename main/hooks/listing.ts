/** Asks Codex for its hooks. No thread is started, so none can run. */
import { readFile, writeFile } from 'node:fs/promises'
import { join, relative, sep } from 'node:path'
import { stringify } from 'smol-toml'
import * as z from 'zod/mini'
import { AppServer } from '../codex/app-server.ts'
import { mergeTables, tableOf } from '../codex/config-files.ts'
import { inShadow, type ProbeOptions } from '../codex/probe.ts'
import { bounded } from '../codex/process.ts'
import { link, type Shadow } from '../codex/shadow-home.ts'
import { parseToml, type TomlTable } from '../platform/toml.ts'

const TIMEOUT_MS = 10_000

const text = z.optional(z.nullable(z.string()))
const ListedHook = z.object({
  key: z.string(),
  eventName: z.string(),
  matcher: text,
  handlerType: z.string(),
  command: text,
  server: text,
  tool: text,
  async: z.optional(z.boolean()),
  timeoutSec: z.number(),
  additionalContextLimit: z.optional(z.nullable(z.number())),
  sourcePath: z.string(),
  source: z.string(),
  pluginId: text,
  currentHash: z.string(),
  enabled: z.boolean(),
  trustStatus: z.enum(['managed', 'untrusted', 'trusted', 'modified']),
})
export type ListedHook = z.infer<typeof ListedHook>

const Listing = z.object({
  hooks: z.array(ListedHook),
  warnings: z.array(z.string()),
  errors: z.array(z.object({ path: z.string(), message: z.string() })),
})
export type Listing = z.infer<typeof Listing>

export function listHooks(options: ProbeOptions): Promise<Listing> {
  return inShadow(options, async ({ shadow, launch }) => {
    await bringHooksIn(shadow, options)
    // With the feature off Codex lists nothing, and we want to show what is being skipped.
    const server = new AppServer({ ...launch, args: [...launch.args, '-c', 'features.hooks=true'] })
    try {
      const ask = async (): Promise<Listing> => {
        await server.initialize()
        const answer = z.object({ data: z.tuple([Listing]) })
        return (await server.request('hooks/list', { cwds: [shadow.cwd] }, answer)).data[0]
      }
      const { hooks, warnings, errors } = await bounded(ask(), options.signal, TIMEOUT_MS)
      return {
        hooks: hooks.map((hook) => asReal(hook, shadow, options)),
        warnings: warnings.map((warning) => shadow.restore(warning)),
        errors: errors.map(({ path, message }) => ({
          path: shadow.restore(path),
          message: shadow.restore(message),
        })),
      }
    } finally {
      await server.kill()
    }
  })
}

/** `FILE:event:group:handler`; a Windows path has a colon of its own. */
const KEY = /^(.*):(\w+):(\d+):(\d+)$/

/**
 * A measurement leaves hooks and their trust out of the shadow. Trust is recorded by the path of
 * the hook's file, so each record has to follow that file to its stand-in.
 */
async function bringHooksIn(shadow: Shadow, { survey, homes }: ProbeOptions): Promise<void> {
  const { user, profile, project } = survey
  const shadowConfig = join(shadow.home, 'config.toml')
  const keyInShadow = (key: string): string => {
    const [, file = '', event = '', group, handler] = KEY.exec(key) ?? []
    if (file === profile?.path)
      return `${shadowConfig}:${event}:${Number(group) + groupsOf(user.table, event).length}:${handler}`
    if (file === user.path || file === join(homes.codex, 'hooks.json'))
      return shadow.home + key.slice(homes.codex.length)
    const root = project?.folders[0]
    const hasStandIn = project && root && project.cwd !== shadow.cwd && file.startsWith(root + sep)
    return hasStandIn ? join(shadow.cwd, relative(project.cwd, key)) : key
  }

  const [own, profiles] = [tableOf(user.table.hooks), tableOf(profile?.table.hooks)]
  const hooks = mergeTables(own, profiles)
  // Codex takes hooks from each layer; the profile's do not replace the user's.
  for (const [event, groups] of Object.entries(profiles)) {
    const lower = own[event]
    if (Array.isArray(lower) && Array.isArray(groups)) hooks[event] = [...lower, ...groups]
  }
  hooks.state = Object.fromEntries(
    Object.entries(tableOf(hooks.state)).map(([key, state]) => [keyInShadow(key), state]),
  )
  const config = parseToml(await readFile(shadowConfig, 'utf8'), shadowConfig)
  await Promise.all([
    writeFile(shadowConfig, stringify({ ...config, hooks })),
    link(join(homes.codex, 'hooks.json'), join(shadow.home, 'hooks.json')),
  ])
}

function groupsOf(config: TomlTable, snakeCaseEvent: string): unknown[] {
  const wanted = snakeCaseEvent.replaceAll('_', '')
  const [, groups] =
    Object.entries(tableOf(config.hooks)).find(([event]) => event.toLowerCase() === wanted) ?? []
  return Array.isArray(groups) ? groups : []
}

function asReal(
  hook: ListedHook,
  shadow: Shadow,
  { survey: { user, profile } }: ProbeOptions,
): ListedHook {
  const key = shadow.restore(hook.key)
  const [, file, event = '', group, handler] = KEY.exec(key) ?? []
  const groupInProfile = Number(group) - groupsOf(user.table, event).length
  if (profile && file === user.path && groupInProfile >= 0) {
    return {
      ...hook,
      key: `${profile.path}:${event}:${groupInProfile}:${handler}`,
      sourcePath: profile.path,
      source: 'profile',
    }
  }
  const command = hook.command && shadow.restore(hook.command)
  return { ...hook, key, command, sourcePath: shadow.restore(hook.sourcePath) }
}

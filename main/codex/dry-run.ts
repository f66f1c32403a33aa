import * as z from 'zod/mini'
import { Failure } from '../platform/failure.ts'
import type { TomlTable } from '../platform/toml.ts'
import type { AppServer } from './app-server.ts'
import { tableFromJson } from './config-files.ts'
import type { Listener } from './listener.ts'
import { parseAnswer } from './process.ts'
import {
  FIRST_WORD,
  InputItem,
  labelledTexts,
  ModelRequest,
  partsOf,
  type Part,
} from './request.ts'

const Table = z.custom<TomlTable>((value) => typeof value === 'object' && value !== null)

const ConfigReport = z.object({
  config: Table,
  layers: z.array(
    z.object({
      name: z.object({
        type: z.string(),
        file: z.optional(z.string()),
        dotCodexFolder: z.optional(z.string()),
        name: z.optional(z.string()),
      }),
      config: Table,
      disabledReason: z.optional(z.nullable(z.string())),
    }),
  ),
})
export type ConfigReport = z.infer<typeof ConfigReport>

const FeatureFlag = z.object({ name: z.string(), stage: z.string(), defaultEnabled: z.boolean() })
export type FeatureFlag = z.infer<typeof FeatureFlag>

const RawItem = z.object({ item: InputItem })
const TurnError = z.object({ error: z.object({ message: z.string() }) })

export interface DryRun {
  readonly model: string
  readonly parts: readonly Part[]
  readonly report: ConfigReport
  readonly features: readonly FeatureFlag[]
}

/** Starts a thread and a turn, and catches the request that Codex sends for them. */
export async function dryRun(
  server: AppServer,
  listener: Listener,
  options: { cwd: string; model: string | null; approve(effective: TomlTable): void },
): Promise<DryRun> {
  await server.initialize()
  const reading = server.request(
    'config/read',
    { includeLayers: true, cwd: options.cwd },
    ConfigReport,
  )
  const listing = server
    .request('experimentalFeature/list', { limit: 1000 }, z.object({ data: z.array(FeatureFlag) }))
    // Whatever is wrong, starting the thread says it better.
    .catch(() => ({ data: [] }))
  const report = await reading
  options.approve(tableFromJson(JSON.stringify(report.config)))

  const labels = new Map<string, string>()
  const allLabelled = Promise.withResolvers<undefined>()
  server.on('rawResponseItem/completed', (params) => {
    const item = RawItem.safeParse(params).data?.item ?? {}
    for (const [text, label] of labelledTexts(item)) {
      if (label !== undefined) labels.set(text, label)
      if (text === FIRST_WORD) allLabelled.resolve(undefined)
    }
  })
  const turnFailed = new Promise<never>((_resolve, reject) => {
    server.on('error', (params) => {
      const message = TurnError.safeParse(params).data?.error.message ?? 'an unknown error'
      reject(new Failure('probe-crashed', `Codex could not send its request: ${message}`))
    })
  })
  turnFailed.catch(() => undefined)

  // Not ephemeral: such a thread lacks the goal tools on some versions. And no cwd, since naming
  // one can make the app-server trust the project.
  const { thread } = await server.request(
    'thread/start',
    { model: options.model, experimentalRawEvents: true },
    z.object({ thread: z.object({ id: z.string() }) }),
  )
  const input = [{ type: 'text', text: FIRST_WORD }]
  await server.request('turn/start', { threadId: thread.id, input }, z.unknown())
  const sent = Promise.all([listener.request, listing, allLabelled.promise])
  const [body, features] = await Promise.race([sent, turnFailed, server.broken])
  const request = parseAnswer(body, ModelRequest, 'a model request')
  return { model: request.model, parts: partsOf(request, labels), report, features: features.data }
}

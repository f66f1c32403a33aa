import type { ProxyReport, Traffic } from '../../api/types.ts'
import { Failure } from '../../platform/failure.ts'
import { counted, figure } from '../../platform/figure.ts'
import { oneLine } from '../../platform/one-line.ts'
import { withApp, type WriteOptions } from '../invocation.ts'
import { describeWritten, print } from '../output.ts'
import { table } from '../terminal.ts'

interface Options extends WriteOptions {
  readonly port?: number
  readonly upstream?: string
}

export function serve(options: Options & { resume?: boolean }): Promise<void> {
  return withApp({ ...options, lifetime: 'server' }, async (call) => {
    const { port, upstream, resume } = options
    const report = resume
      ? await call('proxy.resume', { start: true })
      : await call('proxy.start', { port, upstream })
    if (report.state.kind === 'off')
      throw new Failure('proxy-off', report.state.problem ?? 'The proxy did not start.')
    console.log(options.json ? JSON.stringify({ url: report.url }) : report.url)
  })
}

export function rescue({
  port = 0,
  upstream,
  restore,
  ...options
}: Options & { restore?: boolean }): Promise<void> {
  return withApp({ ...options, lifetime: 'server' }, async (call) => {
    await call('proxy.rescue', { port, upstream, restore })
  })
}

export function connect(options: Options): Promise<void> {
  return withApp(options, async (call) => {
    const written = await call('proxy.connect', { port: options.port, dryRun: options.dryRun })
    const login = written.proxy.startsAtLogin
      ? 'The proxy now starts at login; "codex-layers proxy login off" ends that.'
      : 'The proxy does not start at login. Turn that on in the desktop app.'
    print(options, written, () =>
      [describeWritten(written, options), ...(options.dryRun ? [] : [login])].join('\n'),
    )
  })
}

export function disconnect(options: Options): Promise<void> {
  return withApp(options, async (call) => {
    const written = await call('proxy.disconnect', { dryRun: options.dryRun })
    const live = written.proxy.liveConversations
    const warning =
      live > 0
        ? [
            `The proxy is still in use by ${counted(live, 'running conversation')}, until restarted.`,
          ]
        : []
    print(options, written, () => [describeWritten(written, options), ...warning].join('\n'))
  })
}

export function configure(
  options: Options & { refresh?: 'per_session' | 'per_turn'; dropAppended?: 'on' | 'off' },
): Promise<void> {
  return withApp(options, async (call) => {
    const { refresh, dropAppended, port, dryRun } = options
    const written = await call('proxy.configure', {
      refresh,
      dropsAppended: dropAppended && dropAppended === 'on',
      port,
      dryRun,
    })
    print(options, written, ({ diff, proxy }) =>
      [...(diff ? [describeWritten(written, options)] : []), ...describe(proxy)].join('\n'),
    )
  })
}

export function atLogin(options: Options, state: 'on' | 'off'): Promise<void> {
  return withApp(options, async (call) => {
    print(options, await call('proxy.atLogin', { isOn: state === 'on' }), (report) =>
      describe(report).join('\n'),
    )
  })
}

export function refresh(options: Options, key: string): Promise<void> {
  return withApp(options, async (call) => {
    const { pinned, current } = await call('proxy.catalogs', { key })
    if ((pinned ?? current) === null)
      throw new Failure('bad-input', `No conversation "${key}" has a catalog. See "proxy status".`)
    await call('proxy.refresh', { key })
    print(options, { key }, () => 'Its next request pins its newest catalog.')
  })
}

export function status(options: Options): Promise<void> {
  return withApp(options, async (call) => {
    const [report, traffic] = await Promise.all([call('proxy.read', {}), call('proxy.traffic', {})])
    print(options, { ...report, traffic }, () =>
      [...describe(report), ...(traffic ? describeTraffic(traffic) : [])].join('\n'),
    )
  })
}

function describe({
  state,
  url,
  upstream,
  isConnected,
  notRouted,
  rules,
  startsAtLogin,
}: ProxyReport): string[] {
  const isStranded = isConnected && state.kind === 'off'
  return [
    state.kind === 'off'
      ? 'The proxy is off.'
      : `The proxy runs at ${url}, and forwards to ${upstream ?? "your login's server"}.`,
    isStranded
      ? 'Codex is pointed at it all the same, and will hang. Run "codex-layers proxy", or "proxy disconnect".'
      : `Codex is ${isConnected ? '' : 'not '}routed through it.`,
    rules.problem ??
      `Catalog: ${rules.refresh}; appended catalogs are ${rules.dropsAppended ? 'dropped' : 'kept'}.`,
    ...(startsAtLogin === null ? [] : [`Start at login is ${startsAtLogin ? 'on' : 'off'}.`]),
    ...(notRouted ? [notRouted] : []),
  ].map(oneLine)
}

function describeTraffic({ conversations, requests, pinActed, savedTokens }: Traffic): string[] {
  const summary = `${counted(requests, 'request')}; the pin acted on ${figure(pinActed)}; dropping saved about ${figure(savedTokens)} tokens.`
  const columns = [
    { title: 'Conversation' },
    ...['Requests', 'Input', 'Cached'].map((title) => ({ title, alignRight: true })),
    { title: 'Last cache drop' },
  ]
  const rows = conversations.map(({ key, requests, usage }) => {
    const drop = usage.findLast(({ cacheDrop }) => cacheDrop)?.cacheDrop
    const { inputTokens = 0, cachedTokens = 0 } = usage.at(-1) ?? {}
    return [
      key,
      figure(requests),
      figure(inputTokens),
      figure(cachedTokens),
      drop ? (drop.layer ?? 'cause unknown') : '',
    ]
  })
  return ['', summary, ...(rows.length > 0 ? [table(columns, rows)] : [])]
}

import { Failure } from '../../platform/failure.ts'
import { refreshChange } from '../../proxy/refresh-setting.ts'
import { problemOf } from '../../stack/stack.ts'
import type { Client, Handlers } from '../client.ts'
import type { CallName } from '../contract.ts'
import type { Services } from '../services.ts'
import type { Outputs, ProxyReport, Written } from '../types.ts'
import { write } from '../workflows/writing.ts'

const NOTHING_WRITTEN: Written = { changeId: null, summary: '', diff: '' }

export const handlers: Handlers<Extract<CallName, `proxy.${string}`>> = {
  'proxy.read': async (_input, { services }) => {
    // The files may have been edited by hand; what is shown must be what is in force.
    await reload(services).catch(problemOf)
    return report(services)
  },

  'proxy.start': async (options, { services }) => {
    await (await services.proxy()).start(options)
    if (!options.role && services.desktop && wishOf(services) === 'off')
      services.settings.put('proxy-wish', 'on')
    return report(services)
  },

  'proxy.stop': async (_input, { services }) => {
    await (await services.proxy()).stop()
    services.settings.put('proxy-wish', 'off')
    return report(services)
  },

  'proxy.resume': async ({ start }, client) => {
    const { services } = client
    const host = await services.proxy()
    const wish = wishOf(services)
    const connectedPort = await host.routing.connectedPort()
    if (start || wish !== 'off' || connectedPort !== null) {
      // A failure shows in the report, and has already given Codex its URL back.
      const upstream = wish === 'connected' ? services.settings.get('proxy-upstream') : null
      await host
        .start({ port: connectedPort ?? undefined, upstream: upstream ?? undefined })
        .catch(problemOf)
      if (wish === 'connected' && connectedPort === null) await route({}, client).catch(problemOf)
    }
    return report(services)
  },

  'proxy.rescue': async ({ port, upstream, restore }, client) => {
    const host = await client.services.proxy()
    if ((await host.routing.connectedPort()) !== port || (await host.find(port))) return null
    if (restore) await write(host.routing.disconnect(port), false, client)
    else await host.start({ port, upstream, role: 'stand-in' })
    return null
  },

  'proxy.connect': async (request, client) => {
    const { services } = client
    const written = await route(request, client)
    if (!request.dryRun) {
      services.settings.put('proxy-wish', 'connected')
      // The report says whether this worked. Without it Codex is still safe: quitting disconnects.
      await services.loginItem?.set(request.atLogin ?? true).catch(problemOf)
    }
    return reported(written, client)
  },

  'proxy.disconnect': async ({ dryRun }, client) => {
    const { services } = client
    const written = await write((await services.proxy()).routing.disconnect(), dryRun, client)
    if (!dryRun) {
      if (wishOf(services) === 'connected') services.settings.put('proxy-wish', 'on')
      await reload(services).catch(problemOf)
    }
    return reported(written, client)
  },

  'proxy.configure': async ({ refresh, dropsAppended, port, dryRun }, client) => {
    const { services } = client
    const { state, rules, port: present } = await (await services.proxy()).status()
    if (port !== undefined && port !== present && state.kind !== 'off') {
      throw new Failure('already-running', 'Stop the proxy before you change its port.')
    }
    const written = refresh
      ? await write(refreshChange(refresh, rules.path), dryRun, client)
      : NOTHING_WRITTEN
    if (!dryRun) {
      services.settings.set({ 'proxy-drops-appended': dropsAppended, 'proxy-port': port })
      await reload(services)
    }
    return reported(written, client)
  },

  'proxy.traffic': async (_input, { services }) =>
    (await (await services.proxy()).find())?.controls.traffic() ?? null,

  'proxy.catalogs': async ({ key }, { services }) =>
    (await (await services.proxy()).require()).controls.catalogs(key),

  'proxy.refresh': async ({ key }, { services }) =>
    (await (await services.proxy()).require()).controls.refresh(key),

  'proxy.atLogin': async ({ isOn }, client) => {
    const { loginItem } = client.services
    if (!loginItem)
      throw new Failure('not-a-desktop', 'On this system, only the desktop app can start at login.')
    await loginItem.set(isOn)
    return (await reported(NOTHING_WRITTEN, client)).proxy
  },
}

async function route(
  { port, dryRun }: { port?: number; dryRun?: boolean },
  client: Client,
): Promise<Written> {
  const { settings } = client.services
  const host = await client.services.proxy()
  const found = await host.require(port)
  const { notRouted } = await host.status()
  if (notRouted) throw new Failure('not-routed', notRouted)
  // It learns the user's own base URL before any request can come.
  await found.controls.reload()
  if (!dryRun)
    settings.set({ 'proxy-port': found.port, 'proxy-upstream': found.about.fixedUpstream })
  return write(host.routing.connect(found.port, { dryRun }), dryRun, client)
}

function wishOf({ settings }: Services): 'off' | 'on' | 'connected' {
  return settings.get('proxy-wish') ?? 'off'
}

async function reload(services: Services): Promise<void> {
  await (await (await services.proxy()).find())?.controls.reload()
}

async function report(services: Services): Promise<ProxyReport> {
  return {
    ...(await (await services.proxy()).status()),
    startsAtLogin: services.loginItem?.isOn() ?? null,
  }
}

async function reported(written: Written, client: Client): Promise<Outputs['proxy.connect']> {
  client.announceToAll({ changed: 'proxy' })
  return { ...written, proxy: await report(client.services) }
}

/** What the tray's menu holds, for one state of the app. */
import type { MenuItemConstructorOptions as Item } from 'electron'
import type {
  Bases,
  CallName,
  Input,
  Layers,
  ProxyReport,
  Reply,
  Setup,
  Setups,
  Stack,
  Target,
} from '../api/types.ts'
import { figure } from '../platform/figure.ts'
import { oneLine } from '../platform/one-line.ts'

const LABEL_LENGTH = 60
const SEPARATOR: Item = { type: 'separator' }

/** A part is missing until its first answer. */
export interface TrayState {
  target: Target
  stack?: Reply<Stack>
  setups?: Reply<Setups>
  layers?: Reply<Layers>
  bases?: Reply<Bases>
  proxy?: Reply<ProxyReport>
}

export interface TrayActions {
  /** `failure` heads the message if the call is refused. */
  change<Name extends CallName>(failure: string, name: Name, input: Input<Name>): void
  stopProxy(): void
  open(): void
  quit(): void
}

export function trayMenu(state: TrayState, actions: TrayActions): Item[] {
  const { target } = state
  return [
    note(headline(state)),
    note(target.project ? `Project: ${target.project.split(/[\\/]/).at(-1)}` : 'Global home'),
    {
      label: 'Se&tups',
      submenu: itemsOf(state.setups, (setups) => setupItems(setups, target, actions)),
    },
    {
      label: '&Switches',
      submenu: itemsOf(state.stack, (stack) => switchItems(stack, target, actions)),
    },
    {
      label: 'Custom &layers',
      submenu: itemsOf(state.layers, (layers) => layerItems(layers, target, actions)),
    },
    {
      label: '&Base prompt',
      submenu: itemsOf(state.bases, (bases) => baseItems(bases, target, actions)),
    },
    SEPARATOR,
    ...itemsOf(state.proxy, (proxy) => proxyItems(proxy, actions)),
    SEPARATOR,
    { label: '&Open', click: () => actions.open() },
    { label: '&Quit', click: () => actions.quit() },
  ]
}

export function headline({ stack }: TrayState): string {
  if (!stack) return 'Measuring the prompt…'
  const totals = stack.ok && stack.value.totals
  if (!totals) return 'Not measured: open the window to see why'
  const bound = totals.method === 'dry-run' ? '' : 'At least '
  return `${bound}${figure(totals.tokens)} tokens before your first word`
}

function itemsOf<Value>(reply: Reply<Value> | undefined, items: (value: Value) => Item[]): Item[] {
  if (!reply) return [note('Reading…')]
  return reply.ok ? items(reply.value) : [note(reply.error.message)]
}

/** Boxes, since a group of radio items cannot be left with none checked. */
function setupItems({ setups, current }: Setups, target: Target, actions: TrayActions): Item[] {
  if (setups.length === 0) return [note('None yet: save one in the window')]
  const remarksOn = ({ name, departures }: Setup): string[] => [
    ...(name === current && departures.length > 0 ? [' (changed since)'] : []),
    ...(departures.some(({ changesSafety }) => changesSafety) ? [' (bears on safety)'] : []),
  ]
  return setups.map((setup) => ({
    type: 'checkbox',
    label: labelOf(setup.name) + remarksOn(setup).join(''),
    checked: setup.name === current,
    click: () =>
      actions.change('Could not use the setup', 'setup.use', { target, name: setup.name }),
  }))
}

function switchItems({ rows }: Stack, target: Target, actions: TrayActions): Item[] {
  const switches = rows.flatMap(({ name, control }) =>
    control.kind === 'switch' ? [{ name, ...control.toggle }] : [],
  )
  // By name, since the rows move as they are switched; and one switch may govern several.
  return switches
    .filter(({ id }, index) => switches.findIndex((other) => other.id === id) === index)
    .sort((a, b) => (a.name < b.name ? -1 : 1))
    .map(({ name, id, key, isOn, decidedBy }) => ({
      type: 'checkbox',
      label: labelOf(decidedBy?.overrides ? `${name} (the ${decidedBy.layer} config wins)` : name),
      checked: isOn,
      click: () =>
        actions.change(`Could not change ${key}`, 'toggle.set', {
          target,
          id,
          value: isOn ? 'off' : 'on',
        }),
    }))
}

function layerItems({ layers }: Layers, target: Target, actions: TrayActions): Item[] {
  if (layers.length === 0) return [note('None yet: add one in the window')]
  return layers.map(({ id, title, enabled }) => ({
    type: 'checkbox',
    label: labelOf(title),
    checked: enabled,
    click: () =>
      actions.change('Could not switch the layer', 'layer.enable', {
        target,
        id,
        enabled: !enabled,
      }),
  }))
}

function baseItems({ choice, variants }: Bases, target: Target, actions: TrayActions): Item[] {
  if (choice.kind === 'unreadable') return [note(choice.explanation)]
  if (choice.kind === 'foreign') return [note('A file of your own: import it in the window')]
  // A group of radio items always has one checked, so a missing variant needs its own.
  const missing: Item[] =
    choice.kind === 'missing'
      ? [{ ...note('A variant that is gone'), type: 'radio', checked: true }]
      : []
  return [
    ...[{ id: null, title: 'Codex’s own', problem: null }, ...variants].map(
      ({ id, title, problem }): Item => ({
        type: 'radio',
        label: labelOf(title),
        enabled: problem === null,
        checked: choice.kind === 'variant' ? choice.id === id : choice.kind === 'default' && !id,
        click: () => actions.change('Could not change the base prompt', 'base.use', { target, id }),
      }),
    ),
    ...missing,
  ]
}

function proxyItems(proxy: ProxyReport, actions: TrayActions): Item[] {
  const { state, isConnected, startsAtLogin } = proxy
  const start = () => actions.change('The proxy could not start', 'proxy.start', {})
  return [
    note(proxyLine(proxy)),
    state.kind === 'running'
      ? { label: 'Stop the &proxy', click: () => actions.stopProxy() }
      : { label: 'Start the &proxy', click: start },
    isConnected
      ? {
          label: '&Disconnect Codex',
          click: () => actions.change('Could not disconnect Codex', 'proxy.disconnect', {}),
        }
      : {
          label: startsAtLogin === false ? '&Connect Codex, and start at login' : '&Connect Codex',
          enabled: state.kind !== 'off',
          click: () => actions.change('Could not connect Codex', 'proxy.connect', {}),
        },
    {
      type: 'checkbox',
      label: 'Start &at login',
      enabled: startsAtLogin !== null,
      checked: startsAtLogin === true,
      click: () =>
        actions.change('Could not change start at login', 'proxy.atLogin', {
          isOn: !startsAtLogin,
        }),
    },
  ]
}

function proxyLine({ state, port, isConnected }: ProxyReport): string {
  if (state.kind === 'off') {
    if (isConnected) return 'Proxy off, but Codex points at it'
    return state.problem ? 'The proxy could not start' : 'Proxy off'
  }
  const where = state.kind === 'running' ? `on port ${port}` : `in process ${state.pid}`
  return `Proxy ${where}, Codex ${isConnected ? 'connected' : 'not connected'}`
}

function note(text: string): Item {
  return { label: labelOf(text), enabled: false }
}

/** A single ampersand would mark a shortcut. */
function labelOf(text: string): string {
  const characters = [...oneLine(text)]
  const ending = characters.length > LABEL_LENGTH ? '…' : ''
  return characters.slice(0, LABEL_LENGTH).join('').replaceAll('&', '&&') + ending
}

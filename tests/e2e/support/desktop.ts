/** A Linux desktop of the test's own: an X server, a window manager and, if asked, a tray. */
import { expect } from '@playwright/test'
import { spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import which from 'which'

const names = ['Xvfb', 'openbox', 'trayer', 'xdotool']
const tools = Object.fromEntries(names.map((name) => [name, which.sync(name, { nothrow: true })]))
export const missingTools = names.filter((name) => !tools[name])

export const SCREEN = { width: 1400, height: 950 }
const ICON = { x: SCREEN.width - 12, y: 14 }

export async function startDisplay({ width, height }) {
  const screen = ['-screen', '0', `${width}x${height}x24`]
  const server = spawn(tools.Xvfb, ['-displayfd', '1', '-nolisten', 'tcp', '-noreset', ...screen], {
    stdio: ['ignore', 'pipe', 'ignore'],
  })
  const [number] = await once(server.stdout, 'data')
  return { server, name: `:${String(number).trim()}` }
}

export async function startDesktop(scratch) {
  const { server, name: DISPLAY } = await startDisplay(SCREEN)
  const menuLog = join(scratch.root, 'menu.json')
  const env = {
    DISPLAY,
    WAYLAND_DISPLAY: undefined,
    XDG_RUNTIME_DIR: undefined,
    DBUS_SESSION_BUS_ADDRESS: 'disabled:',
    MENU_LOG: menuLog,
  }
  const options = { env: { ...scratch.env, ...env } }
  const children = [server]
  const start = (name, args) => {
    children.push(spawn(name, args, { ...options, stdio: ['ignore', 'pipe', 'ignore'] }))
    return children.at(-1)
  }
  const xdotool = (...args) =>
    spawnSync(tools.xdotool, args.map(String), { ...options, encoding: 'utf8', timeout: 10_000 })
      .stdout
  const find = (...query) => xdotool('search', '--onlyvisible', ...query).match(/\d+/g) ?? []
  const until = (look) => expect.poll(look, { intervals: [50] })
  const menu = () => (existsSync(menuLog) ? JSON.parse(readFileSync(menuLog, 'utf8')) : [])

  // Openbox misses a window that appears while it starts. It runs this command when it is ready.
  await once(start(tools.openbox, ['--startup', 'echo ready']).stdout, 'data')

  async function focus(title) {
    await until(() => find('--name', title)).toHaveLength(1)
    const [window] = find('--name', title)
    xdotool('windowactivate', '--sync', window)
    return window
  }

  /** The icon and its menu are windows with the name of the program. */
  async function openMenu(program = 'electron') {
    // Away from the icon, or its tooltip would be counted.
    xdotool('mousemove', 0, 0)
    await until(() => find('--name', `^${program}$`)).toHaveLength(1)
    xdotool('mousemove', ICON.x, ICON.y, 'click', 3)
    // The icon, the menu, and the window with which GTK holds the keyboard.
    await until(() => find('--name', `^${program}$`)).toHaveLength(3)
  }

  return {
    env,
    flags: ['--require', join(import.meta.dirname, 'menu-log.cjs')],
    xdotool,
    focus,
    openMenu,
    windows: (title) => find('--name', title),
    menuIsRead: () => until(() => JSON.stringify(menu())).toMatch(/^(?!.*Reading…).*Quit/),
    labels: () => menu().map(({ label }) => label),
    item: (...path) =>
      path.reduce((at, name) => at?.items.find(({ label }) => label === name), { items: menu() }),
    async addTray() {
      start(
        tools.trayer,
        '--edge top --align right --widthtype pixel --width 60 --height 28'.split(' '),
      )
      await until(() => find('--class', 'trayer')).not.toEqual([])
    },
    /** Right-clicks the icon, and walks to the item with the arrow keys. */
    async choose(...path) {
      await until(() => this.item(...path)?.enabled).toBe(true)
      await openMenu()
      let items = menu()
      for (const [depth, name] of path.entries()) {
        const enabled = items.filter((item) => item.enabled)
        const index = enabled.findIndex(({ label }) => label === name)
        xdotool('key', depth === 0 ? 'Down' : 'Right', ...Array(index).fill('Down'))
        items = enabled[index].items
      }
      xdotool('key', 'Return')
    },
    /** Presses a key in the window or message box with this title, and waits for it to go. */
    async closeWith(title, key) {
      await focus(title)
      xdotool('key', key)
      await until(() => find('--name', title)).toEqual([])
    },
    async stop() {
      for (const child of children.reverse()) {
        if (child.kill()) await once(child, 'exit')
      }
    },
  }
}

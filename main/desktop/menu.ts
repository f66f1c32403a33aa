import { app, Menu, type MenuItemConstructorOptions } from 'electron'

const SEPARATOR = { type: 'separator' } as const

/** Nothing here takes Ctrl or Cmd with 1 to 9: the page uses those for its views. */
export function createMenu(askToQuit: () => void): Menu {
  // Not the `quit` role, which could not be told from a signal or a logout, where nobody is asked.
  const quit = { label: `Quit ${app.name}`, accelerator: 'CmdOrCtrl+Q', click: askToQuit }
  const first: MenuItemConstructorOptions[] =
    process.platform === 'darwin'
      ? [
          {
            label: app.name,
            submenu: [
              { role: 'about' },
              SEPARATOR,
              { role: 'services' },
              SEPARATOR,
              { role: 'hide' },
              { role: 'hideOthers' },
              { role: 'unhide' },
              SEPARATOR,
              quit,
            ],
          },
          { role: 'fileMenu' },
        ]
      : [{ label: '&File', submenu: [{ role: 'close' }, SEPARATOR, quit] }]
  return Menu.buildFromTemplate([
    ...first,
    { role: 'editMenu' },
    { role: 'viewMenu' },
    { role: 'windowMenu' },
  ])
}

import { Menu, type MenuItemConstructorOptions } from 'electron'

/** Roles only, and none of them takes Ctrl or Cmd with 1 to 9: the page uses those for its views. */
export function createMenu(): Menu {
  const appMenu: MenuItemConstructorOptions[] =
    process.platform === 'darwin' ? [{ role: 'appMenu' }] : []
  return Menu.buildFromTemplate([
    ...appMenu,
    { role: 'fileMenu' },
    { role: 'editMenu' },
    { role: 'viewMenu' },
    { role: 'windowMenu' },
  ])
}

// Loaded into Electron before the app. A native menu cannot be read from outside, so this notes
// each one that the tray is given; the clicks themselves come from the X server.
const { Tray } = process.getBuiltinModule('module').createRequire(__filename)('electron')
const { renameSync, writeFileSync } = process.getBuiltinModule('fs')

const describe = (menu) =>
  menu.items
    .filter(({ type }) => type !== 'separator')
    .map(({ label, enabled, checked, submenu }) => ({
      label: label.replace(/&(.)/g, '$1'),
      enabled,
      checked,
      items: submenu ? describe(submenu) : undefined,
    }))

const { setContextMenu } = Tray.prototype
Tray.prototype.setContextMenu = function (menu) {
  setContextMenu.call(this, menu)
  writeFileSync(`${process.env.MENU_LOG}.new`, JSON.stringify(describe(menu)))
  renameSync(`${process.env.MENU_LOG}.new`, process.env.MENU_LOG)
}

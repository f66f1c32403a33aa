import { BrowserWindow, dialog, shell, type OpenDialogOptions } from 'electron'
import type { Desktop } from '../api/protocol.ts'

export const desktop: Desktop = {
  async chooseFolder() {
    const options: OpenDialogOptions = { title: 'Choose a project', properties: ['openDirectory'] }
    const [window] = BrowserWindow.getAllWindows()
    const { filePaths } = await (window
      ? dialog.showOpenDialog(window, options)
      : dialog.showOpenDialog(options))
    return filePaths[0] ?? null
  },
  revealFile: (path) => shell.showItemInFolder(path),
}

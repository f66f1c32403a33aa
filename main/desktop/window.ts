import { app, BrowserWindow, nativeTheme } from 'electron'
import { join } from 'node:path'
import icon from '../../resources/icons/app.png?asset'
import { PAGE_URL } from './session.ts'

/** The page's own background, so that nothing flashes before it is drawn or while it resizes. */
const background = () => (nativeTheme.shouldUseDarkColors ? '#17191d' : '#ffffff')

export function createWindow(): BrowserWindow {
  const window = new BrowserWindow({
    title: app.name,
    icon,
    width: 1240,
    height: 820,
    minWidth: 900,
    minHeight: 600,
    useContentSize: true,
    backgroundColor: background(),
    webPreferences: {
      preload: join(import.meta.dirname, '../preload/index.cjs'),
      sandbox: true,
      contextIsolation: true,
      spellcheck: false,
    },
  })

  const followTheme = () => window.setBackgroundColor(background())
  nativeTheme.on('updated', followTheme)
  window.once('closed', () => nativeTheme.off('updated', followTheme))

  window.webContents.setWindowOpenHandler(() => ({ action: 'deny' }))
  window.webContents.on('will-frame-navigate', (event) => {
    const isReload = event.isMainFrame && event.url.split('#')[0] === PAGE_URL
    if (!isReload) event.preventDefault()
  })
  return window
}

import { app, BrowserWindow, nativeTheme } from 'electron'
import { join } from 'node:path'
import icon from '../../resources/icons/app.png?asset'
import { lastPlacement, savePlacement } from './placement.ts'
import { PAGE_URL } from './session.ts'

/** The page's own background, so that nothing flashes before it is drawn or while it resizes. */
const background = () => (nativeTheme.shouldUseDarkColors ? '#17191d' : '#ffffff')

export function createWindow(): BrowserWindow {
  const placement = lastPlacement()
  const window = new BrowserWindow({
    title: app.name,
    icon,
    ...(placement?.bounds ?? { width: 1240, height: 820, useContentSize: true }),
    minWidth: 900,
    minHeight: 600,
    backgroundColor: background(),
    webPreferences: {
      preload: join(import.meta.dirname, '../preload/index.cjs'),
      sandbox: true,
      contextIsolation: true,
      spellcheck: false,
    },
  })

  if (placement?.isMaximized) window.maximize()
  window.on('close', () => savePlacement(window))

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

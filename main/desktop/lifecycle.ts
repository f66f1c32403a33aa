/** When the app has a window, when it lives on without one, and how it ends. */
import { app as electron, dialog, type BrowserWindow, type MessageBoxOptions } from 'electron'
import type { App, ProxyReport } from '../api/types.ts'
import type { Arguments } from './arguments.ts'
import { typedCall, type Call } from './call.ts'
import { serveCalls } from './ipc.ts'
import { PAGE_URL } from './session.ts'
import type { AppTray } from './tray.ts'
import { createWindow } from './window.ts'

export class Lifecycle {
  readonly #app: App
  readonly #call: Call
  #window: BrowserWindow | undefined
  #tray: AppTray | undefined
  #resumed: Promise<unknown> = Promise.resolve()
  #question: AbortController | undefined
  #isQuitting = false

  constructor(app: App) {
    this.#app = app
    this.#call = typedCall(app.connect(() => undefined, 'background'))
    electron.on('before-quit', () => {
      this.#isQuitting = true
      this.#question?.abort()
    })
    electron.on('window-all-closed', () => void this.#stayOrQuit())
    let closed: Promise<void> | undefined
    electron.on('will-quit', (event) => {
      event.preventDefault()
      closed ??= this.#close().finally(() => electron.exit())
    })
  }

  /** Resolves once the page has loaded. */
  async open(): Promise<void> {
    if (this.#isQuitting) return
    if (this.#window) {
      if (this.#window.isMinimized()) this.#window.restore()
      this.#window.show()
      return this.#window.focus()
    }
    this.#question?.abort()
    const window = (this.#window = createWindow())
    window.once('close', () => (this.#window = undefined))
    serveCalls(window.webContents, this.#app)
    await window.loadURL(PAGE_URL).catch((error: unknown) => {
      // Closing the window also fails its load.
      if (this.#window === window) throw error
    })
  }

  /** The tray and the proxy, which the window does not wait for. */
  async startBackground(isHidden: boolean): Promise<void> {
    const { AppTray } = await import('./tray.ts')
    if (this.#isQuitting) return
    const resumed = this.#call('proxy.resume', { start: isHidden })
    this.#resumed = resumed
    this.#tray = new AppTray(this.#app, {
      open: () => void this.open(),
      quit: () => void this.askToQuit(),
      mayStopProxy: () => this.#mayStopProxy('Stop'),
      showFailure: (title, message) => this.#showFailure(title, message),
    })
    const reply = await resumed
    const state = reply.ok ? reply.value.state : undefined
    const problem = reply.ok ? state?.kind === 'off' && state.problem : reply.error.message
    if (problem && isHidden) await this.#showFailure('The proxy could not start', problem)
    if (isHidden && state?.kind !== 'running') await this.#stayOrQuit()
  }

  /** Another launch for this data folder, which has already ended. */
  async takeOver({ project, isHidden }: Arguments): Promise<void> {
    if (isHidden) return void (await this.#call('proxy.resume', { start: true }))
    const settings = await this.#call('settings.read', {})
    if (project !== undefined && settings.ok && settings.value.target.project !== project) {
      const target = { project, model: null, profile: null }
      const reply = await this.#call('settings.write', { target })
      if (reply.ok) this.#window?.reload()
      else void this.#showFailure(`Could not open ${project}`, reply.error.message)
    }
    await this.open()
  }

  async askToQuit(): Promise<void> {
    if (await this.#mayStopProxy('Quit')) electron.quit()
  }

  async #mayStopProxy(action: string): Promise<boolean> {
    const live = (await this.#ownProxy())?.liveConversations ?? 0
    if (live === 0) return true
    const answer = await this.#ask({
      type: 'warning',
      message: `${live === 1 ? 'A conversation is' : `${live} conversations are`} using the proxy`,
      detail:
        'A running Codex keeps the proxy’s address, and will wait for it until you restart that Codex and resume. New sessions are not affected.',
      buttons: ['Cancel', `&${action} anyway`],
    })
    return answer === 1
  }

  /** With no window and no tray, only a running proxy is a reason to stay. */
  async #stayOrQuit(): Promise<void> {
    const { hasTrayHost } = await import('./tray-host.ts')
    const [hasTray, proxy] = await Promise.all([hasTrayHost(), this.#ownProxy()])
    if (hasTray || this.#window || this.#isQuitting) return
    if (!proxy) return electron.quit()
    const answer = await this.#ask({
      type: 'info',
      message: 'The proxy keeps running',
      detail: `This desktop has no tray. To get the window back, start ${electron.name} again or run codex-layers.`,
      buttons: ['OK', '&Quit instead'],
    })
    if (answer === 1) await this.askToQuit()
  }

  async #ownProxy(): Promise<ProxyReport | undefined> {
    await this.#resumed
    const reply = await this.#call('proxy.read', {})
    return reply.ok && reply.value.state.kind === 'running' ? reply.value : undefined
  }

  async #showFailure(message: string, detail: string): Promise<void> {
    await this.#ask({ type: 'error', message, detail, buttons: ['OK'] })
  }

  /** Resolves with the button's index. The first is the safe one, and a newer question presses it. */
  async #ask(question: MessageBoxOptions): Promise<number> {
    // On macOS a box without a window stops the event loop, and the proxy with it.
    if (process.platform === 'darwin') await this.open()
    if (this.#isQuitting) return 0
    this.#question?.abort()
    const { signal } = (this.#question = new AbortController())
    const options = {
      ...question,
      title: question.message,
      defaultId: 0,
      cancelId: 0,
      normalizeAccessKeys: true,
      signal,
    }
    const { response } = await (this.#window
      ? dialog.showMessageBox(this.#window, options)
      : dialog.showMessageBox(options))
    return response
  }

  async #close(): Promise<void> {
    this.#tray?.destroy()
    // A resume that is under way would connect Codex again after the restore.
    await this.#resumed
    await this.#app.close()
  }
}

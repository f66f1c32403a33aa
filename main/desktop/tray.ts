import { app as electron, Menu, nativeImage, Tray, type NativeImage } from 'electron'
import { readFileSync } from 'node:fs'
import { isDeepStrictEqual } from 'node:util'
import templateIcon from '../../resources/icons/tray-template.png?asset'
import colourIcon from '../../resources/icons/tray.png?asset'
import type { Announcement, App, Connection, Reply } from '../api/types.ts'
import { GLOBAL_HOME } from '../stack/stack.ts'
import { typedCall, type Call } from './call.ts'
import { headline, trayMenu, type TrayActions, type TrayState } from './tray-menu.ts'

type Part = Exclude<keyof TrayState, 'target'>

interface TrayHost extends Pick<TrayActions, 'open' | 'quit'> {
  mayStopProxy(): Promise<boolean>
  showFailure(title: string, message: string): Promise<void>
}

/** The tray icon: one more client of the API, which reads only when a change is announced. */
export class AppTray {
  readonly #tray = new Tray(icon())
  readonly #connection: Connection
  readonly #call: Call
  readonly #actions: TrayActions
  readonly #state: TrayState = { target: GLOBAL_HOME }
  readonly #newest = new Map<Part, Promise<Reply>>()
  #isWatching = false
  #drawn = ''

  constructor(app: App, host: TrayHost) {
    this.#connection = app.connect((news) => this.#follow(news), 'background')
    this.#call = typedCall(this.#connection)
    this.#actions = {
      open: () => host.open(),
      quit: () => host.quit(),
      change: (failure, name, input) =>
        void this.#call(name, input).then(async (reply) => {
          // A click moves its own tick, also when nothing changes.
          if (!reply.ok || name === 'setup.use') this.#drawn = ''
          void this.#readAll()
          if (reply.ok || this.#tray.isDestroyed()) return
          this.#draw()
          await host.showFailure(failure, reply.error.message)
        }),
      stopProxy: () =>
        void host.mayStopProxy().then((may) => {
          if (may) this.#actions.change('Could not stop the proxy', 'proxy.stop', {})
        }),
    }
    // On macOS a click opens the menu.
    if (process.platform !== 'darwin') this.#tray.on('click', () => host.open())
    this.#draw()
    void this.#retarget()
  }

  destroy(): void {
    this.#connection.close()
    this.#tray.destroy()
  }

  #follow({ changed }: Announcement): void {
    if (changed === 'settings') void this.#retarget()
    else if (changed === 'proxy') void this.#read('proxy', this.#call('proxy.read', {}))
    else if (changed === 'setups') void this.#read('setups', this.#call('setups.read', {}))
    else if (changed === 'prompt' || changed === 'instructions') void this.#readAll()
  }

  /** The tray shows the project, model and profile that the window showed last. */
  async #retarget(): Promise<void> {
    const settings = await this.#call('settings.read', {})
    const target = settings.ok ? settings.value.target : GLOBAL_HOME
    if (this.#isWatching && isDeepStrictEqual(target, this.#state.target)) return
    this.#isWatching = true
    this.#state.target = target
    await this.#call('stack.watch', { target })
    await this.#readAll()
  }

  async #readAll(): Promise<void> {
    if (this.#tray.isDestroyed()) return
    const { target } = this.#state
    await Promise.all([
      this.#read('stack', this.#call('stack.read', { target, accept: 'current' })),
      this.#read('setups', this.#call('setups.read', {})),
      this.#read('layers', this.#call('layers.read', {})),
      this.#read('bases', this.#call('bases.read', {})),
      this.#read('proxy', this.#call('proxy.read', {})),
    ])
  }

  async #read<P extends Part>(part: P, request: Promise<Reply & TrayState[P]>): Promise<void> {
    this.#newest.set(part, request)
    const reply = await request
    if (this.#newest.get(part) !== request) return
    this.#state[part] = reply
    this.#draw()
  }

  #draw(): void {
    const template = trayMenu(this.#state, this.#actions)
    // Setting a menu closes one that is open, so only a change is worth it.
    const drawn = JSON.stringify([template, this.#state.target])
    if (drawn === this.#drawn || this.#tray.isDestroyed()) return
    this.#drawn = drawn
    this.#tray.setContextMenu(Menu.buildFromTemplate(template))
    this.#tray.setToolTip(`${electron.name}\n${headline(this.#state)}`)
  }
}

function icon(): NativeImage {
  if (process.platform !== 'darwin') return nativeImage.createFromPath(colourIcon)
  // The build renames files, so their names cannot say "Template" or "@2x".
  const image = nativeImage.createFromBuffer(readFileSync(templateIcon), { scaleFactor: 2 })
  image.setTemplateImage(true)
  return image
}

import { createContext } from 'svelte'
import type { Input, Reply, Settings, Target } from '../../main/api/types.ts'
import { Instructions } from '../instructions/instructions.svelte.ts'
import { SetupsStore } from '../setups/setups-store.svelte.ts'
import type { Api } from './api.svelte.ts'
import { ChangeQueue } from './change-queue.ts'
import { Navigation } from './navigation.svelte.ts'
import { Resource } from './resource.svelte.ts'
import { StackStore } from './stack-store.svelte.ts'
import { Toasts } from './toasts.svelte.ts'
import { ToggleWriter } from './toggle-writer.svelte.ts'

/** The stores that every view shares. What only one view needs stays in that view. */
export class Workspace {
  readonly api: Api
  readonly stack: StackStore
  readonly changes: ChangeQueue
  readonly toggles: ToggleWriter
  readonly instructions: Instructions
  readonly setups: SetupsStore
  readonly settings = new Resource<Settings>()
  readonly navigation = new Navigation()
  readonly toasts = new Toasts()

  constructor(api: Api) {
    this.api = api
    this.stack = new StackStore(api)
    this.changes = new ChangeQueue(api, this.stack, this.toasts)
    this.toggles = new ToggleWriter(api, this.stack, this.changes, this.toasts)
    this.instructions = new Instructions(api, this.stack, this.changes, this.toasts)
    this.setups = new SetupsStore(api)
    api.on('prompt', () => this.stack.refresh())
    api.on('settings', () => this.#readSettings())
  }

  async start(): Promise<void> {
    await this.#readSettings()
    if (this.settings.value) await this.stack.open(this.settings.value.target)
  }

  async retarget(change: Partial<Target>): Promise<void> {
    const target = { ...this.stack.target, ...change }
    void this.stack.open(target)
    const reply = await this.saveSettings({ target })
    if (!reply.ok) this.toasts.fail('This choice will not be remembered', reply.error)
  }

  async setTheme(theme: Settings['theme']): Promise<void> {
    const reply = await this.saveSettings({ theme })
    if (!reply.ok) this.toasts.fail('The theme was not saved', reply.error)
  }

  async saveSettings(change: Input<'settings.write'>): Promise<Reply<Settings>> {
    const reply = await this.api.call('settings.write', change)
    if (reply.ok) await this.settings.load(reply)
    return reply
  }

  /** A path as people write it, with ~ for their home. */
  shortPath(path: string): string {
    const home = this.settings.value?.homes.user
    return home && path.startsWith(`${home}/`) ? `~${path.slice(home.length)}` : path
  }

  #readSettings(): Promise<void> {
    return this.settings.load(this.api.call('settings.read', {}))
  }
}

export const [getWorkspace, setWorkspace] = createContext<Workspace>()

import type { CallName, Input, ProxyReport } from '../../main/api/types.ts'
import type { Api } from '../state/api.svelte.ts'
import { Resource } from '../state/resource.svelte.ts'
import type { Toasts } from '../state/toasts.svelte.ts'

/** The proxy's state and settings, and the calls that change them. */
export class ProxyStore extends Resource<ProxyReport> {
  readonly #api: Api
  readonly #toasts: Toasts

  constructor({ api, toasts }: { api: Api; toasts: Toasts }) {
    super()
    this.#api = api
    this.#toasts = toasts
  }

  /** Keeps it current, until the function that is returned is called. */
  follow(): () => void {
    const read = () => this.read()
    // `prompt` stands for an edit of config.toml from outside.
    const stops = [this.#api.on('proxy', read), this.#api.on('prompt', read)]
    void read()
    return () => stops.forEach((stop) => stop())
  }

  read(): Promise<void> {
    return this.load(this.#api.call('proxy.read', {}))
  }

  setAtLogin(isOn: boolean): Promise<boolean> {
    return this.change('Could not change start at login', 'proxy.atLogin', { isOn })
  }

  /** Resolves with whether it worked. `failure` heads the toast if it did not. */
  async change<Name extends Extract<CallName, `proxy.${string}`>>(
    failure: string,
    name: Name,
    input: Input<Name>,
  ): Promise<boolean> {
    this.#toasts.dismissAll(({ title }) => title === failure)
    const reply = await this.#api.call(name, input)
    if (!reply.ok) this.#toasts.fail(failure, reply.error)
    await this.read()
    return reply.ok
  }
}

import type { Outputs, Reply, Skill, Skills, Target } from '../../main/api/types.ts'
import { formatCount } from '../shared/format.ts'
import { Resource } from '../state/resource.svelte.ts'
import type { Workspace } from '../state/workspace.ts'

type Changed = Outputs['skills.enable']

/** What the editor opens with. */
export interface Draft {
  readonly name: string
  readonly description: string
  /** Null for a new skill. */
  readonly original: { readonly path: string; readonly revision: string } | null
}

interface Wish {
  readonly paths: readonly string[]
  readonly enabled: boolean
}

/** The skills of one target, and the writes to them. */
export class Catalog extends Resource<Skills> {
  readonly target: Target
  readonly #workspace: Workspace
  /** Switches that were flipped and are not written yet, oldest first. */
  #wishes = $state.raw<readonly Wish[]>([])
  #isClosed = false

  constructor(workspace: Workspace, target: Target) {
    super()
    this.#workspace = workspace
    this.target = target
  }

  /** The watch starts first, so that no edit falls between it and the reading. */
  async open(): Promise<void> {
    await this.#workspace.api.call('stack.watch', { target: this.target })
    await this.reload()
  }

  close(): void {
    this.#isClosed = true
  }

  async reload(): Promise<void> {
    // A reading cancels the one before it, which by now would be another view's.
    if (this.#isClosed) return
    await this.load(this.#workspace.api.call('skills.read', { target: this.target }))
  }

  /** The change of switches that is being written. */
  get underWay(): Wish | undefined {
    return this.#wishes[0]
  }

  isEnabled({ path, disabledBy }: Skill): boolean {
    return (
      this.#wishes.findLast(({ paths }) => paths.includes(path))?.enabled ?? disabledBy === null
    )
  }

  async enable(skills: readonly Skill[], enabled: boolean): Promise<void> {
    const { api, toasts } = this.#workspace
    const paths = skills.map(({ path }) => path)
    const wish = { paths, enabled }
    this.#wishes = [...this.#wishes, wish]
    const reply = await this.write((target) =>
      api.call('skills.enable', { target, paths, enabled }),
    )
    this.#wishes = this.#wishes.filter((other) => other !== wish)
    if (reply.ok) return
    const verb = enabled ? 'enable' : 'disable'
    toasts.fail(`Could not ${verb} ${formatCount(paths.length, 'skill')}`, reply.error)
  }

  async write<Value extends Changed>(
    send: (target: Target) => Promise<Reply<Value>>,
  ): Promise<Reply<Value>> {
    const { changes, toasts } = this.#workspace
    const reply = await changes.write(send, () => this.reload())
    if (reply.ok && reply.value.remarks.length > 0) {
      const [first, ...others] = reply.value.remarks
      const more =
        others.length > 0 ? ` The same goes for ${formatCount(others.length, 'other')}.` : ''
      toasts.show({ tone: 'danger', title: 'Another setting has a say', detail: first + more })
    }
    return reply
  }
}

import type {
  Bases,
  CallName,
  Input,
  Layers,
  Outputs,
  PromptChanged,
  Replacement,
  Reply,
  WeighedLayer,
} from '../../main/api/types.ts'
import { Drafts } from '../editor/drafts.svelte.ts'
import type { Opening } from '../editor/session.svelte.ts'
import type { Api } from '../state/api.svelte.ts'
import type { ChangeQueue } from '../state/change-queue.ts'
import { Resource } from '../state/resource.svelte.ts'
import type { StackStore } from '../state/stack-store.svelte.ts'
import type { Toasts } from '../state/toasts.svelte.ts'

type WriteName = { [N in CallName]: Outputs[N] extends PromptChanged ? N : never }[CallName]
type WriteInput<Name extends WriteName> = Omit<Input<Name>, 'target'>

/** A change to the list that is shown while it is written. Applying it twice must do no harm. */
type Wish = (layers: readonly WeighedLayer[]) => readonly WeighedLayer[]

/** The picker's page for Codex's own prompt. No variant's id is this long. */
export const OWN_BASE = 'codex-own'

/** The user's custom layers and base prompt variants, kept current. */
export class Instructions {
  readonly saved = new Resource<Layers>()
  readonly bases = new Resource<Bases>()
  readonly replacements = new Resource<readonly Replacement[]>()
  readonly drafts: Drafts
  editor = $state.raw<{ readonly kind: 'layer' | 'variant'; readonly at: Opening } | null>(null)
  readonly #api: Api
  readonly #stack: StackStore
  readonly #changes: ChangeQueue
  readonly #toasts: Toasts
  #wishes = $state.raw<readonly Wish[]>([])
  #baseWish = $state.raw<{ readonly id: string | null } | null>(null)
  #isStarted = false

  readonly layers = $derived(
    this.#wishes.reduce((layers, wish) => wish(layers), this.saved.value?.layers ?? []),
  )

  /** `OWN_BASE`, a variant's id, or null when the key points at neither. */
  readonly baseInUse = $derived.by(() => {
    if (this.#baseWish) return this.#baseWish.id ?? OWN_BASE
    const choice = this.bases.value?.choice
    return choice?.kind === 'variant' ? choice.id : choice?.kind === 'default' ? OWN_BASE : null
  })

  readonly variantInUse = $derived(
    this.bases.value?.variants.find(({ id }) => id === this.baseInUse),
  )

  /** Someone else's file is never retargeted. */
  readonly canChooseBase = $derived(
    ['default', 'variant', 'missing'].includes(this.bases.value?.choice.kind ?? ''),
  )

  constructor(api: Api, stack: StackStore, changes: ChangeQueue, toasts: Toasts) {
    this.#api = api
    this.#stack = stack
    this.#changes = changes
    this.#toasts = toasts
    this.drafts = new Drafts(api, toasts)
    api.on('instructions', () => this.#isStarted && this.read())
  }

  async read(): Promise<void> {
    if (!this.#isStarted) void this.drafts.restore()
    this.#isStarted = true
    await Promise.all([
      this.saved.load(this.#api.call('layers.read', {})),
      this.bases.load(this.#api.call('bases.read', {})),
      this.replacements.load(this.#api.call('replacements.read', { target: this.#stack.target })),
    ])
  }

  editLayer(at: Opening): void {
    this.editor = { kind: 'layer', at }
  }

  pickBase(at: Opening = this.baseInUse ?? OWN_BASE): void {
    this.editor = { kind: 'variant', at }
  }

  closeEditor(): void {
    this.editor = null
  }

  /** For a dialog, which shows a refusal itself. */
  write<Name extends WriteName>(
    name: Name,
    input: WriteInput<Name>,
  ): Promise<Reply<Outputs[Name]>> {
    return this.#changes.write(
      (target) => this.#api.call(name, { ...input, target } as Input<Name>),
      () => this.read(),
    )
  }

  /** Shows a refusal as a toast. */
  async change<Name extends WriteName>(name: Name, input: WriteInput<Name>): Promise<void> {
    const reply = await this.write(name, input)
    if (!reply.ok) this.#toasts.fail('Nothing was changed', reply.error)
  }

  enable(id: string, enabled: boolean): Promise<void> {
    return this.#showWhile(this.change('layer.enable', { id, enabled }), (layers) =>
      layers.map((layer) => (layer.id === id ? { ...layer, enabled } : layer)),
    )
  }

  move(id: string, to: number): Promise<void> {
    return this.#showWhile(this.change('layer.move', { id, to }), (layers) =>
      layers
        .filter((layer) => layer.id !== id)
        .toSpliced(to, 0, ...layers.filter((layer) => layer.id === id)),
    )
  }

  delete(id: string): Promise<void> {
    return this.#showWhile(this.change('layer.delete', { id }), (layers) =>
      layers.filter((layer) => layer.id !== id),
    )
  }

  async useBase(key: string): Promise<void> {
    const wish = (this.#baseWish = { id: key === OWN_BASE ? null : key })
    await this.change('base.use', wish)
    if (this.#baseWish === wish) this.#baseWish = null
  }

  async #showWhile(writing: Promise<void>, wish: Wish): Promise<void> {
    this.#wishes = [...this.#wishes, wish]
    await writing
    this.#wishes = this.#wishes.filter((other) => other !== wish)
  }
}

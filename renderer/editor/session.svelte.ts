import type { Draft, ErrorReport, Reply, Writing } from '../../main/api/types.ts'
import type { Drafts } from './drafts.svelte.ts'

interface Saved extends Writing {
  readonly id: string
  readonly revision: string
}

/** What an editor opens on: something that exists, by its key, or the start of something new. */
export type Opening = string | (Writing & { readonly fromModel?: string })

const isSame = (a: Writing, b: Writing) => a.title === b.title && a.body === b.body

/** One open editor: its pages, the one on show, and the edits parked on the others. */
export class Session<Item extends Saved = Saved> {
  readonly kind: Draft['kind']
  key = $state('')
  isSaving = $state(false)
  /** Why the last action on this page was refused. */
  error = $state.raw<ErrorReport | null>(null)
  readonly #drafts: Drafts
  readonly #items: () => readonly Item[]
  /** New pages as they began. An untouched preset is no edit. */
  #begun = $state.raw<readonly Draft[]>([])

  readonly edits = $derived.by(() => this.#drafts.all.filter(({ kind }) => kind === this.kind))
  readonly parked = $derived(this.edits.filter(({ key }) => key !== this.key))

  readonly #originals = $derived.by((): Draft[] => [
    ...this.#items().map(({ id: key, title, body, revision }) => {
      return { kind: this.kind, key, title, body, revision, fromModel: null }
    }),
    ...this.#begun,
  ])

  /** An edit whose item is gone comes last, and saves as a new one. */
  readonly pages = $derived([
    ...this.#originals.map((page) => this.editOf(page.key) ?? page),
    ...this.edits
      .filter((edit) => !this.#originals.some(({ key }) => key === edit.key))
      .toSorted((a, b) => a.key.localeCompare(b.key)),
  ])
  readonly page = $derived(this.pages.find(({ key }) => key === this.key))
  readonly item = $derived.by(() => this.#items().find(({ id }) => id === this.key))
  readonly isUnsaved = $derived(!!this.page && (!this.item || !!this.editOf(this.key)))
  /** Someone else saved this item after the edit began. */
  readonly isStale = $derived(
    !this.isSaving && !!this.item && this.item.revision !== this.page?.revision,
  )

  constructor(kind: Draft['kind'], drafts: Drafts, items: () => readonly Item[]) {
    this.kind = kind
    this.#drafts = drafts
    this.#items = items
  }

  editOf(key: string): Draft | undefined {
    return this.edits.find((edit) => edit.key === key)
  }

  open(opening: Opening): void {
    this.error = null
    if (typeof opening === 'string') {
      this.key = opening
      return
    }
    const { title, body, fromModel = null } = opening
    this.key = `new-${crypto.randomUUID()}`
    const page = { kind: this.kind, key: this.key, title, body, revision: null, fromModel }
    this.#begun = [...this.#begun, page]
  }

  edit(change: Partial<Pick<Draft, 'title' | 'body' | 'revision'>>): void {
    if (!this.page) return
    const edited = { ...this.page, ...change }
    const original = this.#originals.find(({ key }) => key === edited.key)
    this.error = null
    if (original && isSame(original, edited) && !this.isSaving) this.#drafts.drop(edited)
    else this.#drafts.keep(edited)
  }

  discard(pages: readonly Draft[]): void {
    this.error = null
    for (const page of pages) this.#drafts.drop(page)
    this.#begun = this.#begun.filter((begun) => !pages.some(({ key }) => key === begun.key))
  }

  /** Resolves to the id that `write` saved the page under, or to null after a refusal. */
  async save(write: (page: Draft, item?: Item) => Promise<Reply<string>>): Promise<string | null> {
    const { page, item } = this
    if (!page || this.isSaving) return null
    this.#drafts.flush()
    this.isSaving = true
    const reply = await write(page, item)
    this.isSaving = false
    if (!reply.ok) {
      this.key = page.key
      this.error = reply.error
      return null
    }
    const id = reply.value
    const latest = this.editOf(page.key)
    this.discard([page])
    if (this.key === page.key) this.key = id
    // What was typed during the write is an edit of the new revision.
    if (latest && !isSame(latest, page)) {
      const revision = this.#items().find((saved) => saved.id === id)?.revision ?? null
      this.#drafts.keep({ ...latest, key: id, revision })
    }
    return id
  }
}

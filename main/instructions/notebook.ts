import type { Homes } from '../platform/homes.ts'
import type { SettingsStore } from '../platform/storage/settings.ts'
import type { BaseUpdate, Draft } from './types.ts'

type Origin = BaseUpdate['then']
type DraftKey = Pick<Draft, 'kind' | 'key'>

export type NotebookEntries = Record<`draft ${string}`, Draft> &
  Record<`variant-origin ${string}`, Origin> &
  Record<`last-variant ${string}`, string>

/** What we note about one Codex home's layers and variants. opencodex's formats have no room for it. */
export class Notebook {
  readonly #store: SettingsStore<NotebookEntries>
  readonly #home: string

  constructor(store: SettingsStore<NotebookEntries>, homes: Homes) {
    this.#store = store
    this.#home = JSON.stringify(homes.codex)
  }

  drafts(): Draft[] {
    return this.#store.startingWith(`draft ${this.#home} `)
  }

  keepDraft(draft: Draft): void {
    this.#store.put(this.#nameOf(draft), draft)
  }

  dropDraft(draft: DraftKey): void {
    this.#store.remove(this.#nameOf(draft))
  }

  /** Codex's own prompt as it was when the variant was started from it. */
  originOf(id: string): Origin | undefined {
    return this.#store.get(`variant-origin ${this.#home} ${id}`)
  }

  noteOrigin(id: string, { model, codexVersion, text }: Origin): void {
    this.#store.put(`variant-origin ${this.#home} ${id}`, { model, codexVersion, text })
  }

  lastUsed(): string | undefined {
    return this.#store.get(`last-variant ${this.#home}`)
  }

  noteUsed(id: string): void {
    this.#store.put(`last-variant ${this.#home}`, id)
  }

  #nameOf({ kind, key }: DraftKey): `draft ${string}` {
    return `draft ${this.#home} ${kind} ${key}`
  }
}

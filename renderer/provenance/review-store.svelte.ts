import type { Review, ReviewSubject } from '../../main/api/types.ts'
import { download } from '../shared/download.ts'
import { Resource } from '../state/resource.svelte.ts'
import type { Workspace } from '../state/workspace.ts'

/** The review of one subject, and what can be done with it. */
export class ReviewStore extends Resource<Review> {
  readonly #workspace: Workspace
  readonly #subject: ReviewSubject

  constructor(workspace: Workspace, subject: ReviewSubject) {
    super()
    this.#workspace = workspace
    this.#subject = subject
  }

  read(): Promise<void> {
    return this.load(this.#workspace.api.call('provenance.review', { subject: this.#subject }))
  }

  async approve(id: string, isApproved: boolean): Promise<void> {
    const { api, toasts } = this.#workspace
    const reply = await api.call('provenance.approve', {
      subject: this.#subject,
      ids: [id],
      isApproved,
    })
    if (reply.ok) return this.load(reply)
    toasts.fail(isApproved ? 'Nothing was approved' : 'Nothing was withdrawn', reply.error)
    await this.read()
  }

  async saveDossier(): Promise<void> {
    const { api, toasts } = this.#workspace
    const reply = await api.call('provenance.dossier', { subject: this.#subject })
    if (reply.ok) await download(reply.value.name, reply.value.text)
    else toasts.fail('Could not export the dossier', reply.error)
  }
}

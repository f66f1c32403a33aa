import type { Outputs, Reply } from '../../main/api/types.ts'
import type { Api } from '../state/api.svelte.ts'
import { Resource } from '../state/resource.svelte.ts'

const PAGE_SIZE = 50

interface Pages {
  readonly entries: Outputs['history.list']
  readonly hasMore: boolean
}

/** The newest changes. Every page shown is read again, since an undo alters older entries. */
export class HistoryPages extends Resource<Pages> {
  readonly #api: Api
  #pageCount = 1

  constructor(api: Api) {
    super()
    this.#api = api
  }

  reload(): Promise<void> {
    return this.load(this.#read())
  }

  showOlder(): Promise<void> {
    this.#pageCount++
    return this.reload()
  }

  async #read(): Promise<Reply<Pages>> {
    const entries: Pages['entries'] = []
    let hasMore = true
    for (let page = 0; hasMore && page < this.#pageCount; page++) {
      const reply = await this.#api.call('history.list', {
        limit: PAGE_SIZE + 1,
        before: entries.at(-1)?.id,
      })
      if (!reply.ok) return reply
      entries.push(...reply.value.slice(0, PAGE_SIZE))
      hasMore = reply.value.length > PAGE_SIZE
    }
    return { ok: true, value: { entries, hasMore } }
  }
}

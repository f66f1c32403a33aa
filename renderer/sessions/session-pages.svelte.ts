import { SvelteMap } from 'svelte/reactivity'
import type { SessionList, SessionSummary } from '../../main/api/types.ts'
import type { Api } from '../state/api.svelte.ts'
import { coalesce } from '../state/coalesce.ts'
import { Resource } from '../state/resource.svelte.ts'
import { listRows, type Row } from './rows.ts'

/** How many sessions are read on each side of one that is needed. */
const REACH = 100

/** One row for every session that matches, with only those near the view and the selection read. */
export class SessionPages extends Resource<SessionList> {
  project = $state<string | null>(null)
  /** Whether the index is being brought up to date. */
  isIndexing = $state(false)
  rows = $state.raw<readonly Row[]>([])
  /** The project that `rows` are of, which follows `project` once they are read. */
  listedProject = $state<string | null>(null)
  readonly titles = new SvelteMap<string, string>()
  readonly #api: Api
  #drawn: readonly Row[] = []
  #selectedIndex = 0

  constructor(api: Api) {
    super()
    this.#api = api
  }

  /** Opens on `project` if it has sessions: first as the index has them, then as the files do. */
  async open(project: string | null): Promise<void> {
    this.isIndexing = true
    await this.#prefer(project)
    const shown = this.project
    await this.update()
    if (this.project === shown && shown !== project) await this.#prefer(project)
  }

  filter(project: string | null): Promise<void> {
    this.project = project
    this.#drawn = []
    this.#selectedIndex = 0
    return this.#read()
  }

  readonly update = coalesce(async () => {
    this.isIndexing = true
    const reply = await this.#api.call('sessions.list', {
      project: null,
      accept: 'current',
      limit: 0,
    })
    await (reply.ok ? this.#read() : this.load(reply))
    this.isIndexing = false
  })

  draw(rows: readonly Row[]): void {
    this.#drawn = rows
    void (rows.every(({ session }) => session) ? this.#readTitles() : this.#read())
  }

  /** Keeps a row read while it is out of view, and gives its session. */
  async hold({ index, session }: Row): Promise<SessionSummary | undefined> {
    this.#selectedIndex = index
    if (session) return session
    await this.#read()
    return this.rows[index]?.session
  }

  /** Reads the row of a session that was chosen elsewhere, widening the filter if it hides it. */
  async locate({ id, startedAt }: SessionSummary): Promise<void> {
    const find = () => this.rows.find(({ session }) => session?.id === id)
    for (const project of [this.project, null]) {
      if (find()) break
      if (project !== this.project) await this.filter(project)
      const newer = await this.#api.call('sessions.list', {
        project,
        accept: 'last',
        since: startedAt,
        limit: 0,
      })
      if (newer.ok) this.#selectedIndex = newer.value.totals.sessions
      await this.#read()
    }
    this.#selectedIndex = find()?.index ?? 0
  }

  async #prefer(project: string | null): Promise<void> {
    const reply = await this.#api.call('sessions.list', { project, accept: 'last', limit: 0 })
    this.project = reply.ok && reply.value.totals.sessions > 0 ? project : null
    await this.#read()
  }

  readonly #read = coalesce(async () => {
    const { project } = this
    const needed = [this.#selectedIndex, ...this.#drawn.map(({ index }) => index)]
    const offsets: number[] = []
    for (const index of needed.sort((a, b) => a - b)) {
      const isCovered = index < (offsets.at(-1) ?? -Infinity) + 1.5 * REACH
      if (!isCovered) offsets.push(Math.max(0, index - REACH))
    }
    const pages = []
    for (const offset of offsets) {
      const reply = await this.#api.call('sessions.list', {
        project,
        accept: 'last',
        offset,
        limit: 2 * REACH,
      })
      if (!reply.ok) return this.load(reply)
      pages.push({ offset, list: reply.value })
    }
    const newest = pages.at(-1)
    if (!newest || project !== this.project) return
    await this.load({ ok: true, value: newest.list })
    this.rows = listRows(newest.list.days, pages)
    this.listedProject = project
  })

  readonly #readTitles = coalesce(async () => {
    // An empty title is asked for again, since a new session's first message may have come since.
    const ids = this.#drawn.flatMap(({ session }) =>
      session && !this.titles.get(session.id) ? session.id : [],
    )
    if (ids.length === 0) return
    const reply = await this.#api.call('sessions.titles', { ids })
    for (const id of ids) this.titles.set(id, (reply.ok && reply.value[id]) || '')
  })
}

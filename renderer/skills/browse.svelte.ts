import { SvelteSet } from 'svelte/reactivity'
import type { Skill, SkillStatus, SkillUse, SkillUses } from '../../main/api/types.ts'
import type { Navigation } from '../state/navigation.svelte.ts'
import { Resource } from '../state/resource.svelte.ts'
import { scopeName } from './vocabulary.ts'

/** What the list shows, which skill is open, and which are ticked for a change to many. */
export class Browse {
  query = $state('')
  status = $state<SkillStatus | null>(null)
  scope = $state<string | null>(null)
  showsUnused = $state(false)
  readonly usage = new Resource<SkillUses | null>()
  readonly #all: () => readonly Skill[]
  readonly #navigation: Navigation
  readonly #ticks = new SvelteSet<string>()

  readonly #index = $derived.by(() => {
    // Catalog order, but with the user's own skills first and each moved up to its first namesake.
    const ownFirst = this.#all().toSorted((a, b) => Number(b.isEditable) - Number(a.isEditable))
    return [...Map.groupBy(ownFirst, ({ name }) => name).values()].flat()
  })
  readonly #words = $derived.by(() =>
    this.#index.map((it) => `${it.name} ${it.description} ${it.plugin ?? ''}`.toLowerCase()),
  )

  readonly shown = $derived.by(() => {
    const { status, scope } = this
    const terms = this.query.toLowerCase().split(/\s+/).filter(Boolean)
    const words = terms.length > 0 ? this.#words : []
    return this.#index
      .filter((_skill, at) => terms.every((term) => words[at]?.includes(term)))
      .filter((skill) => status === null || skill.status === status)
      .filter((skill) => scope === null || scopeName(skill) === scope)
      .filter((skill) => !this.showsUnused || this.isUnused(skill))
  })

  readonly selected = $derived.by(
    () => this.shown.find(({ path }) => path === this.#navigation.selected.skills) ?? this.shown[0],
  )

  /** A dropped skill has no switch. */
  readonly tickable = $derived(this.shown.filter(({ fault }) => fault === null))
  /** Only of those shown, so that a change never reaches a skill that a filter hides. */
  readonly ticked = $derived(
    this.#ticks.size === 0 ? [] : this.tickable.filter((skill) => this.isTicked(skill)),
  )

  constructor(all: () => readonly Skill[], navigation: Navigation) {
    this.#all = all
    this.#navigation = navigation
  }

  select(path: string): void {
    this.#navigation.open('skills', path)
  }

  /** Selects a skill that the filters may hide. */
  reveal(path: string): void {
    if (!this.shown.some((skill) => skill.path === path)) this.clearFilters()
    this.select(path)
  }

  clearFilters(): void {
    this.query = ''
    this.status = null
    this.scope = null
    this.showsUnused = false
  }

  useOf({ path }: Skill): SkillUse | undefined {
    return this.usage.value?.uses[path]
  }

  /** The sessions are read after the skills, so a skill may have been disabled since. */
  isUnused(skill: Skill): boolean {
    return skill.cost > 0 && (this.useOf(skill)?.isUnused ?? false)
  }

  isTicked({ path }: Skill): boolean {
    return this.#ticks.has(path)
  }

  tick(skills: readonly Skill[], isTicked: boolean): void {
    for (const { path } of skills) {
      if (isTicked) this.#ticks.add(path)
      else this.#ticks.delete(path)
    }
  }

  /** Ticks every row from the selected one to `skill`. */
  tickThrough(skill: Skill): void {
    const ends = [this.selected ?? skill, skill].map((end) => this.shown.indexOf(end))
    this.tick(this.shown.slice(Math.min(...ends), Math.max(...ends) + 1), true)
  }

  clearTicks(): void {
    this.#ticks.clear()
  }
}

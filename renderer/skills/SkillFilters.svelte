<script lang="ts">
  import type { Skill } from '../../main/api/types.ts'
  import SearchField from '../shared/SearchField.svelte'
  import Select from '../shared/Select.svelte'
  import type { Browse } from './browse.svelte.ts'
  import { scopeName } from './vocabulary.ts'

  interface Props {
    skills: readonly Skill[]
    browse: Browse
    /** The user wants to go on to the results. */
    onleave: () => void
  }

  const { skills, browse, onleave }: Props = $props()

  function handleKey(event: KeyboardEvent) {
    if (event.isComposing || !['ArrowDown', 'Enter'].includes(event.key)) return
    event.preventDefault()
    onleave()
  }
</script>

<div>
  <SearchField
    bind:value={() => browse.query, (query) => (browse.query = query)}
    aria-label="Search the skills"
    placeholder="Search the skills"
    onkeydown={handleKey}
  />
  <Select
    label="Scope"
    none="All"
    options={[...new Set(skills.map(scopeName))]}
    value={browse.scope}
    onchange={(scope) => (browse.scope = scope)}
  />
</div>

<style>
  div {
    display: grid;
    flex: none;
    grid-template-columns: minmax(0, 1fr) auto;
    align-items: center;
    gap: 6px;
    height: var(--bar-height);
    padding: 0 10px 0 var(--gutter);
    border-bottom: var(--hairline);
  }
</style>

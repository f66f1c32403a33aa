<script lang="ts">
  import type { Difference, Feature, Reply } from '../../main/api/types.ts'
  import Badge from '../shared/Badge.svelte'
  import FamilyDot from '../shared/FamilyDot.svelte'
  import { formatDelta } from '../shared/format.ts'
  import ListRow from '../shared/ListRow.svelte'
  import RowButton from '../shared/RowButton.svelte'
  import Switch from '../shared/Switch.svelte'
  import { getWorkspace } from '../state/workspace.ts'
  import { flippedState } from './effects.svelte.ts'

  interface Props {
    feature: Feature
    effect: Reply<Difference> | undefined
    isSelected: boolean
    onselect: () => void
    onchange: (isOn: boolean) => void
  }

  const { feature, effect, isSelected, onselect, onchange }: Props = $props()
  const { toggles } = getWorkspace()
  const { flag, name, description, family, stage, toggle } = $derived(feature)

  function change(isOn: boolean) {
    onselect()
    onchange(isOn)
  }
</script>

<ListRow {isSelected} data-flag={flag}>
  <FamilyDot {family} isHollow={!toggle.effective} />
  <RowButton {isSelected} onclick={onselect}>
    <span class="title">
      <span class="truncate">{name}</span>
      {#if stage !== 'stable'}<Badge>{stage}</Badge>{/if}
      {#if toggle.decidedBy?.overrides}
        <Badge tone="warning">overridden</Badge>
      {:else if toggle.inFile !== null}
        <Badge tone="good">set by you</Badge>
      {/if}
    </span>
    <span class="about muted truncate">{description}</span>
  </RowButton>
  <span class="effect figure muted" aria-busy={!effect}>
    {#if !effect}
      Measuring…
    {:else if !effect.ok}
      Not measured
    {:else if effect.value.bytes === 0 && effect.value.tokens === 0}
      No effect here
    {:else}
      <strong class={{ saves: effect.value.tokens < 0 }}>
        {formatDelta(effect.value.tokens)} <small class="muted">tok</small>
      </strong>
      <small>if turned {flippedState(toggle)}</small>
    {/if}
  </span>
  <Switch label={name} isOn={toggles.isOn(toggle)} onchange={change} />
</ListRow>

<style>
  .title {
    display: flex;
    align-items: center;
    gap: 6px;
    margin-top: 2px;
    overflow: hidden;
    font-weight: 500;
  }
  .about {
    margin-bottom: 2px;
  }
  .about,
  .effect {
    font-size: var(--size-note);
  }
  .effect {
    display: grid;
    min-width: 80px;
    line-height: 16px;
    text-align: end;
  }
  strong {
    color: var(--text);
    font-weight: 500;
  }
  .saves {
    color: var(--good);
  }
  small {
    font-size: var(--size-small);
  }
</style>

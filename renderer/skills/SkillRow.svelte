<script lang="ts">
  import type { Skill, SkillUse } from '../../main/api/types.ts'
  import Badge from '../shared/Badge.svelte'
  import { formatNumber } from '../shared/format.ts'
  import Switch from '../shared/Switch.svelte'
  import StatusMark from './StatusMark.svelte'
  import { describeUse, scopeName, STATUS_NAMES } from './vocabulary.ts'

  interface Props {
    skill: Skill
    use: SkillUse | undefined
    isEnabled: boolean
    isTicked: boolean
    ontick: () => void
    onflip: () => void
  }

  const { skill, use, isEnabled, isTicked, ontick, onflip }: Props = $props()
  const { name, description, status, cost, namesakes, fault } = $derived(skill)
</script>

<!-- An option may hold no controls: these two are for the pointer, and the list has their keys. -->
<span class="tick" aria-hidden="true" onclick={(event) => fault || event.shiftKey || ontick()}>
  {#if !fault}<input type="checkbox" checked={isTicked} inert />{/if}
</span>
<span class="words">
  <span class="title">
    <span class="truncate" data-name>{name}</span>
    {#if namesakes > 0}<Badge tone="warning">{namesakes + 1} share this name</Badge>{/if}
    {#if use}<span class="use muted truncate">{describeUse(use)}</span>{/if}
  </span>
  <span class="about muted truncate">
    <span class="scope">{scopeName(skill)}</span> · <bdi>{fault?.message ?? description}</bdi>
  </span>
</span>
<span class="state figure">
  <span class="status">{STATUS_NAMES[status]}<StatusMark {status} /></span>
  <span class="cost muted">{cost > 0 ? `${formatNumber(cost)} tok` : 'not listed'}</span>
</span>
{#if isTicked}<span class="visually-hidden">in the selection</span>{/if}
<!-- Under a filter a row can move away between the clicks of a double click. -->
<span class="flip" aria-hidden="true" onclick={({ detail }) => detail > 1 || onflip()}>
  {#if !fault}<span inert><Switch label={name} isOn={isEnabled} onchange={onflip} /></span>{/if}
</span>

<style>
  .tick,
  .flip {
    display: grid;
    flex: none;
    align-self: stretch;
    place-items: center;
  }
  .tick {
    width: 33px;
    margin-inline: -10px;
  }
  input {
    accent-color: var(--accent);
  }
  .flip {
    width: 34px;
  }
  .flip > span {
    display: flex;
  }
  .words {
    display: grid;
    flex: 1;
    grid-template-columns: minmax(0, 1fr);
  }
  .title {
    display: flex;
    align-items: center;
    gap: 6px;
    overflow: hidden;
    font-weight: 500;
  }
  .about,
  .state {
    font-size: var(--size-note);
  }
  .use {
    flex-shrink: 100;
    font-size: var(--size-small);
    font-weight: 400;
  }
  .scope {
    color: var(--text-soft);
  }
  .state {
    display: grid;
    justify-items: end;
  }
  .status {
    display: flex;
    align-items: center;
    gap: 5px;
  }
  .cost {
    margin-right: 14px;
    font-size: var(--size-small);
  }
</style>

<script lang="ts">
  import CircleQuestionMark from '@lucide/svelte/icons/circle-question-mark'
  import Button from '../shared/Button.svelte'
  import Facts from '../shared/Facts.svelte'
  import Popover from '../shared/Popover.svelte'
  import { KINDS } from './vocabulary.ts'

  const { account, 'your-text': yourText, ...fiveKinds } = KINDS
</script>

{#snippet explain(kinds: readonly (typeof account)[])}
  <Facts>
    {#each kinds as { name, help } (name)}
      <dt>{name}</dt>
      <dd>{help}</dd>
    {/each}
  </Facts>
{/snippet}

<Popover label="Kinds of layer" align="end">
  {#snippet trigger(opens)}
    <Button {...opens} variant="quiet" icon={CircleQuestionMark} label="Kinds of layer" />
  {/snippet}
  <div>
    <h2>Five kinds of layer</h2>
    {@render explain(Object.values(fiveKinds))}
    <h2>From your account or from you</h2>
    {@render explain([account, yourText])}
    <p class="muted">Changes apply to newly started sessions.</p>
  </div>
</Popover>

<style>
  div {
    display: grid;
    gap: 8px;
    width: 410px;
    padding: 8px 10px;
    font-size: var(--size-note);
  }
</style>

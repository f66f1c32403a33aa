<script lang="ts">
  import type { Draft, Writing } from '../../main/api/types.ts'
  import Banner from '../shared/Banner.svelte'
  import Button from '../shared/Button.svelte'
  import Dialog from '../shared/Dialog.svelte'
  import Frame from './Frame.svelte'
  import type { Session } from './session.svelte.ts'
  import SideBySide from './SideBySide.svelte'
  import { titleOf } from './text.ts'

  interface Props {
    session: Session
    mine: Draft
    saved: Writing & { readonly revision: string }
  }

  const { session, mine, saved }: Props = $props()
  let isComparing = $state(false)

  function choose(side: string) {
    isComparing = false
    if (side === 'mine') session.edit({ revision: saved.revision })
    if (side === 'saved') session.discard([mine])
  }
</script>

<Banner tone={session.error ? 'danger' : 'warning'} title="This {mine.kind} was changed elsewhere">
  <p>
    {session.error ? 'Nothing was saved. ' : ''}Your edit is kept until you choose between the two.
  </p>
  {#snippet actions()}<Button onclick={() => (isComparing = true)}>Compare…</Button>{/snippet}
</Banner>

{#if isComparing}
  <Dialog title="Which version do you want?" isWide onclose={choose}>
    <Frame>
      <SideBySide
        left={{ label: `Saved: ${titleOf(saved)}`, text: saved.body }}
        right={{ label: `Yours: ${titleOf(mine)}`, text: mine.body }}
      />
    </Frame>
    <p>If you keep yours, your next save replaces the other version.</p>
    {#snippet actions()}
      <Button type="submit">Cancel</Button>
      <Button type="submit" value="saved">Discard mine</Button>
      <Button type="submit" value="mine" variant="primary">Keep mine</Button>
    {/snippet}
  </Dialog>
{/if}

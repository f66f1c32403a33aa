<script lang="ts">
  import type { Bases, Draft, OwnBase, Variant } from '../../main/api/types.ts'
  import type { Session } from '../editor/session.svelte.ts'
  import SideBySide from '../editor/SideBySide.svelte'
  import { titleOf } from '../editor/text.ts'
  import WritingPage from '../editor/WritingPage.svelte'
  import Banner from '../shared/Banner.svelte'
  import type { Resource } from '../state/resource.svelte.ts'
  import BaseUpdateBanner from './BaseUpdateBanner.svelte'
  import WithOwnBase from './WithOwnBase.svelte'

  interface Props {
    session: Session<Variant>
    page: Draft
    own: Resource<OwnBase>
    limits: Bases['limits']
  }

  const { session, page, own, limits }: Props = $props()
  const { item } = $derived(session)
  /** A file that was written by hand may have no heading, until it is saved here. */
  const hasHeading = $derived(!item || session.isUnsaved || item.sentText !== item.body.trim())
  let writing: { focus(): Promise<void> }

  export const focus = () => writing.focus()
</script>

<WritingPage
  bind:this={writing}
  {session}
  {page}
  {limits}
  hint="Write the whole base prompt. Nothing of Codex’s own is sent with it."
  previewName="Compare with Codex’s"
>
  {#snippet notices()}
    {#if item?.problem}
      <Banner tone="danger" title="This variant cannot be used">{item.problem}</Banner>
    {/if}
    {#if item?.startedFrom}{#key item.id}<BaseUpdateBanner variant={item} />{/key}{/if}
  {/snippet}
  {#snippet lead()}
    {#if hasHeading}
      <p class="heading">
        <code class="truncate" data-text># {page.title}</code>
        <span class="muted">The title is sent too, as this first line</span>
      </p>
    {/if}
  {/snippet}
  {#snippet preview()}
    <WithOwnBase {own}>
      {#snippet children({ model, text })}
        <SideBySide
          left={{ label: `Codex’s own, for ${model}`, text }}
          right={{ label: titleOf(page), text: page.body }}
        />
      {/snippet}
    </WithOwnBase>
  {/snippet}
  {#snippet facts()}
    <div class="caution" role="note">
      <strong>A variant replaces, it does not add</strong>
      <p>
        Three lines here give the model three lines of instructions, with none of Codex’s tool
        discipline or habits of checking its work. To add guidance, use a custom layer.
      </p>
    </div>
    {#if item?.startedFrom}
      <p class="muted">
        Started from the prompt of {item.startedFrom.model} in Codex {item.startedFrom
          .codexVersion}.
      </p>
    {/if}
  {/snippet}
</WritingPage>

<style>
  .heading {
    display: flex;
    align-items: baseline;
    justify-content: space-between;
    gap: 16px;
    padding: 7px 12px 7px var(--gutter);
    border-bottom: 1px dashed var(--line-strong);
  }
  code {
    font-size: var(--size-note);
    font-weight: 700;
  }
  span {
    flex: none;
    font-size: var(--size-small);
  }
  .caution {
    padding: 9px 12px;
    border: 1px solid color-mix(in srgb, var(--warning) 22%, transparent);
    border-radius: 8px;
    background: var(--warning-bg);
  }
  .caution p {
    margin-top: 2px;
    color: var(--text-soft);
  }
</style>

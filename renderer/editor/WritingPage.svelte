<script lang="ts">
  import type { Diagnostic } from '@codemirror/lint'
  import { onMount, tick, type Snippet } from 'svelte'
  import type { Draft, Limits } from '../../main/api/types.ts'
  import Banner from '../shared/Banner.svelte'
  import Button from '../shared/Button.svelte'
  import Segmented from '../shared/Segmented.svelte'
  import { getWorkspace } from '../state/workspace.ts'
  import { Checker } from './checker.svelte.ts'
  import CodeEditor from './CodeEditor.svelte'
  import Conflict from './Conflict.svelte'
  import SizeMeter from './SizeMeter.svelte'
  import Notices from './Notices.svelte'
  import PageLayout from './PageLayout.svelte'
  import type { Session } from './session.svelte.ts'
  import { byteLength } from './text.ts'
  import Warnings from './Warnings.svelte'

  interface Props {
    session: Session
    page: Draft
    limits: Pick<Limits, 'titleLength' | 'bodyBytes'>
    hint: string
    /** Whether the focus starts in the text. A new page always takes it. */
    takesFocus?: boolean
    /** The name of the view that `preview` draws in the text's place. */
    previewName: string
    preview: Snippet
    notices?: Snippet
    /** What is sent ahead of the text. */
    lead?: Snippet
    facts: Snippet
  }

  const { session, page, limits, hint, takesFocus, previewName, ...parts }: Props = $props()
  const { key, body } = $derived(page)
  const checker = new Checker(getWorkspace(), () => page)
  const { check } = $derived(checker)
  const fault = $derived(session.error?.message ?? check?.fault?.message)
  const faultAt = $derived(check?.fault?.at ?? null)
  let view = $state<'write' | 'preview'>('write')
  let editor: { focus(range?: { from: number; to: number }): void }
  let titleField: HTMLInputElement

  const isChecked = $derived(check?.body === body)
  const marks = $derived.by((): Diagnostic[] | null => {
    if (!check || !isChecked) return null
    const found = check.warnings.map((warning): Diagnostic => ({ ...warning, severity: 'warning' }))
    if (!check.fault || faultAt === null) return found
    const { message } = check.fault
    return [...found, { from: faultAt, to: faultAt + 1, severity: 'error', message }]
  })

  async function showInText(range?: { from: number; to: number }) {
    view = 'write'
    await tick()
    editor.focus(isChecked ? range : undefined)
  }

  export async function focus(): Promise<void> {
    await showInText()
    if (page.title === '') titleField.focus()
  }

  onMount(() => {
    if (takesFocus) void focus()
  })
</script>

<PageLayout>
  {#snippet bar()}
    <label>
      <span class="muted">Title</span>
      <input
        bind:this={titleField}
        bind:value={() => page.title, (title) => session.edit({ title })}
        class="field"
        dir="auto"
        maxlength={limits.titleLength}
        autocomplete="off"
        spellcheck="false"
      />
    </label>
    <Segmented
      label="Show"
      options={{ write: 'Write', preview: previewName }}
      value={view}
      onchange={(chosen) => (view = chosen)}
    />
  {/snippet}

  <Notices>
    {#if session.isStale && session.item}
      <Conflict {session} mine={page} saved={session.item} />
    {:else if fault}
      <Banner
        tone="danger"
        title={session.error ? 'Nothing was changed' : 'This cannot be saved yet'}
      >
        <p>{fault}</p>
        {#snippet actions()}
          {#if faultAt !== null}
            <Button onclick={() => showInText({ from: faultAt, to: faultAt + 1 })}>Show me</Button>
          {/if}
        {/snippet}
      </Banner>
    {/if}
    {#if page.revision !== null && !session.item}
      <Banner tone="warning" title="This {page.kind} is no longer among the saved ones">
        <p>Your edit is still here. Saving it adds a new {page.kind}.</p>
      </Banner>
    {/if}
    {@render parts.notices?.()}
  </Notices>

  <div class="writing" hidden={view !== 'write'}>
    {@render parts.lead?.()}
    <CodeEditor
      bind:this={editor}
      {key}
      text={body}
      {hint}
      {marks}
      onchange={(text) => session.edit({ body: text })}
    />
    <p class="keys muted">Tab types a tab. Escape, then Tab, leaves the text.</p>
  </div>
  {#if view === 'preview'}{@render parts.preview()}{/if}

  {#snippet facts()}
    <SizeMeter
      label="This {page.kind}"
      bytes={byteLength(body)}
      limit={limits.bodyBytes}
      tokens={check?.tokens}
    />
    {@render parts.facts()}
    <Warnings {checker} onpick={showInText} />
  {/snippet}
</PageLayout>

<style>
  label {
    display: flex;
    flex: 1;
    align-items: center;
    gap: 10px;
  }
  input {
    flex: 1;
    font-weight: 500;
  }
  .writing:not([hidden]) {
    display: flex;
    flex: 1;
    flex-direction: column;
    min-height: 0;
  }
  .keys {
    padding: 4px var(--gutter);
    border-top: var(--hairline);
    font-size: var(--size-small);
  }
</style>

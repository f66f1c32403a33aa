<script lang="ts">
  import Scissors from '@lucide/svelte/icons/scissors'
  import SquareArrowOutUpRight from '@lucide/svelte/icons/square-arrow-out-up-right'
  import type { FileDetail, Target } from '../../main/api/types.ts'
  import Button from '../shared/Button.svelte'
  import { baseName, formatCount, formatNumber } from '../shared/format.ts'
  import { getWorkspace } from '../state/workspace.ts'
  import { openFile } from './open-file.ts'

  const MAX_HEADINGS = 200

  const { file, target }: { file: FileDetail; target: Target } = $props()
  const workspace = getWorkspace()
  const { path, status, text, cut, lostHeadings, isTextComplete, outsideTarget } = $derived(file)
  const keptLength = $derived(cut?.offset ?? (status === 'never' ? 0 : text.length))
  const place = $derived(`${path}:${keptLength}`)
  let scroller: HTMLElement

  // Not scrollIntoView, which would also scroll the chain out of the pane.
  function showCut() {
    const mark = scroller.querySelector('mark')
    scroller.scrollTop = mark ? mark.offsetTop - scroller.clientHeight / 3 : 0
  }

  $effect(() => {
    if (place) showCut()
  })
</script>

<header>
  <h3 class="truncate" title={path}><code>{baseName(path)}</code></h3>
  <span class="figure muted">
    {#if cut}
      cut in line {formatNumber(cut.line)}
    {:else if status === 'never'}
      none of it arrives
    {/if}
  </span>
  {#if cut}<Button
      variant="quiet"
      icon={Scissors}
      label="Scroll to the cut"
      onclick={showCut}
    />{/if}
  <Button
    variant="quiet"
    icon={SquareArrowOutUpRight}
    label="Open in your editor"
    onclick={() => openFile(workspace, { target, path, line: cut?.line, column: cut?.column })}
  />
</header>
<!-- A region that scrolls has to be reachable from the keyboard. -->
<!-- svelte-ignore a11y_no_noninteractive_tabindex -->
{#if lostHeadings.length > 0}
  <ul aria-label="Headings lost" tabindex="0">
    <li class="count">{formatCount(lostHeadings.length, 'heading')} lost</li>
    {#each lostHeadings.slice(0, MAX_HEADINGS) as heading (heading.line)}
      <li class="heading truncate" title="Line {heading.line}">{heading.text}</li>
    {/each}
  </ul>
{/if}
<!-- svelte-ignore a11y_no_noninteractive_tabindex -->
<section class="scroller" aria-label="Text of the file" tabindex="0" bind:this={scroller}>
  <!-- White space between these would show as part of the file. -->
  <!-- prettier-ignore -->
  <pre><span data-part="kept">{text.slice(0, keptLength)}</span>{#if cut}<mark><Scissors />cut after byte {formatNumber(cut.byte)}{cut.splitCharacter ? `, inside “${cut.splitCharacter}”` : ''}</mark>{/if}<span data-part="lost">{text.slice(keptLength)}</span></pre>
  {#if outsideTarget}
    <p class="muted">
      This is a link to <code>{outsideTarget}</code>, outside the project. It could be a private
      file, so its text is not shown here.
    </p>
  {:else if !isTextComplete}<p class="muted">The file is too long to show the rest.</p>{/if}
</section>

<style>
  header {
    display: flex;
    flex: none;
    align-items: center;
    height: 36px;
    padding: 0 12px 0 var(--gutter);
    border-bottom: var(--hairline);
    background: var(--bg-subtle);
  }
  header span {
    flex: 1;
    margin: 0 8px;
    font-size: var(--size-note);
  }
  ul {
    display: flex;
    flex: none;
    flex-wrap: wrap;
    gap: 4px;
    max-height: 82px;
    overflow: auto;
    padding: 7px var(--gutter);
    border-bottom: var(--hairline);
    outline-offset: -2px;
    font-size: var(--size-note);
  }
  .count {
    padding: 1px 4px 1px 0;
    color: var(--danger);
    font-weight: 500;
  }
  .heading {
    padding: 1px 6px;
    border-radius: 4px;
    background: var(--danger-bg);
  }
  .scroller {
    flex: auto;
  }
  pre,
  p {
    padding: 12px var(--gutter);
  }
  pre {
    font: var(--size-note) / 1.65 var(--font-mono);
    overflow-wrap: anywhere;
    tab-size: 4;
    white-space: pre-wrap;
  }
  [data-part='lost'] {
    padding-block: 3px;
    background: color-mix(in srgb, var(--danger-bg) 70%, var(--bg));
    color: var(--text-muted);
  }
  mark {
    display: inline-flex;
    align-items: center;
    gap: 4px;
    margin: 0 2px 0 1px;
    padding: 0 7px 0 5px;
    border-radius: 0 9px 9px 0;
    background: var(--danger);
    color: var(--bg);
    font: 600 var(--size-small) / 18px var(--font);
    vertical-align: top;
    user-select: none;
  }
</style>

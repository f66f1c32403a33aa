<script lang="ts">
  import { MergeView } from '@codemirror/merge'
  import { EditorState } from '@codemirror/state'
  import { EditorView } from '@codemirror/view'
  import { markdownText } from './code-mirror.ts'

  interface Side {
    readonly label: string
    readonly text: string
  }

  const { left, right }: { left: Side; right: Side } = $props()
  // Strings, so that the view is built anew only when what it shows has changed.
  const { label: leftLabel, text: leftText } = $derived(left)
  const { label: rightLabel, text: rightText } = $derived(right)

  const readOnly = (label: string, doc: string) => ({
    doc,
    extensions: [markdownText(label), EditorState.readOnly.of(true), EditorView.editable.of(false)],
  })

  function compare(parent: HTMLElement) {
    const view = new MergeView({
      parent,
      a: readOnly(leftLabel, leftText),
      b: readOnly(rightLabel, rightText),
      collapseUnchanged: { margin: 1 },
      diffConfig: { scanLimit: 5000, timeout: 300 },
    })
    return () => view.destroy()
  }
</script>

<div class="sides">
  <div class="labels">
    <span class="truncate">{leftLabel}</span>
    <span class="truncate">{rightLabel}</span>
  </div>
  {#if leftText === rightText}<p class="muted">The two texts are the same.</p>{/if}
  <div class="scroller" {@attach compare}></div>
</div>

<style>
  .sides {
    --gutter: 12px;
    display: flex;
    flex: 1;
    flex-direction: column;
    min-height: 0;
    background: var(--bg);
  }
  .labels {
    display: grid;
    grid-template-columns: 1fr 1fr;
    border-bottom: var(--hairline);
    background: var(--bg-subtle);
    color: var(--text-soft);
    font-size: var(--size-note);
    font-weight: 600;
  }
  span,
  p {
    padding: 5px 15px;
  }
  .sides :global {
    .cm-mergeViewEditor + .cm-mergeViewEditor {
      border-left: var(--hairline);
    }
    .cm-merge-a {
      --side: var(--danger);
      --side-bg: var(--danger-bg);
    }
    .cm-merge-b {
      --side: var(--good);
      --side-bg: var(--good-bg);
    }
    .cm-editor .cm-content:focus-visible {
      outline: 2px solid var(--accent-text);
      outline-offset: -2px;
    }
    .cm-editor .cm-gutters {
      border: 0;
      background: none;
    }
    .cm-editor .cm-changedLineGutter {
      background: var(--side);
    }
    .cm-editor .cm-changedLine {
      background: var(--side-bg);
    }
    .cm-editor .cm-changedText {
      background: linear-gradient(var(--side), var(--side)) bottom / 100% 1.5px no-repeat;
    }
    .cm-editor .cm-collapsedLines::before,
    .cm-editor .cm-collapsedLines::after {
      content: none;
    }
    .cm-editor .cm-collapsedLines {
      background: var(--bg-subtle);
      color: var(--text-muted);
      font-family: var(--font);
    }
  }
</style>

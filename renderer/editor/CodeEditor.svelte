<script lang="ts">
  import { history, historyKeymap, insertNewline, standardKeymap } from '@codemirror/commands'
  import { setDiagnostics, type Diagnostic } from '@codemirror/lint'
  import { EditorState } from '@codemirror/state'
  import { EditorView, keymap, placeholder } from '@codemirror/view'
  import { onDestroy } from 'svelte'
  import { markdownText } from './code-mirror.ts'

  interface Props {
    /** Each key has its own cursor and undo history. */
    key: string
    text: string
    hint: string
    /** Null while `text` has not been checked; the earlier marks then move with the edits. */
    marks: readonly Diagnostic[] | null
    onchange: (text: string) => void
  }

  const { key, text, hint, marks, onchange }: Props = $props()
  const view = new EditorView({ extensions: markdownText('Text') })
  const parked: Record<string, { text: string; state: EditorState }> = {}
  let shown: { key: string; text: string } | undefined
  let lastKey = ''

  const typeTab = ({ state }: EditorView) => {
    view.dispatch(state.replaceSelection('\t'), { scrollIntoView: true, userEvent: 'input' })
    return true
  }

  const extensions = $derived([
    markdownText('Text'),
    placeholder(hint),
    history(),
    keymap.of([
      { key: 'Tab', run: typeTab },
      // The standard binding would turn an indenting tab into spaces.
      { key: 'Enter', run: insertNewline, shift: insertNewline },
      ...standardKeymap,
      ...historyKeymap,
    ]),
    EditorView.updateListener.of(({ docChanged, state }) => {
      if (!docChanged) return
      shown = { key, text: state.doc.toString() }
      onchange(shown.text)
    }),
  ])

  $effect(() => {
    if (shown?.key === key && shown.text === text) return
    if (shown) parked[shown.key] = { text: shown.text, state: view.state }
    const before = parked[key]
    // Saving a new text gives it another key, and typing must go on where it was.
    const selection = shown?.text === text ? view.state.selection : undefined
    shown = { key, text }
    view.setState(
      before?.text === text
        ? before.state
        : EditorState.create({ doc: text, selection, extensions }),
    )
    view.dispatch({ scrollIntoView: true })
  })

  $effect(() => {
    if (marks) view.dispatch(setDiagnostics(view.state, marks))
  })

  onDestroy(() => view.destroy())

  /** The first Escape lets Tab leave the text. Only a second one reaches the dialog. */
  function holdFirstEscape(event: KeyboardEvent) {
    if (event.key === 'Escape' && lastKey !== 'Escape' && !event.isComposing) {
      event.preventDefault()
      view.setTabFocusMode(10_000)
    }
    lastKey = event.key
  }

  export function focus(range?: { from: number; to: number }): void {
    if (range)
      view.dispatch({ selection: { anchor: range.from, head: range.to }, scrollIntoView: true })
    view.focus()
  }
</script>

<div
  role="presentation"
  onkeydown={holdFirstEscape}
  onfocusin={() => (lastKey = '')}
  {@attach (frame) => frame.append(view.dom)}
></div>

<style>
  div {
    position: relative;
    flex: 1;
    min-height: 0;
  }
  div:focus-within::after {
    content: '';
    position: absolute;
    inset: 0 auto 0 0;
    border-left: 2px solid var(--accent-text);
  }
  div :global {
    .cm-editor {
      height: 100%;
    }
    .cm-editor .cm-lintRange {
      padding: 0;
      background: var(--warning-bg);
      text-decoration: underline wavy var(--warning) 1px;
      text-underline-offset: 3px;
    }
    .cm-editor .cm-lintRange-error {
      background: var(--danger-bg);
      text-decoration-color: var(--danger);
    }
    .cm-editor .cm-tooltip {
      max-width: 380px;
      overflow: hidden;
      border: 1px solid var(--line-strong);
      border-radius: var(--radius);
      background: var(--bg-raised);
      box-shadow: var(--shadow-floating);
    }
    .cm-editor .cm-diagnostic {
      padding: 6px 10px;
      border: 0;
    }
  }
</style>

/** The look and the settings that the editor and the side-by-side view share. */
import { HighlightStyle, syntaxHighlighting } from '@codemirror/language'
import { markdownLanguage } from '@codemirror/lang-markdown'
import { EditorState, type Extension } from '@codemirror/state'
import { EditorView, highlightSpecialChars } from '@codemirror/view'
import { tags } from '@lezer/highlight'

const theme = EditorView.theme({
  '&': { color: 'var(--text)' },
  '&.cm-focused': { outline: 'none' },
  '.cm-scroller': { font: 'var(--size-note) / 1.65 var(--font-mono)' },
  '.cm-content': { padding: '12px 0', caretColor: 'var(--text)' },
  '.cm-line': { padding: '0 var(--gutter)' },
  '.cm-placeholder': { color: 'var(--text-muted)' },
  '.cm-specialChar': { color: 'var(--danger)' },
})

const highlighting = HighlightStyle.define([
  { tag: [tags.heading, tags.strong], fontWeight: '700' },
  { tag: tags.emphasis, fontStyle: 'italic' },
  { tag: [tags.monospace, tags.url], color: 'var(--accent-text)' },
  { tag: tags.processingInstruction, color: 'var(--text-muted)' },
])

export function markdownText(label: string): Extension {
  const nonce = document.querySelector<HTMLElement>('meta[property=csp-nonce]')?.nonce ?? ''
  return [
    EditorView.cspNonce.of(nonce),
    EditorView.contentAttributes.of({ 'aria-label': label, tabindex: '0' }),
    EditorView.lineWrapping,
    EditorState.tabSize.of(4),
    // The grammar alone: its support package continues lists and rewrites pasted links.
    markdownLanguage,
    syntaxHighlighting(highlighting),
    highlightSpecialChars(),
    theme,
  ]
}

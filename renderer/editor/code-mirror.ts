/** The look and the settings that the editor and the side-by-side view share. */
import { HighlightStyle, StreamLanguage, syntaxHighlighting } from '@codemirror/language'
import { EditorState, type Extension } from '@codemirror/state'
import { Decoration, EditorView, highlightSpecialChars } from '@codemirror/view'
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
  { tag: tags.monospace, color: 'var(--accent-text)' },
  { tag: tags.processingInstruction, color: 'var(--text-muted)' },
])

/** Line by line: a full Markdown parser reads a long list again at every key, which drops frames. */
const markdownLines = StreamLanguage.define<{ isFenced: boolean }>({
  startState: () => ({ isFenced: false }),
  token(stream, state) {
    if (stream.sol() && stream.match(/^\s*(```|~~~).*/)) {
      state.isFenced = !state.isFenced
      return 'processingInstruction'
    }
    if (state.isFenced && stream.match(/^[^]+/)) return 'monospace'
    if (stream.sol() && stream.match(/^#{1,6} .*/)) return 'heading'
    if (stream.sol() && stream.match(/^\s*([-*+>]|\d+[.)]) /)) return 'processingInstruction'
    if (stream.match(/^`[^`]{1,200}`/)) return 'monospace'
    if (stream.match(/^\*\*[^*]{1,200}\*\*/)) return 'strong'
    stream.match(/^[^][^`*]*/)
    return null
  },
})

const ownDirection = Decoration.line({ attributes: { dir: 'auto' } })

/** Each line runs the way of its first letter, and the arrow keys follow it. */
const lineDirections = [
  EditorView.perLineTextDirection.of(true),
  EditorView.decorations.of(({ viewportLineBlocks }) =>
    Decoration.set(viewportLineBlocks.map(({ from }) => ownDirection.range(from))),
  ),
]

export function markdownText(label: string): Extension {
  const nonce = document.querySelector<HTMLElement>('meta[property=csp-nonce]')?.nonce ?? ''
  return [
    EditorView.cspNonce.of(nonce),
    EditorView.contentAttributes.of({ 'aria-label': label, tabindex: '0' }),
    EditorView.lineWrapping,
    EditorState.tabSize.of(4),
    lineDirections,
    markdownLines,
    syntaxHighlighting(highlighting),
    highlightSpecialChars(),
    theme,
  ]
}

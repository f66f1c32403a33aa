import { expect, test } from 'vitest'
import { fromMarkdown } from '../../main/instructions/markdown.ts'

test.each(['# Tone <!-- off --> \r\n\r\nText.', '#\u00A0Tone <!-- off -->\nText.'])(
  'spaces around a heading cost neither its title nor its switch: %j',
  (text) => {
    expect(fromMarkdown('a.md', text)).toEqual({ title: 'Tone', body: 'Text.', enabled: false })
  },
)

test.each([
  ['blank', '#  \nText.'],
  ['a megabyte long', `# ${'a '.repeat(500_000)}`],
])('a heading that is %s stays in the body', (_what, text) => {
  expect(fromMarkdown('notes.md', text)).toEqual({ title: 'notes', body: text, enabled: true })
})

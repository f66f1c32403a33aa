import { MAX_NAME_CHARACTERS } from './frontmatter.ts'
import type { SkillFaultCode } from '../types.ts'

export const FAULT_MESSAGES: Readonly<Record<SkillFaultCode, string>> = {
  bom: 'The file starts with a byte order mark, so Codex finds no frontmatter. Save it as UTF-8 without one.',
  'leading-blank-line':
    'There is a blank line above the frontmatter. Make "---" the first line of the file.',
  'no-frontmatter':
    'The file has no frontmatter. Start it with a name and a description between two "---" lines.',
  'broken-frontmatter':
    'Codex cannot parse the frontmatter. Look for a value that needs quotes, a key written twice, a list in place of a text, or a no-break space.',
  'no-description': 'The frontmatter has no description. Add one.',
  'long-name': `The name is too long: the limit is ${MAX_NAME_CHARACTERS} characters, and twice that with a plugin's prefix. Shorten it.`,
  'not-utf8': 'The file is not UTF-8 text throughout. Save it again as UTF-8.',
  'linked-file':
    'SKILL.md is a link, and Codex follows only links to folders. Put a copy in its place or, to keep up with the original and the files beside it, link the folder instead.',
  'wrong-case': 'Codex looks for the exact name SKILL.md. Rename the file.',
  'not-a-file': 'SKILL.md is a pipe or a device. Put a regular file in its place.',
  unreadable: 'The file cannot be read. Check its permissions.',
  'too-large':
    'The file or its frontmatter is too large to check. Move the bulk of it into references/.',
  'other-product':
    'Its agents/openai.yaml names products, and Codex is not among them. Add "codex" to policy.products.',
}

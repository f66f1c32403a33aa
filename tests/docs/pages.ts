import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { repository } from '../support/scratch.ts'

const FENCED = /^```(\w*)\n([^]*?)^```$/gm

export function parsePage(text) {
  const prose = text.replace(FENCED, '')
  const all = (pattern) => Array.from(prose.matchAll(pattern), ([, found]) => found)
  return {
    /** The lines of each shell block, without their comments. */
    scripts: [...text.matchAll(FENCED)]
      .filter(([, language]) => language === 'sh')
      .map(([, , code]) =>
        code
          .trim()
          .split('\n')
          .map((line) => line.replace(/ +#.*/, '')),
      ),
    spans: all(/`([^`\n]+)`/g).map((span) => span.replaceAll('\\|', '|')),
    links: all(/\]\(([^)\s]+)\)/g).filter((link) => !/^https?:/.test(link)),
    // As GitHub spells them.
    anchors: all(/^#+ (.*)/gm).map((heading) =>
      heading
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
    ),
  }
}

const manual = readdirSync(join(repository, 'docs')).filter((name) => name.endsWith('.md'))

/** By path from the repository's root. */
export const pages = new Map(
  ['README.md', 'CHANGELOG.md', ...manual.map((name) => `docs/${name}`)].map((path) => [
    path,
    parsePage(readFileSync(join(repository, path), 'utf8')),
  ]),
)

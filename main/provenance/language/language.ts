/** Which parts of a file are language: prose, comments, and sentences inside code. */
import { isProse } from '../paths.ts'

export interface Span {
  readonly from: number
  readonly to: number
}

interface Syntax {
  /** Finds what opens a comment or a string. */
  readonly opener: RegExp
  readonly files: RegExp
}

const SYNTAXES: readonly Syntax[] = [
  { files: /\.pyi?$/, opener: /#|"""|'''|["']/g },
  {
    files:
      /\.(?:sh|bash|zsh|fish|rb|pl|r|ya?ml|toml|ini|cfg|conf|tf|nix|exs?|ps1|cmake|mk)$|^[^.]*$|^\./i,
    opener: /(?<!\S)#|"""|["']/g,
  },
  { files: /\.(?:sql|lua|hs|elm)$/, opener: /--|\/\*|["']/g },
  { files: /\.(?:clj[sc]?|el|lisp|scm|asm)$/, opener: /;|"/g },
  { files: /\.(?:html?|xml|vue|svelte|astro)$/, opener: /<!--|(?<!\S)\/[/*]|(?<==)"/g },
  { files: /\.(?:[cm]?[jt]sx?|go)$/, opener: /(?<![:\\])\/\/|(?<![\w\\*])\/\*|["'`]/g },
  { files: /\.rs$/, opener: /\/[/*]|r#"|(?<!')"/g },
  { files: /(?:)/, opener: /(?<!:)\/\/|\/\*|(?<!\S)# |"""|["']/g },
]

/** What may span lines, and what closes it. */
const CLOSERS: Readonly<Record<string, string>> = {
  '/*': '*/',
  '<!--': '-->',
  '"""': '"""',
  "'''": "'''",
  'r#"': '"#',
  '`': '`',
}

/** Takes a file's lines in order, and gives the stretches of each that are prose or comment. */
export function commentaryReader(path: string): (line: string) => Span[] {
  if (isProse(path)) return proseReader()
  const name = path.slice(path.lastIndexOf('/') + 1)
  return codeReader(SYNTAXES.find(({ files }) => files.test(name))!.opener, /\.pyi?$/.test(name))
}

function proseReader(): (line: string) => Span[] {
  let fence: string | null = null
  return (line) => {
    const mark = /^\s{0,12}(`{3,}|~{3,})/.exec(line)?.[1]
    const isCode = fence !== null || mark !== undefined
    if (fence === null) fence = mark ?? null
    else if (mark?.startsWith(fence)) fence = null
    return isCode ? [] : [{ from: 0, to: line.length }]
  }
}

function codeReader(opener: RegExp, hasDocstrings: boolean): (line: string) => Span[] {
  let open: { closer: string; isComment: boolean } | null = null
  let previous = ''
  return (line) => {
    const spans: Span[] = []
    // The middle of a block comment whose start is out of sight.
    if (!open && /^\s+\* \S/.test(line) && !/\w\)?;$/.test(line) && !hasDocstrings)
      return [{ from: line.indexOf('*') + 1, to: line.length }]
    const indent = line.search(/\S/)
    for (let at = 0; at < line.length;) {
      if (open) {
        const end = endOf(line, at, open.closer)
        if (open.isComment) spans.push({ from: at, to: end })
        at = end + open.closer.length
        if (end < line.length) open = null
        continue
      }
      opener.lastIndex = at
      const found = opener.exec(line)
      if (!found) break
      const [mark] = found
      at = found.index + mark.length
      const closer = CLOSERS[mark]
      if (closer) {
        const isDocstring = hasDocstrings && found.index === indent && !/[(,=[]$/.test(previous)
        open = { closer, isComment: isDocstring || mark === '/*' || mark === '<!--' }
      } else if (mark === '"' || mark === "'") at = endOf(line, at, mark) + 1
      else {
        spans.push({ from: at, to: line.length })
        break
      }
    }
    previous = line.trimEnd()
    return spans
  }
}

function endOf(line: string, from: number, closer: string): number {
  for (let at = from; at < line.length; at++) {
    if (line.startsWith(closer, at)) return at
    if (line[at] === '\\') at++
  }
  return line.length
}

/** Five words in a row with only spaces between, or a run of a script that has no spaces. */
const SENTENCE =
  /(?<![\p{L}\p{M}'’-])(?:[\p{L}\p{M}][\p{L}\p{M}'’-]{0,30}[,.:;!?]? ){4,200}[\p{L}\p{M}]+|[\u0e00-\u0eff\u3001-\u9fff\uac00-\ud7af][\u0e00-\u0eff\u3001-\u9fff\uac00-\ud7af\uff00-\uffef ]{7,400}/gu

/** From the first sentence in a line of code to the end of the last: a string, usually. */
export function sentencesIn(code: string): Span[] {
  const found = [...code.matchAll(SENTENCE)]
  const last = found.at(-1)
  return last ? [{ from: found[0]!.index, to: last.index + last[0].length }] : []
}

/** Inline code, addresses, paths, flags and identifiers. */
const TECHNICAL =
  /`[^`\n]{1,200}`|(?<![!-~])(?=[!-~]{0,80}?(?:\w[/_.=\\]\w|[a-z][A-Z]|::|\w\(|--\w))[!-~]+/g

/** The text at its own length, with what is not ordinary words blanked. */
export function plainWords(text: string): string {
  return text.replace(TECHNICAL, (found) => ' '.repeat(found.length))
}

/** The text at its own length, with what it quotes blanked. */
export function unquoted(text: string): string {
  return text.replace(
    /`[^`\n]{1,300}`|"[^"\n]{1,300}"|“[^”\n]{1,300}”|「[^」\n]{1,300}」|(?<!\w)'[^'\n]{1,300}'(?!\w)/g,
    (found) => '·'.repeat(found.length),
  )
}
